#include "SPIRV/ir/constants.h"

#include <array>

namespace glslang_ext::spirv {
namespace {

uint64_t BitsOf(const Node& constant) {
  const std::span words = constant.operands;
  return words.size() == 2 ? uint64_t{words[1]} << 32 | words[0] : words[0];
}

}  // namespace

Value* ReadScalars(IrModule& module, const Node& constant, Value* scalars) {
  const Type* type = module.BasicType(constant.type);
  switch (constant.opcode) {
    case spv::OpConstant: *scalars = Value::Decode(type->scalar, BitsOf(constant)); break;
    case spv::OpConstantComposite:
      for (const Id part : constant.operands)
        scalars = ReadScalars(module, module.Def(part), scalars);
      return scalars;
    case spv::OpConstantNull: return std::fill_n(scalars, type->flat_size, Value{});
    default: *scalars = Value::Bool(constant.opcode == spv::OpConstantTrue);
  }
  return scalars + 1;
}

std::optional<Value> UniformValue(IrModule& module, Id id) {
  const Node* constant = &module.Def(id);
  if (!IsConstant(*constant)) return std::nullopt;
  const Type* type = module.BasicType(constant->type);
  if (type == nullptr || type->IsMatrix()) return std::nullopt;
  if (constant->opcode == spv::OpConstantNull) return Value{};
  if (constant->opcode == spv::OpConstantComposite) {
    for (const Id part : constant->operands) {
      if (part != constant->operands[0]) return std::nullopt;
    }
    constant = &module.Def(constant->operands[0]);
  }
  Value value;
  ReadScalars(module, *constant, &value);
  return value;
}

std::optional<uint64_t> IndexValue(IrModule& module, Id id) {
  const Node& constant = module.Def(id);
  if (constant.opcode == spv::OpConstantNull) return 0;
  if (constant.opcode != spv::OpConstant) return std::nullopt;
  // SPIR-V takes every index as signed.
  const uint64_t bits = BitsOf(constant);
  const bool is_negative = bits >> (WidthOf(module.BasicType(constant.type)->scalar) - 1) != 0;
  return is_negative ? UINT64_MAX : bits;
}

Id ConstantOf(IrModule& module, Id type, const Value* scalars) {
  const Type* basic = module.BasicType(type);
  SLOW_CHECK(module.CanCompute(basic));
  if (!basic->IsScalar()) {
    WordList parts;
    for (uint32_t i = 0; i < basic->PartCount(); ++i) {
      parts.push_back(ConstantOf(module, module.Def(type).operands[0],
                                 scalars + i * basic->element->flat_size));
    }
    return module.Intern(spv::OpConstantComposite, type, parts);
  }
  if (basic->scalar == Scalar::kBool)
    return module.Intern(scalars->bits != 0 ? spv::OpConstantTrue : spv::OpConstantFalse, type);
  // A narrow signed integer is sign-extended to its word, as it is in a Value.
  const uint64_t bits = IsFloating(basic->scalar)
                            ? scalars->Encode(basic->scalar)
                            : Value::Integer(basic->scalar, scalars->bits).bits;
  const std::array words = {static_cast<uint32_t>(bits), static_cast<uint32_t>(bits >> 32)};
  return module.Intern(spv::OpConstant, type,
                       std::span(words.data(), WidthOf(basic->scalar) == 64 ? 2 : 1));
}

Id UniformConstant(IrModule& module, Id type, Value value) {
  std::array<Value, 16> scalars;
  scalars.fill(value);
  return ConstantOf(module, type, scalars.data());
}

Id BoolConstant(IrModule& module, bool truth) {
  return module.Intern(truth ? spv::OpConstantTrue : spv::OpConstantFalse,
                       module.Intern(spv::OpTypeBool, 0));
}

Id UintConstant(IrModule& module, uint32_t value) {
  return module.Intern(spv::OpConstant, module.Intern(spv::OpTypeInt, 0, {32, 0}), {value});
}

}  // namespace glslang_ext::spirv
