#include "gtests/support/heap_addresses.h"

#include <stdexcept>
#include <unordered_map>

namespace glslang_ext::test {
namespace {

using spirv::Instruction;
using spirv::kNoMember;

class Evaluator {
 public:
  Evaluator(const spirv::Module& module, const DeviceSizes& sizes)
      : module_(module), sizes_(sizes) {}

  // Nothing if `pointer` is not into a heap.
  std::optional<uint32_t> Address(spv::Id pointer) {
    const Instruction& source = module_.Def(pointer);
    if (const auto built_in = module_.Find(pointer, spv::DecorationBuiltIn)) {
      const bool is_heap =
          *built_in == spv::BuiltInResourceHeapEXT || *built_in == spv::BuiltInSamplerHeapEXT;
      return is_heap ? std::optional(0U) : std::nullopt;
    }
    if (source.opcode != spv::OpUntypedAccessChainKHR) return std::nullopt;
    const spirv::AccessChain chain(source);
    const std::optional<uint32_t> base = Address(chain.base);
    if (!base) return std::nullopt;
    return *base + Offset(chain.base_type, chain.indices);
  }

 private:
  uint32_t Offset(spv::Id type_id, std::span<const spv::Id> indices) {
    uint32_t offset = 0;
    // Of the latest struct member, for the matrices in it.
    uint32_t matrix_stride = 0;
    bool is_row_major = false;
    for (const spv::Id index_id : indices) {
      const uint32_t index = Value(index_id);
      const Instruction& type = module_.Def(type_id);
      const spv::Id part = type.operand(type.opcode == spv::OpTypeStruct ? index : 0);
      if (type.opcode == spv::OpTypeStruct) {
        offset += Decorated(type_id, index, spv::DecorationOffset, spv::DecorationOffsetIdEXT);
        matrix_stride = module_.Find(type_id, spv::DecorationMatrixStride, index).value_or(0);
        is_row_major = module_.Has(type_id, spv::DecorationRowMajor, index);
      } else if (spirv::IsArrayType(type.opcode)) {
        offset += index * Decorated(type_id, kNoMember, spv::DecorationArrayStride,
                                    spv::DecorationArrayStrideIdEXT);
      } else {
        const bool is_matrix = type.opcode == spv::OpTypeMatrix;
        const bool crosses_vectors = matrix_stride != 0 && is_matrix != is_row_major;
        offset += index * (crosses_vectors ? matrix_stride : ComponentSize(part));
      }
      type_id = part;
    }
    return offset;
  }

  uint32_t ComponentSize(spv::Id id) const {
    const Instruction& type = module_.Def(id);
    return type.opcode == spv::OpTypeVector ? ComponentSize(type.operand(0)) : type.operand(0) / 8;
  }

  uint32_t Decorated(spv::Id type, uint32_t member, spv::Decoration literal, spv::Decoration id) {
    if (const auto value = module_.Find(type, literal, member)) return *value;
    if (const auto constant = module_.Find(type, id, member)) return Value(*constant);
    throw std::runtime_error("type %" + std::to_string(type) + " lacks an offset or a stride");
  }

  uint32_t Value(spv::Id id) {
    if (const auto known = values_.find(id); known != values_.end()) return known->second;
    const uint32_t value = Compute(module_.Def(id));
    return values_[id] = value;
  }

  uint32_t Compute(const Instruction& instruction) {
    switch (instruction.opcode) {
      case spv::OpConstant:
      case spv::OpSpecConstant: return instruction.operand(0);
      case spv::OpConstantSizeOfEXT: return SizeOf(module_.Def(instruction.operand(0)).opcode);
      case spv::OpSpecConstantOp:
        return Apply(static_cast<spv::Op>(instruction.operand(0)), instruction.operands_from(1));
      default: return Apply(instruction.opcode, instruction.operands);
    }
  }

  uint32_t SizeOf(spv::Op type) const {
    switch (type) {
      case spv::OpTypeBufferEXT: return sizes_.buffer;
      case spv::OpTypeImage: return sizes_.image;
      case spv::OpTypeSampler: return sizes_.sampler;
      case spv::OpTypeAccelerationStructureKHR: return sizes_.acceleration_structure;
      default: throw std::runtime_error("OpConstantSizeOfEXT of a type that is no descriptor");
    }
  }

  uint32_t Apply(spv::Op opcode, std::span<const uint32_t> operands) {
    const auto at = [&](size_t i) { return Value(operands[i]); };
    switch (opcode) {
      case spv::OpBitcast: return at(0);
      case spv::OpNot: return ~at(0);
      case spv::OpIAdd: return at(0) + at(1);
      case spv::OpISub: return at(0) - at(1);
      case spv::OpIMul: return at(0) * at(1);
      case spv::OpUDiv: return at(0) / at(1);
      case spv::OpUMod: return at(0) % at(1);
      case spv::OpBitwiseAnd: return at(0) & at(1);
      case spv::OpULessThan: return at(0) < at(1) ? 1 : 0;
      case spv::OpUGreaterThan: return at(0) > at(1) ? 1 : 0;
      case spv::OpSelect: return at(0) != 0 ? at(1) : at(2);
      default: throw std::runtime_error(std::string("cannot evaluate ") + spirv::Spell(opcode));
    }
  }

  const spirv::Module& module_;
  const DeviceSizes& sizes_;
  std::unordered_map<spv::Id, uint32_t> values_;
};

}  // namespace

uint32_t FirstHeapAddress(const spirv::Module& module, const std::string& name,
                          const DeviceSizes& sizes) {
  Evaluator evaluator(module, sizes);
  for (const spirv::FunctionDefinition& function : module.functions()) {
    // A function's name may be followed by its signature.
    const std::string full_name = module.NameOf(function.id);
    if (full_name.substr(0, full_name.find('(')) != name) continue;
    for (const Instruction& instruction : function.instructions) {
      if (instruction.opcode != spv::OpLoad && instruction.opcode != spv::OpBufferPointerEXT) {
        continue;
      }
      if (const auto address = evaluator.Address(instruction.operand(0))) return *address;
    }
  }
  throw std::runtime_error("no function `" + name + "` reads a heap");
}

}  // namespace glslang_ext::test
