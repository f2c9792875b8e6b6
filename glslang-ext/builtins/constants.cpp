#include "glslang-ext/builtins/variables.h"

namespace glslang_ext {
namespace {

constexpr BuiltinType kInt{Scalar::kInt};
constexpr BuiltinType kUint{Scalar::kUint};
constexpr BuiltinType kIvec3{Scalar::kInt, 3};
constexpr Availability kRayQuery = Under(Extension::kRayQuery);
constexpr Availability kPrimitiveCulling = Under(Extension::kRayFlagsPrimitiveCulling);
constexpr Availability kShadingRate = Under(Extension::kFragmentShadingRate);

constexpr BuiltinConstant kConstants[] = {
    // GLSL 4.60, section 7.3, with the values that glslang has by default.
    {"gl_MaxAtomicCounterBindings", kInt, {1}},
    {"gl_MaxAtomicCounterBufferSize", kInt, {16384}},
    {"gl_MaxClipDistances", kInt, {8}},
    {"gl_MaxCombinedAtomicCounterBuffers", kInt, {1}},
    {"gl_MaxCombinedAtomicCounters", kInt, {8}},
    {"gl_MaxCombinedClipAndCullDistances", kInt, {8}},
    {"gl_MaxCombinedImageUniforms", kInt, {8}},
    {"gl_MaxCombinedImageUnitsAndFragmentOutputs", kInt, {8}},
    {"gl_MaxCombinedShaderOutputResources", kInt, {8}},
    {"gl_MaxCombinedTextureImageUnits", kInt, {80}},
    {"gl_MaxComputeAtomicCounterBuffers", kInt, {1}},
    {"gl_MaxComputeAtomicCounters", kInt, {8}},
    {"gl_MaxComputeImageUniforms", kInt, {8}},
    {"gl_MaxComputeTextureImageUnits", kInt, {16}},
    {"gl_MaxComputeUniformComponents", kInt, {1024}},
    {"gl_MaxComputeWorkGroupCount", kIvec3, {65535, 65535, 65535}},
    {"gl_MaxComputeWorkGroupSize", kIvec3, {1024, 1024, 64}},
    {"gl_MaxCullDistances", kInt, {8}},
    {"gl_MaxDrawBuffers", kInt, {32}},
    {"gl_MaxFragmentAtomicCounterBuffers", kInt, {1}},
    {"gl_MaxFragmentAtomicCounters", kInt, {8}},
    {"gl_MaxFragmentImageUniforms", kInt, {8}},
    {"gl_MaxFragmentInputComponents", kInt, {128}},
    {"gl_MaxFragmentInputVectors", kInt, {15}},
    {"gl_MaxFragmentUniformComponents", kInt, {4096}},
    {"gl_MaxFragmentUniformVectors", kInt, {16}},
    {"gl_MaxGeometryAtomicCounterBuffers", kInt, {0}},
    {"gl_MaxGeometryAtomicCounters", kInt, {0}},
    {"gl_MaxGeometryImageUniforms", kInt, {0}},
    {"gl_MaxGeometryInputComponents", kInt, {64}},
    {"gl_MaxGeometryOutputComponents", kInt, {128}},
    {"gl_MaxGeometryOutputVertices", kInt, {256}},
    {"gl_MaxGeometryTextureImageUnits", kInt, {16}},
    {"gl_MaxGeometryTotalOutputComponents", kInt, {1024}},
    {"gl_MaxGeometryUniformComponents", kInt, {1024}},
    {"gl_MaxGeometryVaryingComponents", kInt, {64}},
    {"gl_MaxImageSamples", kInt, {0}},
    {"gl_MaxImageUnits", kInt, {8}},
    {"gl_MaxLights", kInt, {32}},
    {"gl_MaxPatchVertices", kInt, {32}},
    {"gl_MaxProgramTexelOffset", kInt, {7}},
    {"gl_MaxSamples", kInt, {4}},
    {"gl_MaxTessControlAtomicCounterBuffers", kInt, {0}},
    {"gl_MaxTessControlAtomicCounters", kInt, {0}},
    {"gl_MaxTessControlImageUniforms", kInt, {0}},
    {"gl_MaxTessControlInputComponents", kInt, {128}},
    {"gl_MaxTessControlOutputComponents", kInt, {128}},
    {"gl_MaxTessControlTextureImageUnits", kInt, {16}},
    {"gl_MaxTessControlTotalOutputComponents", kInt, {4096}},
    {"gl_MaxTessControlUniformComponents", kInt, {1024}},
    {"gl_MaxTessEvaluationAtomicCounterBuffers", kInt, {0}},
    {"gl_MaxTessEvaluationAtomicCounters", kInt, {0}},
    {"gl_MaxTessEvaluationImageUniforms", kInt, {0}},
    {"gl_MaxTessEvaluationInputComponents", kInt, {128}},
    {"gl_MaxTessEvaluationOutputComponents", kInt, {128}},
    {"gl_MaxTessEvaluationTextureImageUnits", kInt, {16}},
    {"gl_MaxTessEvaluationUniformComponents", kInt, {1024}},
    {"gl_MaxTessGenLevel", kInt, {64}},
    {"gl_MaxTessPatchComponents", kInt, {120}},
    {"gl_MaxTextureImageUnits", kInt, {32}},
    {"gl_MaxTransformFeedbackBuffers", kInt, {4}},
    {"gl_MaxTransformFeedbackInterleavedComponents", kInt, {64}},
    {"gl_MaxVaryingComponents", kInt, {60}},
    {"gl_MaxVaryingFloats", kInt, {64}},
    {"gl_MaxVaryingVectors", kInt, {8}},
    {"gl_MaxVertexAtomicCounterBuffers", kInt, {0}},
    {"gl_MaxVertexAtomicCounters", kInt, {0}},
    {"gl_MaxVertexAttribs", kInt, {64}},
    {"gl_MaxVertexImageUniforms", kInt, {0}},
    {"gl_MaxVertexOutputComponents", kInt, {64}},
    {"gl_MaxVertexOutputVectors", kInt, {16}},
    {"gl_MaxVertexTextureImageUnits", kInt, {32}},
    {"gl_MaxVertexUniformComponents", kInt, {4096}},
    {"gl_MaxVertexUniformVectors", kInt, {128}},
    {"gl_MaxViewports", kInt, {16}},
    {"gl_MinProgramTexelOffset", kInt, {-8}},
    {"gl_MaxDualSourceDrawBuffersEXT", kInt, {1}, Under(Extension::kBlendFuncExtended)},

    {"gl_ScopeDevice", kInt, {1}, kMemoryScopes},
    {"gl_ScopeWorkgroup", kInt, {2}, kMemoryScopes},
    {"gl_ScopeSubgroup", kInt, {3}, kMemoryScopes},
    {"gl_ScopeInvocation", kInt, {4}, kMemoryScopes},
    {"gl_ScopeQueueFamily", kInt, {5}, kMemoryScopes},
    {"gl_ScopeShaderCallEXT", kInt, {6}, kMemoryScopes},
    {"gl_SemanticsRelaxed", kInt, {0}, kMemoryScopes},
    {"gl_SemanticsAcquire", kInt, {0x2}, kMemoryScopes},
    {"gl_SemanticsRelease", kInt, {0x4}, kMemoryScopes},
    {"gl_SemanticsAcquireRelease", kInt, {0x8}, kMemoryScopes},
    {"gl_SemanticsMakeAvailable", kInt, {0x2000}, kMemoryScopes},
    {"gl_SemanticsMakeVisible", kInt, {0x4000}, kMemoryScopes},
    {"gl_SemanticsVolatile", kInt, {0x8000}, kMemoryScopes},
    {"gl_StorageSemanticsNone", kInt, {0}, kMemoryScopes},
    {"gl_StorageSemanticsBuffer", kInt, {0x40}, kMemoryScopes},
    {"gl_StorageSemanticsShared", kInt, {0x100}, kMemoryScopes},
    {"gl_StorageSemanticsImage", kInt, {0x800}, kMemoryScopes},
    {"gl_StorageSemanticsOutput", kInt, {0x1000}, kMemoryScopes},

    {"gl_RayFlagsNoneEXT", kUint, {0}, kAnyRays},
    {"gl_RayFlagsOpaqueEXT", kUint, {1}, kAnyRays},
    {"gl_RayFlagsNoOpaqueEXT", kUint, {2}, kAnyRays},
    {"gl_RayFlagsTerminateOnFirstHitEXT", kUint, {4}, kAnyRays},
    {"gl_RayFlagsSkipClosestHitShaderEXT", kUint, {8}, kAnyRays},
    {"gl_RayFlagsCullBackFacingTrianglesEXT", kUint, {16}, kAnyRays},
    {"gl_RayFlagsCullFrontFacingTrianglesEXT", kUint, {32}, kAnyRays},
    {"gl_RayFlagsCullOpaqueEXT", kUint, {64}, kAnyRays},
    {"gl_RayFlagsCullNoOpaqueEXT", kUint, {128}, kAnyRays},
    {"gl_HitKindFrontFacingTriangleEXT", kUint, {0xfe}, kAnyRays},
    {"gl_HitKindBackFacingTriangleEXT", kUint, {0xff}, kAnyRays},

    {"gl_RayFlagsSkipTrianglesEXT", kUint, {256}, kPrimitiveCulling},
    {"gl_RayFlagsSkipAABBEXT", kUint, {512}, kPrimitiveCulling},
    {"gl_RayFlagsForceOpacityMicromap2StateEXT", kUint, {1024}, Under(Extension::kOpacityMicromap)},
    {kEnableMicromaps, {Scalar::kBool}, {0}, Under(Extension::kOpacityMicromapRayQueryMode)},

    {"gl_RayQueryCandidateIntersectionEXT", kUint, {0}, kRayQuery},
    {"gl_RayQueryCommittedIntersectionEXT", kUint, {1}, kRayQuery},
    {"gl_RayQueryCommittedIntersectionNoneEXT", kUint, {0}, kRayQuery},
    {"gl_RayQueryCommittedIntersectionTriangleEXT", kUint, {1}, kRayQuery},
    {"gl_RayQueryCommittedIntersectionGeneratedEXT", kUint, {2}, kRayQuery},
    {"gl_RayQueryCandidateIntersectionTriangleEXT", kUint, {0}, kRayQuery},
    {"gl_RayQueryCandidateIntersectionAABBEXT", kUint, {1}, kRayQuery},

    {"gl_ShadingRateFlag2VerticalPixelsEXT", kInt, {1}, kShadingRate},
    {"gl_ShadingRateFlag4VerticalPixelsEXT", kInt, {2}, kShadingRate},
    {"gl_ShadingRateFlag2HorizontalPixelsEXT", kInt, {4}, kShadingRate},
    {"gl_ShadingRateFlag4HorizontalPixelsEXT", kInt, {8}, kShadingRate},

    {"gl_MatrixUseA", kInt, {0}, kCooperativeMatrices},
    {"gl_MatrixUseB", kInt, {1}, kCooperativeMatrices},
    {"gl_MatrixUseAccumulator", kInt, {2}, kCooperativeMatrices},
    {"gl_CooperativeMatrixLayoutRowMajor", kInt, {0}, kCooperativeMatrices},
    {"gl_CooperativeMatrixLayoutColumnMajor", kInt, {1}, kCooperativeMatrices},
    {"gl_CooperativeMatrixLayoutRowBlockedInterleavedARM", kInt, {4202}, kCooperativeMatrices},
    {"gl_CooperativeMatrixLayoutColumnBlockedInterleavedARM", kInt, {4203}, kCooperativeMatrices},
    {"gl_MatrixOperandsSaturatingAccumulation", kInt, {0x10}, kCooperativeMatrices},
};

}  // namespace

const BuiltinConstant* FindBuiltinConstant(std::string_view name) {
  for (const BuiltinConstant& constant : kConstants) {
    if (constant.name == name) return &constant;
  }
  return nullptr;
}

}  // namespace glslang_ext
