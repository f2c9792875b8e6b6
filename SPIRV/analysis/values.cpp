#include "SPIRV/analysis/values.h"

#include "SPIRV/analysis/operations.h"
#include "SPIRV/analysis/uses.h"

namespace glslang_ext::spirv {
namespace {

// Of an expression in a function. Constants are worked out in order, and so never nest.
constexpr int kMaxDepth = 200;

const char* DescribeSource(const Module& module, const Origin& origin) {
  if (origin.is_in_heap()) return "heap data";
  if (IsInUniformBuffer(module, origin)) return "uniform buffer";
  switch (origin.storage) {
    case spv::StorageClassInput: return "stage input";
    case spv::StorageClassPushConstant: return "push constant";
    case spv::StorageClassShaderRecordBufferKHR: return "shader record";
    case spv::StorageClassStorageBuffer:
    case spv::StorageClassUniform: return "storage buffer";
    default: return "variable";
  }
}

}  // namespace

Values::Values(const PointerOrigins& origins, const Names& names, const DescriptorSizes& sizes,
               Formulas& formulas)
    : origins_(origins),
      module_(origins.module()),
      names_(names),
      sizes_(sizes),
      formulas_(formulas) {
  for (const Instruction& global : module_.globals()) {
    if (global.opcode == spv::OpSpecConstantOp) Of(global.result);
  }
}

Formula Values::SizeOfDescriptor(spv::Op type_opcode) {
  const char* name = "buffer";
  if (type_opcode == spv::OpTypeImage || type_opcode == spv::OpTypeSampledImage) name = "image";
  if (type_opcode == spv::OpTypeSampler) name = "sampler";
  if (type_opcode == spv::OpTypeTensorARM) name = "tensor";
  const std::optional<uint32_t> size = sizes_.*FindDescriptorSize(name)->field;
  return size ? formulas_.Constant(*size)
              : formulas_.Of({FormulaSymbol::Kind::kDescriptorSize, name});
}

Formula Values::OffsetOf(spv::Id struct_type, uint32_t member) {
  if (const auto id = module_.Find(struct_type, spv::DecorationOffsetIdEXT, member)) return Of(*id);
  return formulas_.Constant(module_.Find(struct_type, spv::DecorationOffset, member).value_or(0));
}

Formula Values::StrideOf(spv::Id array_type) {
  if (const auto id = module_.Find(array_type, spv::DecorationArrayStrideIdEXT)) return Of(*id);
  return formulas_.Constant(module_.Find(array_type, spv::DecorationArrayStride).value_or(0));
}

std::optional<Formula> Values::LengthOf(spv::Id array_type) {
  const Instruction& array = module_.Def(array_type);
  if (array.opcode != spv::OpTypeArray) return std::nullopt;
  return Of(array.operand(1));
}

// A `heap_offset` in bytes is divided to index an array of empty structs, and leaves no remainder.
Formula Values::OffsetOfElement(spv::Id array_type, spv::Id index) {
  const Instruction& element = module_.Def(module_.Def(array_type).operand(0));
  const Instruction& quotient = module_.Def(index);
  const std::optional<uint32_t> stride = module_.Find(array_type, spv::DecorationArrayStride);
  if (element.opcode == spv::OpTypeStruct && element.operands.empty() && stride &&
      quotient.opcode == spv::OpUDiv && module_.ConstantValue(quotient.operand(1)) == stride) {
    return Of(quotient.operand(0));
  }
  return formulas_.Multiply(Of(index), StrideOf(array_type));
}

Formula Values::AddressOf(const Origin& origin) {
  Formula address;
  for (const Origin* at = &origin; at != origin.buffer_data && at->parent; at = at->parent) {
    if (at->step == Origin::Step::kMember) {
      address = formulas_.Add(address, OffsetOf(at->parent->type, at->index));
    } else if (at->step == Origin::Step::kElement) {
      address = formulas_.Add(address, OffsetOfElement(at->parent->type, at->index));
    }
  }
  return address;
}

Formula Values::Compute(spv::Id value, uint32_t component, int depth) {
  if (ComponentCount(value) == 1) component = 0;
  if (const auto found = known_.find({value, component}); found != known_.end()) {
    return found->second;
  }
  const Instruction& instruction = module_.Def(value);
  std::optional<Formula> formula;
  if (depth < kMaxDepth) formula = Translate(instruction, component, depth + 1);
  if (!formula) formula = RunTimeValue(instruction, component);
  return known_[{value, component}] = *formula;
}

std::optional<Formula> Values::Translate(const Instruction& instruction, uint32_t component,
                                         int depth) {
  const uint32_t first = instruction.operand(0);
  switch (instruction.opcode) {
    case spv::OpConstant: return formulas_.Constant(first);
    case spv::OpConstantFalse:
    case spv::OpConstantNull: return formulas_.Constant(0);
    case spv::OpConstantTrue: return formulas_.Constant(1);
    case spv::OpSpecConstant: return SpecConstant(instruction, first);
    case spv::OpSpecConstantFalse: return SpecConstant(instruction, 0);
    case spv::OpSpecConstantTrue: return SpecConstant(instruction, 1);
    case spv::OpConstantSizeOfEXT: return SizeOfDescriptor(module_.Def(first).opcode);
    case spv::OpCompositeConstruct:
    case spv::OpConstantComposite:
    case spv::OpSpecConstantComposite: return Construct(instruction.operands, component, depth);
    case spv::OpCompositeConstructReplicateEXT:
    case spv::OpConstantCompositeReplicateEXT:
    case spv::OpSpecConstantCompositeReplicateEXT: return Compute(first, 0, depth);
    case spv::OpSpecConstantOp:
      return Operate(static_cast<spv::Op>(first & spv::OpCodeMask), instruction.operands_from(1),
                     component, depth);
    default: return Operate(instruction.opcode, instruction.operands, component, depth);
  }
}

std::optional<Formula> Values::Operate(spv::Op opcode, std::span<const uint32_t> operands,
                                       uint32_t component, int depth) {
  if (operands.empty()) return std::nullopt;
  switch (opcode) {
    case spv::OpBitcast:
    case spv::OpCopyObject:
    case spv::OpSConvert:
    case spv::OpUConvert: return Compute(operands[0], component, depth);
    case spv::OpCompositeExtract: return Extract(operands[0], operands.subspan(1), depth);
    case spv::OpCompositeInsert:
      if (operands.size() != 3) return std::nullopt;
      return Compute(operands[operands[2] == component ? 0 : 1], component, depth);
    case spv::OpVectorShuffle:
      if (size_t{component} + 2 >= operands.size()) return std::nullopt;
      return Construct(operands.first(2), operands[component + 2], depth);
    default: break;
  }
  if (!FindIntegerOperation(opcode)) return std::nullopt;
  std::vector<Formula> arguments;
  for (const spv::Id operand : operands) arguments.push_back(Compute(operand, component, depth));
  return formulas_.Apply(opcode, arguments);
}

std::optional<Formula> Values::Extract(spv::Id composite, std::span<const uint32_t> indices,
                                       int depth) {
  for (const uint32_t index : indices) {
    if (module_.TypeOf(composite).opcode == spv::OpTypeVector) {
      return Compute(composite, index, depth);
    }
    const Instruction& whole = module_.Def(composite);
    if (whole.opcode != spv::OpConstantComposite && whole.opcode != spv::OpSpecConstantComposite) {
      return std::nullopt;
    }
    composite = whole.operand(index);
  }
  return Compute(composite, 0, depth);
}

// One component of the scalars and vectors `parts`, laid end to end.
std::optional<Formula> Values::Construct(std::span<const spv::Id> parts, uint32_t component,
                                         int depth) {
  for (const spv::Id part : parts) {
    const uint32_t count = ComponentCount(part);
    if (component < count) return Compute(part, component, depth);
    component -= count;
  }
  return std::nullopt;
}

Formula Values::SpecConstant(const Instruction& constant, uint32_t default_value) {
  // The host cannot change one that has no SpecId.
  if (!module_.Has(constant.result, spv::DecorationSpecId))
    return formulas_.Constant(default_value);
  std::string name = names_.Of(constant.result);
  if (FindDescriptorSize(name)) name.insert(0, "constant.");
  return formulas_.Of({FormulaSymbol::Kind::kSpecConstant, name, constant.result, default_value});
}

Formula Values::RunTimeValue(const Instruction& instruction, uint32_t component) {
  FormulaSymbol symbol{FormulaSymbol::Kind::kRunTime};
  const std::span<const Origin* const> places =
      origins_.Of(instruction.opcode == spv::OpLoad ? instruction.operand(0) : 0);
  if (places.size() == 1) {
    symbol.name = names_.OfPlace(*places[0]);
    symbol.source = DescribeSource(module_, *places[0]);
  } else if (instruction.opcode == spv::OpLoad) {
    symbol.name = names_.Of(instruction.operand(0));
    symbol.source = "variable";
  } else {
    symbol.name = names_.Of(instruction.result);
    symbol.source = "computed value";
  }
  if (ComponentCount(instruction.result) > 1) symbol.name += "[" + std::to_string(component) + "]";
  return formulas_.Of(symbol);
}

uint32_t Values::ComponentCount(spv::Id value) const {
  const Instruction& type = module_.TypeOf(value);
  return type.opcode == spv::OpTypeVector ? type.operand(1) : 1;
}

}  // namespace glslang_ext::spirv
