#include "SPIRV/opt/effects.h"

#include <spirv/unified1/GLSL.std.450.h>

#include "SPIRV/ir/types.h"

namespace glslang_ext::spirv {
namespace {

using namespace spv;

// A row may be a range, as the specification numbers the instructions of a family in a run.
struct EffectRow {
  Effect effect;
  uint32_t first;
  uint32_t last = first;
};

// A later row overrides an earlier one. An opcode without a row may do anything.
constexpr EffectRow kCoreEffects[] = {
    {Effect::kHarmless, OpNop},
    {Effect::kHarmless, OpVectorShuffle, OpTranspose},
    {Effect::kHarmless, OpCopyLogical},
    {Effect::kHarmless, OpConvertSToF, OpQuantizeToF16},
    {Effect::kHarmless, OpBitcast},
    {Effect::kHarmless, OpSNegate, OpFMul},
    {Effect::kHarmless, OpFDiv},
    {Effect::kHarmless, OpVectorTimesScalar},
    {Effect::kHarmless, OpDot},
    {Effect::kHarmless, OpAny, OpIsInf},
    {Effect::kHarmless, OpLogicalEqual, OpFUnordGreaterThanEqual},
    {Effect::kHarmless, OpShiftRightLogical, OpNot},

    {Effect::kPure, OpVectorExtractDynamic, OpVectorInsertDynamic},
    {Effect::kPure, OpConvertFToU, OpConvertFToS},
    {Effect::kPure, OpConvertPtrToU},
    {Effect::kPure, OpConvertUToPtr},
    {Effect::kPure, OpConvertUToAccelerationStructureKHR},
    {Effect::kPure, OpUDiv, OpSDiv},
    {Effect::kPure, OpUMod, OpFMod},
    {Effect::kPure, OpMatrixTimesScalar, OpOuterProduct},
    {Effect::kPure, OpIAddCarry, OpSMulExtended},
    {Effect::kPure, OpBitFieldInsert, OpBitCount},
    {Effect::kPure, OpSDot, OpSUDotAccSat},
    {Effect::kPure, OpExpectKHR},
    {Effect::kPure, OpCooperativeMatrixLengthKHR},
    {Effect::kPure, OpCompositeConstructReplicateEXT},
    {Effect::kPure, recent::kOpBitcastExtract},
    {Effect::kPure, OpCreateTensorLayoutNV, OpTensorViewSetStrideNV},
    {Effect::kPure, OpTensorViewSetClipNV},
    {Effect::kPure, OpTensorLayoutSetBlockSizeNV},
    {Effect::kPure, OpAccessChain},
    {Effect::kPure, OpUntypedAccessChainKHR},
    {Effect::kPure, OpBufferPointerEXT},
    {Effect::kPure, OpArrayLength},
    // A sampled image does not change while a shader reads it.
    {Effect::kPure, OpSampledImage, OpImageDrefGather},
    {Effect::kPure, OpImage, OpImageQuerySamples},
    {Effect::kPure, OpImageSparseSampleImplicitLod, OpImageSparseTexelsResident},

    {Effect::kDerivative, OpDPdx, OpFwidthCoarse},
    {Effect::kDerivative, OpImageQueryLod},
    {Effect::kDerivative, OpImageSampleImplicitLod},
    {Effect::kDerivative, OpImageSampleDrefImplicitLod},
    {Effect::kDerivative, OpImageSampleProjImplicitLod},
    {Effect::kDerivative, OpImageSampleProjDrefImplicitLod},
    {Effect::kDerivative, OpImageSparseSampleImplicitLod},
    {Effect::kDerivative, OpImageSparseSampleDrefImplicitLod},
    {Effect::kDerivative, OpImageSparseSampleProjImplicitLod},
    {Effect::kDerivative, OpImageSparseSampleProjDrefImplicitLod},

    {Effect::kUnique, OpVariable},
    {Effect::kUnique, OpImageTexelPointer},
    {Effect::kUnique, OpUntypedImageTexelPointerEXT},
    {Effect::kUnique, OpIsHelperInvocationEXT},
    {Effect::kUnique, OpColorAttachmentReadEXT, OpStencilAttachmentReadEXT},
    {Effect::kUnique, OpHitObjectGetWorldToObjectNV, OpHitObjectGetObjectRayOriginNV},
    {Effect::kUnique, OpHitObjectGetShaderRecordBufferHandleNV,
     OpHitObjectGetShaderBindingTableRecordIndexNV},
    {Effect::kUnique, OpHitObjectGetHitKindNV, OpHitObjectIsMissNV},
    {Effect::kUnique, OpHitObjectGetIntersectionTriangleVertexPositionsEXT,
     OpHitObjectGetRayFlagsEXT},
    {Effect::kUnique, OpHitObjectGetHitKindEXT, OpHitObjectGetRayTMaxEXT},
    {Effect::kUnique, OpHitObjectGetRayTMinEXT, OpHitObjectIsMissEXT},
    {Effect::kUnique, OpRayQueryGetIntersectionTypeKHR},
    {Effect::kUnique, OpRayQueryGetIntersectionTriangleVertexPositionsKHR},
    {Effect::kUnique, OpRayQueryGetRayTMinKHR, OpRayQueryGetIntersectionWorldToObjectKHR},
};

constexpr EffectRow kGlslEffects[] = {
    {Effect::kPure, GLSLstd450Round, GLSLstd450NClamp},
    {Effect::kHarmless, GLSLstd450Round, GLSLstd450Degrees},
    {Effect::kHarmless, GLSLstd450FMin, GLSLstd450Fma},
    {Effect::kHarmless, GLSLstd450NMin, GLSLstd450NClamp},
    {Effect::kDerivative, GLSLstd450InterpolateAtCentroid, GLSLstd450InterpolateAtOffset},
    {Effect::kAnything, GLSLstd450Modf},  // These two write through a pointer.
    {Effect::kAnything, GLSLstd450Frexp},
};

template <const auto& kRows>
Effect LookUp(uint32_t opcode) {
  static constexpr auto kTable = [] {
    constexpr auto kByLast = [](EffectRow a, EffectRow b) { return a.last < b.last; };
    std::array<Effect, std::max_element(std::begin(kRows), std::end(kRows), kByLast)->last + 1>
        table{};
    table.fill(Effect::kAnything);
    for (const EffectRow& row : kRows)
      std::fill(table.begin() + row.first, table.begin() + row.last + 1, row.effect);
    return table;
  }();
  return opcode < kTable.size() ? kTable[opcode] : Effect::kAnything;
}

// `mask_at` is the place of the memory operands.
bool IsPlainAccess(const Node& access, size_t mask_at) {
  constexpr uint32_t kHints = uint32_t{MemoryAccessAlignedMask} | MemoryAccessNontemporalMask;
  return access.operands.size() <= mask_at || (access.operands[mask_at] & ~kHints) == 0;
}

// One decoration makes every buffer suspect, as another descriptor may lead to the same memory.
Effect EffectOfBufferLoad(const IrModule& module) {
  return module.has_coherent_memory ? Effect::kAnything : Effect::kReadsBuffer;
}

Effect EffectOfLoad(IrModule& module, const Node& load) {
  if (!IsPlainAccess(load, 1)) return Effect::kAnything;
  const Id pointer = load.operands[0];
  switch (StorageOf(module, pointer)) {
    case StorageClassFunction:
    case StorageClassPrivate: return Effect::kReadsLocal;
    case StorageClassPushConstant:
    case StorageClassShaderRecordBufferKHR:
    case StorageClassUniformConstant: return Effect::kPure;
    case StorageClassInput: {
      const Node& variable = RootOfPointer(module, pointer);
      if ((variable.marks & kCoherenceMarks) != 0) return Effect::kAnything;
      return variable.id == module.helper_invocation ? Effect::kUnique : Effect::kPure;
    }
    case StorageClassUniform: {
      const Node& root = RootOfPointer(module, pointer);
      const bool is_writable =
          root.opcode == OpVariable &&
          (InnermostType(module, PointeeType(module, root)).marks & kBufferBlockMark) != 0;
      return is_writable ? EffectOfBufferLoad(module) : Effect::kPure;
    }
    case StorageClassPhysicalStorageBuffer:
    case StorageClassStorageBuffer: return EffectOfBufferLoad(module);
    // GLSL takes these for coherent without saying so.
    case StorageClassTaskPayloadWorkgroupEXT:
    case StorageClassWorkgroup: return Effect::kAnything;
    default: return Effect::kUnique;
  }
}

Effect EffectOfStore(IrModule& module, const Node& store) {
  const StorageClass storage = StorageOf(module, store.operands[0]);
  const bool is_local = storage == StorageClassFunction || storage == StorageClassPrivate;
  return is_local && IsPlainAccess(store, 2) ? Effect::kWritesLocal : Effect::kAnything;
}

Effect EffectOfImageRead(const IrModule& module, const Node& read) {
  constexpr uint32_t kShared =
      uint32_t{ImageOperandsNonPrivateTexelMask} | ImageOperandsVolatileTexelMask;
  const bool is_shared = read.operands.size() > 2 && (read.operands[2] & kShared) != 0;
  return is_shared || module.has_coherent_memory ? Effect::kAnything : Effect::kUnique;
}

}  // namespace

Effect EffectOf(IrModule& module, const Node& node) {
  switch (node.opcode) {
    case OpLoad: return EffectOfLoad(module, node);
    case OpStore: return EffectOfStore(module, node);
    case OpImageRead:
    case OpImageSparseRead: return EffectOfImageRead(module, node);
    case OpImageGather:
    case OpImageDrefGather:
    case OpImageSparseGather:
    case OpImageSparseDrefGather:
      return module.gathers_at_implicit_level ? Effect::kDerivative : Effect::kPure;
    case OpExtInst:
      if (node.operands[0] == module.trinary_set) return Effect::kHarmless;
      return node.operands[0] == module.glsl_set ? LookUp<kGlslEffects>(node.operands[1])
                                                 : Effect::kAnything;
    default: return LookUp<kCoreEffects>(node.opcode);
  }
}

}  // namespace glslang_ext::spirv
