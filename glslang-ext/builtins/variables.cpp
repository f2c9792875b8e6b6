#include "glslang-ext/builtins/variables.h"

#include <spirv/unified1/spirv.hpp>

namespace glslang_ext {
namespace {

using enum BuiltinHome;
using enum Extension;
using namespace spv;  // NOLINT(google-build-using-namespace): keeps each row readable.

constexpr BuiltinType kBool{Scalar::kBool};
constexpr BuiltinType kInt{Scalar::kInt};
constexpr BuiltinType kUint{Scalar::kUint};
constexpr BuiltinType kFloat{Scalar::kFloat};
constexpr BuiltinType kIvec2{Scalar::kInt, 2};
constexpr BuiltinType kUvec2{Scalar::kUint, 2};
constexpr BuiltinType kUvec3{Scalar::kUint, 3};
constexpr BuiltinType kUvec4{Scalar::kUint, 4};
constexpr BuiltinType kVec2{Scalar::kFloat, 2};
constexpr BuiltinType kVec3{Scalar::kFloat, 3};
constexpr BuiltinType kVec4{Scalar::kFloat, 4};
constexpr BuiltinType kMat4x3{Scalar::kFloat, 3, 4};

constexpr BuiltinType ArrayOf(BuiltinType element, uint8_t length = BuiltinType::kUnsized) {
  element.length = length;
  return element;
}

constexpr Availability kVertex = kAlways.In(kVertexStage);
constexpr Availability kFragment = kAlways.In(kFragmentStage);
constexpr Availability kWorkgroup = kAlways.In(kWorkgroupStages);
constexpr Availability kPositioned = kAlways.In(kVertexPipelineStages | kMeshStage);
constexpr Availability kClipped = Since(130, 0).In(kVertexPipelineStages | kMeshStage);
constexpr Availability kCulled = Since(450, 0).In(kVertexPipelineStages | kMeshStage);
constexpr Availability kMesh = kMeshShading.In(kMeshStage);
constexpr Availability kDrawParameters = Since(460, 0).In(kVertexStage);
constexpr Availability kArbDrawParameters = Under(kShaderDrawParameters).In(kVertexStage);
constexpr Availability kLayerArray =
    Under(kShaderViewportLayerArray).In(kVertexStage | kEvaluationStage);
constexpr Availability kPerSample =
    Since(400, 320).Or({kSampleVariables, kSampleShading}).In(kFragmentStage);
constexpr Availability kGeometryInputs = Since(150, 320).Or(kGeometryShader).In(kFragmentStage);
constexpr Availability kShadingRate = Under(kFragmentShadingRate);
constexpr Availability kDensity = Under(kFragmentInvocationDensity).In(kFragmentStage);
constexpr Availability kBarycentric = Under(kFragmentShaderBarycentric).In(kFragmentStage);
constexpr Availability kNvBarycentric = Under(kNvFragmentShaderBarycentric).In(kFragmentStage);
constexpr Availability kArbBallot = Under(kShaderBallot);
constexpr Availability kNvHardware = Under(kShaderSmBuiltins);
constexpr Availability kArmHardware = Under(kShaderCoreBuiltins);
constexpr Availability kSubgroup = Under(kShaderSubgroupBasic).FromSpirv(3);
constexpr Availability kBallot = Under(kShaderSubgroupBallot).FromSpirv(3);
constexpr Availability kTraced = kRayPipelines.In(kTracedStages);
constexpr Availability kObject = kRayPipelines.In(kObjectStages);

// clang-format off
constexpr BuiltinVariable kVariables[] = {
    {"gl_Position", kPerVertex, kVec4, BuiltInPosition, kPositioned},
    {"gl_PointSize", kPerVertex, kFloat, BuiltInPointSize, kPositioned},
    {"gl_ClipDistance", kPerVertex, ArrayOf(kFloat), BuiltInClipDistance, kClipped, CapabilityClipDistance},
    {"gl_CullDistance", kPerVertex, ArrayOf(kFloat), BuiltInCullDistance, kCulled, CapabilityCullDistance},

    {"gl_VertexIndex", kInput, kInt, BuiltInVertexIndex, kVertex},
    {"gl_InstanceIndex", kInput, kInt, BuiltInInstanceIndex, kVertex},
    {"gl_BaseVertex", kInput, kInt, BuiltInBaseVertex, kDrawParameters, CapabilityDrawParameters},
    {"gl_BaseInstance", kInput, kInt, BuiltInBaseInstance, kDrawParameters, CapabilityDrawParameters},
    {"gl_DrawID", kInput, kInt, BuiltInDrawIndex, kDrawParameters.In(kVertexStage | kTaskStage | kMeshStage), CapabilityDrawParameters},
    {"gl_BaseVertexARB", kInput, kInt, BuiltInBaseVertex, kArbDrawParameters, CapabilityDrawParameters},
    {"gl_BaseInstanceARB", kInput, kInt, BuiltInBaseInstance, kArbDrawParameters, CapabilityDrawParameters},
    {"gl_DrawIDARB", kInput, kInt, BuiltInDrawIndex, kArbDrawParameters.In(kVertexStage | kTaskStage | kMeshStage), CapabilityDrawParameters},
    {"gl_Layer", kOutput, kInt, BuiltInLayer, kLayerArray, CapabilityShaderViewportIndexLayerEXT},
    {"gl_ViewportIndex", kOutput, kInt, BuiltInViewportIndex, kLayerArray, CapabilityShaderViewportIndexLayerEXT},
    {"gl_PrimitiveShadingRateEXT", kOutput, kInt, BuiltInPrimitiveShadingRateKHR, kShadingRate.In(kVertexStage | kGeometryStage), CapabilityFragmentShadingRateKHR},

    {"gl_PatchVerticesIn", kInput, kInt, BuiltInPatchVertices, kAlways.In(kTessellationStages)},
    {"gl_PrimitiveID", kInput, kInt, BuiltInPrimitiveId, kAlways.In(kTessellationStages)},
    {"gl_InvocationID", kInput, kInt, BuiltInInvocationId, kAlways.In(kControlStage)},
    {"gl_TessLevelOuter", kOutput, ArrayOf(kFloat, 4), BuiltInTessLevelOuter, kAlways.In(kControlStage)},
    {"gl_TessLevelInner", kOutput, ArrayOf(kFloat, 2), BuiltInTessLevelInner, kAlways.In(kControlStage)},
    {"gl_TessLevelOuter", kInput, ArrayOf(kFloat, 4), BuiltInTessLevelOuter, kAlways.In(kEvaluationStage)},
    {"gl_TessLevelInner", kInput, ArrayOf(kFloat, 2), BuiltInTessLevelInner, kAlways.In(kEvaluationStage)},
    {"gl_TessCoord", kInput, kVec3, BuiltInTessCoord, kAlways.In(kEvaluationStage)},

    {"gl_PrimitiveIDIn", kInput, kInt, BuiltInPrimitiveId, kAlways.In(kGeometryStage)},
    {"gl_InvocationID", kInput, kInt, BuiltInInvocationId, Since(400, 310).Or(kArbGpuShader5).In(kGeometryStage)},
    {"gl_PrimitiveID", kOutput, kInt, BuiltInPrimitiveId, kAlways.In(kGeometryStage)},
    {"gl_Layer", kOutput, kInt, BuiltInLayer, kAlways.In(kGeometryStage)},
    {"gl_ViewportIndex", kOutput, kInt, BuiltInViewportIndex, Since(410, 0).Or(kViewportArray).In(kGeometryStage), CapabilityMultiViewport},

    {"gl_FragCoord", kInput, kVec4, BuiltInFragCoord, kFragment},
    {"gl_FrontFacing", kInput, kBool, BuiltInFrontFacing, kFragment},
    {"gl_PointCoord", kInput, kVec2, BuiltInPointCoord, kFragment},
    {"gl_FragColor", kOutput, kVec4, kPlainOutput, kDeprecated.In(kFragmentStage)},
    {"gl_FragData", kOutput, ArrayOf(kVec4, 32), kPlainOutput, kDeprecated.In(kFragmentStage)},
    {"gl_FragDepth", kOutput, kFloat, BuiltInFragDepth, kFragment},
    {"gl_ClipDistance", kInput, ArrayOf(kFloat), BuiltInClipDistance, kClipped.In(kFragmentStage), CapabilityClipDistance},
    {"gl_CullDistance", kInput, ArrayOf(kFloat), BuiltInCullDistance, kCulled.In(kFragmentStage), CapabilityCullDistance},
    {"gl_PrimitiveID", kInput, kInt, BuiltInPrimitiveId, kGeometryInputs, CapabilityGeometry},
    {"gl_Layer", kInput, kInt, BuiltInLayer, Since(430, 320).Or(kGeometryShader).In(kFragmentStage), CapabilityGeometry},
    {"gl_ViewportIndex", kInput, kInt, BuiltInViewportIndex, Since(430, 0).In(kFragmentStage), CapabilityMultiViewport},
    {"gl_SampleID", kInput, kInt, BuiltInSampleId, kPerSample, CapabilitySampleRateShading},
    {"gl_SamplePosition", kInput, kVec2, BuiltInSamplePosition, kPerSample, CapabilitySampleRateShading},
    {"gl_SampleMaskIn", kInput, ArrayOf(kInt), BuiltInSampleMask, kPerSample.Or(kArbGpuShader5)},
    {"gl_SampleMask", kOutput, ArrayOf(kInt), BuiltInSampleMask, kPerSample},
    {"gl_HelperInvocation", kInput, kBool, BuiltInHelperInvocation, Since(450, 310).In(kFragmentStage)},
    {"gl_FragStencilRefARB", kOutput, kInt, BuiltInFragStencilRefEXT, Under(kShaderStencilExport).In(kFragmentStage), CapabilityStencilExportEXT},
    {"gl_ShadingRateEXT", kInput, kInt, BuiltInShadingRateKHR, kShadingRate.In(kFragmentStage), CapabilityFragmentShadingRateKHR},
    {"gl_FragSizeEXT", kInput, kIvec2, BuiltInFragSizeEXT, kDensity, CapabilityFragmentDensityEXT},
    {"gl_FragInvocationCountEXT", kInput, kInt, BuiltInFragInvocationCountEXT, kDensity, CapabilityFragmentDensityEXT},
    {"gl_BaryCoordEXT", kInput, kVec3, BuiltInBaryCoordKHR, kBarycentric, CapabilityFragmentBarycentricKHR},
    {"gl_BaryCoordNoPerspEXT", kInput, kVec3, BuiltInBaryCoordNoPerspKHR, kBarycentric, CapabilityFragmentBarycentricKHR},
    {"gl_BaryCoordNV", kInput, kVec3, BuiltInBaryCoordKHR, kNvBarycentric, CapabilityFragmentBarycentricKHR},
    {"gl_BaryCoordNoPerspNV", kInput, kVec3, BuiltInBaryCoordNoPerspKHR, kNvBarycentric, CapabilityFragmentBarycentricKHR},

    {"gl_NumWorkGroups", kInput, kUvec3, BuiltInNumWorkgroups, kWorkgroup},
    {"gl_WorkGroupID", kInput, kUvec3, BuiltInWorkgroupId, kWorkgroup},
    {"gl_LocalInvocationID", kInput, kUvec3, BuiltInLocalInvocationId, kWorkgroup},
    {"gl_GlobalInvocationID", kInput, kUvec3, BuiltInGlobalInvocationId, kWorkgroup},
    {"gl_LocalInvocationIndex", kInput, kUint, BuiltInLocalInvocationIndex, kWorkgroup},

    {"gl_PrimitiveID", kPerPrimitive, kInt, BuiltInPrimitiveId, kMesh},
    {"gl_Layer", kPerPrimitive, kInt, BuiltInLayer, kMesh},
    {"gl_ViewportIndex", kPerPrimitive, kInt, BuiltInViewportIndex, kMesh},
    {"gl_CullPrimitiveEXT", kPerPrimitive, kBool, BuiltInCullPrimitiveEXT, kMesh},
    {"gl_PrimitiveShadingRateEXT", kPerPrimitive, kInt, BuiltInPrimitiveShadingRateKHR, kShadingRate.In(kMeshStage), CapabilityFragmentShadingRateKHR},
    {"gl_PrimitivePointIndicesEXT", kOutput, ArrayOf(kUint), BuiltInPrimitivePointIndicesEXT, kMesh},
    {"gl_PrimitiveLineIndicesEXT", kOutput, ArrayOf(kUvec2), BuiltInPrimitiveLineIndicesEXT, kMesh},
    {"gl_PrimitiveTriangleIndicesEXT", kOutput, ArrayOf(kUvec3), BuiltInPrimitiveTriangleIndicesEXT, kMesh},

    {"gl_ViewIndex", kInput, kInt, BuiltInViewIndex, Under(kMultiview).In(kVertexPipelineStages | kFragmentStage | kMeshStage), CapabilityMultiView},
    {"gl_DeviceIndex", kInput, kInt, BuiltInDeviceIndex, Under(kDeviceGroup), CapabilityDeviceGroup},

    {"gl_NumSubgroups", kInput, kUint, BuiltInNumSubgroups, kSubgroup.In(kWorkgroupStages), CapabilityGroupNonUniform},
    {"gl_SubgroupID", kInput, kUint, BuiltInSubgroupId, kSubgroup.In(kWorkgroupStages), CapabilityGroupNonUniform},
    {"gl_SubgroupSize", kInput, kUint, BuiltInSubgroupSize, kSubgroup, CapabilityGroupNonUniform},
    {"gl_SubgroupInvocationID", kInput, kUint, BuiltInSubgroupLocalInvocationId, kSubgroup, CapabilityGroupNonUniform},
    {"gl_SubgroupEqMask", kInput, kUvec4, BuiltInSubgroupEqMask, kBallot, CapabilityGroupNonUniformBallot},
    {"gl_SubgroupGeMask", kInput, kUvec4, BuiltInSubgroupGeMask, kBallot, CapabilityGroupNonUniformBallot},
    {"gl_SubgroupGtMask", kInput, kUvec4, BuiltInSubgroupGtMask, kBallot, CapabilityGroupNonUniformBallot},
    {"gl_SubgroupLeMask", kInput, kUvec4, BuiltInSubgroupLeMask, kBallot, CapabilityGroupNonUniformBallot},
    {"gl_SubgroupLtMask", kInput, kUvec4, BuiltInSubgroupLtMask, kBallot, CapabilityGroupNonUniformBallot},
    {"gl_SubGroupSizeARB", kInput, kUint, BuiltInSubgroupSize, kArbBallot, CapabilitySubgroupBallotKHR},
    {"gl_SubGroupInvocationARB", kInput, kUint, BuiltInSubgroupLocalInvocationId, kArbBallot, CapabilitySubgroupBallotKHR},

    {"gl_WarpsPerSMNV", kInput, kUint, BuiltInWarpsPerSMNV, kNvHardware, CapabilityShaderSMBuiltinsNV},
    {"gl_SMCountNV", kInput, kUint, BuiltInSMCountNV, kNvHardware, CapabilityShaderSMBuiltinsNV},
    {"gl_WarpIDNV", kInput, kUint, BuiltInWarpIDNV, kNvHardware, CapabilityShaderSMBuiltinsNV},
    {"gl_SMIDNV", kInput, kUint, BuiltInSMIDNV, kNvHardware, CapabilityShaderSMBuiltinsNV},
    {"gl_CoreIDARM", kInput, kUint, BuiltInCoreIDARM, kArmHardware, CapabilityCoreBuiltinsARM},
    {"gl_CoreCountARM", kInput, kUint, BuiltInCoreCountARM, kArmHardware, CapabilityCoreBuiltinsARM},
    {"gl_CoreMaxIDARM", kInput, kUint, BuiltInCoreMaxIDARM, kArmHardware, CapabilityCoreBuiltinsARM},
    {"gl_WarpIDARM", kInput, kUint, BuiltInWarpIDARM, kArmHardware, CapabilityCoreBuiltinsARM},
    {"gl_WarpMaxIDARM", kInput, kUint, BuiltInWarpMaxIDARM, kArmHardware, CapabilityCoreBuiltinsARM},

    {"gl_LaunchIDEXT", kInput, kUvec3, BuiltInLaunchIdKHR, kRayPipelines.In(kRayStages)},
    {"gl_LaunchSizeEXT", kInput, kUvec3, BuiltInLaunchSizeKHR, kRayPipelines.In(kRayStages)},
    {"gl_WorldRayOriginEXT", kInput, kVec3, BuiltInWorldRayOriginKHR, kTraced},
    {"gl_WorldRayDirectionEXT", kInput, kVec3, BuiltInWorldRayDirectionKHR, kTraced},
    {"gl_RayTminEXT", kInput, kFloat, BuiltInRayTminKHR, kTraced},
    {"gl_RayTmaxEXT", kInput, kFloat, BuiltInRayTmaxKHR, kTraced},
    {"gl_IncomingRayFlagsEXT", kInput, kUint, BuiltInIncomingRayFlagsKHR, kTraced},
    {"gl_CullMaskEXT", kInput, kUint, BuiltInCullMaskKHR, Under(kRayCullMask).In(kTracedStages), CapabilityRayCullMaskKHR},
    {"gl_PrimitiveID", kInput, kInt, BuiltInPrimitiveId, kObject},
    {"gl_InstanceID", kInput, kInt, BuiltInInstanceId, kObject},
    {"gl_InstanceCustomIndexEXT", kInput, kInt, BuiltInInstanceCustomIndexKHR, kObject},
    {"gl_GeometryIndexEXT", kInput, kInt, BuiltInRayGeometryIndexKHR, kObject},
    {"gl_ObjectRayOriginEXT", kInput, kVec3, BuiltInObjectRayOriginKHR, kObject},
    {"gl_ObjectRayDirectionEXT", kInput, kVec3, BuiltInObjectRayDirectionKHR, kObject},
    {"gl_ObjectToWorldEXT", kInput, kMat4x3, BuiltInObjectToWorldKHR, kObject},
    {"gl_WorldToObjectEXT", kInput, kMat4x3, BuiltInWorldToObjectKHR, kObject},
    {"gl_HitTEXT", kInput, kFloat, BuiltInRayTmaxKHR, kRayPipelines.In(kHitStages)},
    {"gl_HitKindEXT", kInput, kUint, BuiltInHitKindKHR, kRayPipelines.In(kHitStages)},
    {"gl_HitTriangleVertexPositionsEXT", kInput, ArrayOf(kVec3, 3), BuiltInHitTriangleVertexPositionsKHR, Under(kRayTracingPositionFetch).In(kHitStages), CapabilityRayTracingPositionFetchKHR},
};

constexpr BuiltinVariable kWideBallotMasks[] = {
    {"gl_SubGroupEqMaskARB", kInput, kUvec4, BuiltInSubgroupEqMask, kArbBallot, CapabilitySubgroupBallotKHR},
    {"gl_SubGroupGeMaskARB", kInput, kUvec4, BuiltInSubgroupGeMask, kArbBallot, CapabilitySubgroupBallotKHR},
    {"gl_SubGroupGtMaskARB", kInput, kUvec4, BuiltInSubgroupGtMask, kArbBallot, CapabilitySubgroupBallotKHR},
    {"gl_SubGroupLeMaskARB", kInput, kUvec4, BuiltInSubgroupLeMask, kArbBallot, CapabilitySubgroupBallotKHR},
    {"gl_SubGroupLtMaskARB", kInput, kUvec4, BuiltInSubgroupLtMask, kArbBallot, CapabilitySubgroupBallotKHR},
};
// clang-format on

}  // namespace

std::span<const BuiltinVariable> BuiltinVariables() { return kVariables; }

std::span<const BuiltinVariable> WideBallotMasks() { return kWideBallotMasks; }

const BuiltinVariable* FindWideBallotMask(std::string_view name) {
  for (const BuiltinVariable& row : kWideBallotMasks) {
    if (row.name == name) return &row;
  }
  return nullptr;
}

}  // namespace glslang_ext
