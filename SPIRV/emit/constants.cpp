#include "SPIRV/emit/emitter.h"
#include "SPIRV/emit/spirv_intrinsics.h"

namespace glslang_ext::spirv {
namespace {

Id ScalarConstant(Emitter& e, const Type* type, Value value, bool is_specializable) {
  const auto add = [&](spv::Op fixed, spv::Op specializable, Words words) {
    return is_specializable ? e.builder.AddGlobal(specializable, TypeId(e, type), words)
                            : e.builder.Intern(fixed, TypeId(e, type), words);
  };
  if (type->scalar == Scalar::kBool) {
    return value.bits != 0 ? add(spv::OpConstantTrue, spv::OpSpecConstantTrue, {})
                           : add(spv::OpConstantFalse, spv::OpSpecConstantFalse, {});
  }
  RequireArithmetic(e, type);
  // A narrow signed integer is sign-extended to its word, as it is in a Value.
  const uint64_t bits = IsFloating(type->scalar) ? value.Encode(type->scalar) : value.bits;
  const std::array words = {static_cast<uint32_t>(bits), static_cast<uint32_t>(bits >> 32)};
  return add(spv::OpConstant, spv::OpSpecConstant,
             std::span(words.data(), WidthOf(type->scalar) == 64 ? 2 : 1));
}

Id CompositeConstant(Emitter& e, Constant constant) {
  if (constant.type->length.specialized != nullptr) {  // Only a splat is such a constant.
    e.builder.Require(spv::CapabilityReplicatedCompositesEXT);
    const Id part = ConstantId(e, constant.Part(0));
    return e.builder.Intern(spv::OpConstantCompositeReplicateEXT, TypeId(e, constant.type), {part});
  }
  WordList parts;
  parts.Extend(constant.type->PartCount());
  const Value* values = constant.values;
  for (uint32_t i = 0; i < parts.size(); ++i) {
    parts[i] = ConstantId(e, {constant.type->Part(i), values});
    values += constant.type->Part(i)->flat_size;
  }
  return e.builder.Intern(spv::OpConstantComposite, TypeId(e, constant.type), parts);
}

}  // namespace

Id ConstantId(Emitter& e, Constant constant) {
  if (constant.type->IsScalar()) return ScalarConstant(e, constant.type, *constant.values, false);
  if (!constant.type->IsAggregate()) return CompositeConstant(e, constant);
  Id& known = e.aggregate_constants[{constant.values, constant.type}];
  if (known == 0) known = CompositeConstant(e, constant);
  return known;
}

Id SplatId(Emitter& e, const Type* type, Value value) {
  if (type->IsLongVector()) return ConstantId(e, {type, std::vector(type->rows, value).data()});
  const std::array values = {value, value, value, value};
  return ConstantId(e, {type, values.data()});
}

Id UintId(Emitter& e, uint32_t value) {
  return e.builder.Intern(spv::OpConstant, BasicId(e, Scalar::kUint), {value});
}

Id SpecializationId(Emitter& e, const Variable& variable) {
  if (e.bindings[variable.index].id != 0) return e.bindings[variable.index].id;
  const Id first_new = e.builder.id_bound();
  Id id = 0;
  if (variable.Has(Qualifier::kConstantId)) {
    DeclareOperandsOf(e, variable.qualifiers.spirv);
    id = ScalarConstant(e, variable.type, *variable.initializer->values, true);
    ApplySpirvForms(e, {id}, variable.qualifiers.spirv);
    e.builder.Decorate(id, spv::DecorationSpecId,
                       {variable.qualifiers.Get(Qualifier::kConstantId)});
  } else {
    id = EmitValue(e, variable.initializer);
  }
  if (variable.name && id >= first_new) e.builder.SetName(id, variable.name.text());
  return e.bindings[variable.index].id = id;
}

}  // namespace glslang_ext::spirv
