#pragma once

#include <cstdint>
#include <initializer_list>

#include "glslang-ext/api/target.h"
#include "glslang-ext/base/extensions.h"

namespace glslang_ext {

using StageSet = uint16_t;
constexpr StageSet Bit(Stage stage) { return 1U << static_cast<int>(stage); }

constexpr StageSet kVertexStage = Bit(Stage::kVertex);
constexpr StageSet kControlStage = Bit(Stage::kTessControl);
constexpr StageSet kEvaluationStage = Bit(Stage::kTessEvaluation);
constexpr StageSet kGeometryStage = Bit(Stage::kGeometry);
constexpr StageSet kFragmentStage = Bit(Stage::kFragment);
constexpr StageSet kTaskStage = Bit(Stage::kTask);
constexpr StageSet kMeshStage = Bit(Stage::kMesh);
constexpr StageSet kTessellationStages = kControlStage | kEvaluationStage;
constexpr StageSet kVertexPipelineStages = kVertexStage | kTessellationStages | kGeometryStage;
constexpr StageSet kWorkgroupStages = Bit(Stage::kCompute) | kTaskStage | kMeshStage;
constexpr StageSet kHitStages = Bit(Stage::kAnyHit) | Bit(Stage::kClosestHit);
constexpr StageSet kObjectStages = kHitStages | Bit(Stage::kIntersection);
constexpr StageSet kTracedStages = kObjectStages | Bit(Stage::kMiss);
constexpr StageSet kTracingStages =
    Bit(Stage::kRayGeneration) | Bit(Stage::kClosestHit) | Bit(Stage::kMiss);
constexpr StageSet kRayStages = kTracedStages | kTracingStages | Bit(Stage::kCallable);
constexpr StageSet kAllStages =
    kVertexPipelineStages | kFragmentStage | kWorkgroupStages | kRayStages;
// Also any stage to which an enabled extension gives derivatives; the last bit stands for those.
constexpr StageSet kDerivativeStages = kFragmentStage | 1U << 15;

// Where a part of the language exists: in `stages`, from the given versions on or under any of
// `extensions`. A version of 0 means never.
struct Availability {
  constexpr Availability In(StageSet only) const {
    Availability narrowed = *this;
    narrowed.stages = only;
    return narrowed;
  }
  constexpr Availability Or(ExtensionSet others) const {
    Availability widened = *this;
    widened.extensions = extensions | others;
    return widened;
  }
  constexpr Availability FromSpirv(uint8_t minor) const {
    Availability narrowed = *this;
    narrowed.spirv_minor = minor;
    return narrowed;
  }

  uint16_t desktop = 100;
  uint16_t es = 100;
  StageSet stages = kAllStages;
  uint8_t spirv_minor = 0;
  uint16_t removed = UINT16_MAX;  // The first desktop version without it.
  ExtensionSet extensions;
};

constexpr Availability kAlways;
constexpr Availability kDeprecated{.es = 0, .removed = 420};
constexpr Availability Since(uint16_t desktop, uint16_t es) {
  return {.desktop = desktop, .es = es};
}
constexpr Availability Under(ExtensionSet extensions) { return Since(0, 0).Or(extensions); }

constexpr Availability kDesktopOnly = Since(140, 0);
constexpr Availability kRayPipelines = Under(Extension::kRayTracing);
constexpr Availability kAnyRays = kRayPipelines.Or(Extension::kRayQuery);
constexpr Availability kMeshShading = Under(Extension::kMeshShader);
constexpr Availability kTileImages = Under(Extension::kShaderTileImage);
constexpr Availability kHitObjects = Under(Extension::kShaderInvocationReorder);
constexpr Availability kNvHitObjects = Under(Extension::kNvShaderInvocationReorder);
constexpr Availability kWideIndexing = Under(Extension::kShader64bitIndexing);
constexpr Availability kMemoryScopes = Under(Extension::kMemoryScopeSemantics);
constexpr Availability kCooperativeMatrices = Under(Extension::kCooperativeMatrix);
constexpr Availability kMatrixMaintenance = Under(Extension::kCooperativeMatrixMaintenance1);
constexpr Availability kTensors = Under(Extension::kCooperativeMatrix2).FromSpirv(6);
constexpr Availability kCooperativeVectors = Under(Extension::kCooperativeVector);
constexpr Availability kLongVectors = Under(Extension::kLongVector);
constexpr Availability kDescriptorHeaps = Under(Extension::kDescriptorHeap);
constexpr Availability kStructuredHeaps = Under(Extension::kStructuredDescriptorHeap);
constexpr Availability kGpuShader5 = Since(400, 320).Or(Extension::kGpuShader5);
constexpr Availability kSampleInterpolation =
    Since(400, 320).Or({Extension::kShaderMultisampleInterpolation, Extension::kArbGpuShader5});
constexpr Availability kPack420 = Since(420, 0).Or(Extension::kShadingLanguage420pack);

}  // namespace glslang_ext
