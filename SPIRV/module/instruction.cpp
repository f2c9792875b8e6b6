#define SPV_ENABLE_UTILITY_CODE
#include "SPIRV/module/instruction.h"

#include <optional>

#include "glslang-ext/base/recent_spirv.h"

namespace glslang_ext::spirv {
namespace {

// The place of the one literal among operands that are otherwise ids.
std::optional<size_t> LoneLiteralOperand(spv::Op opcode) {
  switch (opcode) {
    case spv::OpFunction:
    case spv::OpSpecConstantOp:
    case spv::OpTypeForwardPointer:
    case spv::OpTypePointer:
    case spv::OpUntypedVariableKHR:
    case spv::OpVariable: return 0;
    case spv::OpExtInst:
    case spv::OpGroupNonUniformBallotBitCount: return 1;
    case spv::OpImageFetch:
    case spv::OpImageRead:
    case spv::OpImageSampleExplicitLod:
    case spv::OpImageSampleImplicitLod:
    case spv::OpImageSampleProjExplicitLod:
    case spv::OpImageSampleProjImplicitLod:
    case spv::OpImageSparseFetch:
    case spv::OpImageSparseRead:
    case spv::OpImageSparseSampleExplicitLod:
    case spv::OpImageSparseSampleImplicitLod: return 2;
    case spv::OpImageDrefGather:
    case spv::OpImageGather:
    case spv::OpImageSampleDrefExplicitLod:
    case spv::OpImageSampleDrefImplicitLod:
    case spv::OpImageSampleProjDrefExplicitLod:
    case spv::OpImageSampleProjDrefImplicitLod:
    case spv::OpImageSparseDrefGather:
    case spv::OpImageSparseGather:
    case spv::OpImageSparseSampleDrefExplicitLod:
    case spv::OpImageSparseSampleDrefImplicitLod:
    case spv::OpImageWrite: return 3;
    default: break;
  }
  const bool has_group_operation =
      (opcode >= spv::OpGroupNonUniformIAdd && opcode <= spv::OpGroupNonUniformLogicalXor) ||
      (opcode >= spv::OpGroupIAdd && opcode <= spv::OpGroupSMax) ||
      (opcode >= spv::OpGroupIAddNonUniformAMD && opcode <= spv::OpGroupSMaxNonUniformAMD);
  if (has_group_operation) return 1;
  return std::nullopt;
}

// How many ids stand before the literals that end the instruction.
size_t LeadingIdOperands(spv::Op opcode) {
  switch (opcode) {
    case spv::OpConstant:
    case spv::OpConstantSampler:
    case spv::OpLine:
    case spv::OpLoopMerge:
    case spv::OpSelectionMerge:
    case spv::OpSpecConstant:
    case spv::OpTypeBufferEXT:
    case spv::OpTypeFloat:
    case spv::OpTypeInt:
    case spv::OpTypeUntypedPointerKHR: return 0;
    case spv::OpArrayLength:
    case spv::OpBranchConditional:
    case spv::OpCompositeExtract:
    case spv::OpLoad:
    case spv::OpSwitch:
    case spv::OpTypeImage:
    case spv::OpTypeMatrix:
    case spv::OpTypeVector: return 1;
    case spv::OpCompositeInsert:
    case spv::OpCooperativeVectorLoadNV:
    case spv::OpCopyMemory:
    case spv::OpSDot:
    case spv::OpStore:
    case spv::OpSUDot:
    case spv::OpUDot:
    case spv::OpUntypedArrayLengthKHR:
    case spv::OpVectorShuffle: return 2;
    case spv::OpCooperativeMatrixLoadKHR:
    case spv::OpCooperativeMatrixMulAddKHR:
    case spv::OpCooperativeVectorStoreNV:
    case spv::OpCopyMemorySized:
    case spv::OpSDotAccSat:
    case spv::OpSUDotAccSat:
    case spv::OpUDotAccSat: return 3;
    case spv::OpCooperativeMatrixStoreKHR: return 4;
    default: return SIZE_MAX;
  }
}

}  // namespace

std::string DecodeString(std::span<const uint32_t> words) {
  std::string text;
  for (const uint32_t word : words) {
    for (int shift = 0; shift < 32; shift += 8) {
      const auto byte = static_cast<char>(word >> shift);
      if (byte == 0) return text;
      text.push_back(byte);
    }
  }
  return text;
}

ResultShape ResultShapeOf(spv::Op opcode) {
  if (opcode == recent::kOpBitcastExtract || opcode == recent::kOpMatrixGetCoordinate)
    return {true, true};
  ResultShape shape;
  spv::HasResultAndType(opcode, &shape.has_result, &shape.has_type);
  return shape;
}

bool IsKnownOpcode(spv::Op opcode) { return std::string_view(Spell(opcode)) != "Unknown"; }

bool IsDescriptorType(spv::Op opcode) {
  return opcode == spv::OpTypeImage || opcode == spv::OpTypeSampler ||
         opcode == spv::OpTypeSampledImage || opcode == spv::OpTypeBufferEXT ||
         opcode == spv::OpTypeAccelerationStructureKHR || opcode == spv::OpTypeTensorARM;
}

bool IsAccessChain(spv::Op opcode) {
  return opcode == spv::OpAccessChain || opcode == spv::OpInBoundsAccessChain ||
         opcode == spv::OpPtrAccessChain || opcode == spv::OpInBoundsPtrAccessChain ||
         IsUntypedAccessChain(opcode);
}

AccessChain::AccessChain(const Instruction& chain) {
  const spv::Op opcode = chain.opcode;
  size_t next = 0;
  if (IsUntypedAccessChain(opcode)) base_type = chain.operand(next++);
  base = chain.operand(next++);
  const bool has_element = opcode == spv::OpPtrAccessChain ||
                           opcode == spv::OpInBoundsPtrAccessChain ||
                           opcode == spv::OpUntypedPtrAccessChainKHR ||
                           opcode == spv::OpUntypedInBoundsPtrAccessChainKHR;
  indices = chain.operands_from(has_element ? next + 1 : next);
}

std::vector<spv::Id> IdOperands(const Instruction& instruction) {
  std::vector<spv::Id> ids(instruction.operands.begin(), instruction.operands.end());
  spv::Op opcode = instruction.opcode;
  if (const std::optional<size_t> at = LoneLiteralOperand(opcode); at && *at < ids.size()) {
    ids.erase(ids.begin() + static_cast<ptrdiff_t>(*at));
  }
  if (opcode == spv::OpSpecConstantOp) {
    opcode = static_cast<spv::Op>(instruction.operand(0) & spv::OpCodeMask);
  }
  ids.resize(std::min(ids.size(), LeadingIdOperands(opcode)));
  return ids;
}

const char* Spell(spv::Op opcode) { return spv::OpToString(opcode); }
const char* Spell(spv::BuiltIn built_in) { return spv::BuiltInToString(built_in); }
const char* Spell(spv::Capability capability) {
  for (const auto& [number, name] : recent::kCapabilityNames) {
    if (number == capability) return name;
  }
  return spv::CapabilityToString(capability);
}
const char* Spell(spv::ImageFormat format) { return spv::ImageFormatToString(format); }
const char* Spell(spv::StorageClass storage) { return spv::StorageClassToString(storage); }

}  // namespace glslang_ext::spirv
