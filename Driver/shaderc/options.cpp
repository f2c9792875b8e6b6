#include "Driver/shaderc/options.h"

#include <iterator>

namespace glslang_ext::shaderc {
namespace {

struct LimitRow {
  std::string_view name;
  std::optional<int> own_default;  // Where libshaderc's is not glslang's.
};

// In the order of libshaderc's numbers.
// clang-format off
constexpr LimitRow kLimits[] = {
    {"MaxLights", 8}, {"MaxClipPlanes"}, {"MaxTextureUnits", 2}, {"MaxTextureCoords", 8},
    {"MaxVertexAttribs", 16}, {"MaxVertexUniformComponents"}, {"MaxVaryingFloats", 60},
    {"MaxVertexTextureImageUnits", 16}, {"MaxCombinedTextureImageUnits"},
    {"MaxTextureImageUnits", 16}, {"MaxFragmentUniformComponents", 1024}, {"MaxDrawBuffers", 8},
    {"MaxVertexUniformVectors", 256}, {"MaxVaryingVectors", 15}, {"MaxFragmentUniformVectors", 256},
    {"MaxVertexOutputVectors"}, {"MaxFragmentInputVectors"}, {"MinProgramTexelOffset"},
    {"MaxProgramTexelOffset"}, {"MaxClipDistances"}, {"MaxComputeWorkGroupCountX"},
    {"MaxComputeWorkGroupCountY"}, {"MaxComputeWorkGroupCountZ"}, {"MaxComputeWorkGroupSizeX"},
    {"MaxComputeWorkGroupSizeY"}, {"MaxComputeWorkGroupSizeZ"},
    {"MaxComputeUniformComponents", 512}, {"MaxComputeTextureImageUnits"},
    {"MaxComputeImageUniforms"}, {"MaxComputeAtomicCounters"}, {"MaxComputeAtomicCounterBuffers"},
    {"MaxVaryingComponents"}, {"MaxVertexOutputComponents"}, {"MaxGeometryInputComponents"},
    {"MaxGeometryOutputComponents"}, {"MaxFragmentInputComponents"}, {"MaxImageUnits"},
    {"MaxCombinedImageUnitsAndFragmentOutputs"}, {"MaxCombinedShaderOutputResources"},
    {"MaxImageSamples"}, {"MaxVertexImageUniforms"}, {"MaxTessControlImageUniforms"},
    {"MaxTessEvaluationImageUniforms"}, {"MaxGeometryImageUniforms"}, {"MaxFragmentImageUniforms"},
    {"MaxCombinedImageUniforms"}, {"MaxGeometryTextureImageUnits"}, {"MaxGeometryOutputVertices"},
    {"MaxGeometryTotalOutputComponents"}, {"MaxGeometryUniformComponents", 512},
    {"MaxGeometryVaryingComponents", 60}, {"MaxTessControlInputComponents"},
    {"MaxTessControlOutputComponents"}, {"MaxTessControlTextureImageUnits"},
    {"MaxTessControlUniformComponents"}, {"MaxTessControlTotalOutputComponents"},
    {"MaxTessEvaluationInputComponents"}, {"MaxTessEvaluationOutputComponents"},
    {"MaxTessEvaluationTextureImageUnits"}, {"MaxTessEvaluationUniformComponents"},
    {"MaxTessPatchComponents"}, {"MaxPatchVertices"}, {"MaxTessGenLevel"}, {"MaxViewports"},
    {"MaxVertexAtomicCounters"}, {"MaxTessControlAtomicCounters"},
    {"MaxTessEvaluationAtomicCounters"}, {"MaxGeometryAtomicCounters"},
    {"MaxFragmentAtomicCounters"}, {"MaxCombinedAtomicCounters"}, {"MaxAtomicCounterBindings"},
    {"MaxVertexAtomicCounterBuffers"}, {"MaxTessControlAtomicCounterBuffers"},
    {"MaxTessEvaluationAtomicCounterBuffers"}, {"MaxGeometryAtomicCounterBuffers"},
    {"MaxFragmentAtomicCounterBuffers", 0}, {"MaxCombinedAtomicCounterBuffers"},
    {"MaxAtomicCounterBufferSize", 32}, {"MaxTransformFeedbackBuffers"},
    {"MaxTransformFeedbackInterleavedComponents"}, {"MaxCullDistances"},
    {"MaxCombinedClipAndCullDistances"}, {"MaxSamples"}, {"MaxMeshOutputVerticesNV"},
    {"MaxMeshOutputPrimitivesNV"}, {"MaxMeshWorkGroupSizeX_NV"}, {"MaxMeshWorkGroupSizeY_NV"},
    {"MaxMeshWorkGroupSizeZ_NV"}, {"MaxTaskWorkGroupSizeX_NV"}, {"MaxTaskWorkGroupSizeY_NV"},
    {"MaxTaskWorkGroupSizeZ_NV"}, {"MaxMeshViewCountNV"}, {"MaxMeshOutputVerticesEXT"},
    {"MaxMeshOutputPrimitivesEXT"}, {"MaxMeshWorkGroupSizeX_EXT"}, {"MaxMeshWorkGroupSizeY_EXT"},
    {"MaxMeshWorkGroupSizeZ_EXT"}, {"MaxTaskWorkGroupSizeX_EXT"}, {"MaxTaskWorkGroupSizeY_EXT"},
    {"MaxTaskWorkGroupSizeZ_EXT"}, {"MaxMeshViewCountEXT"}, {"MaxDualSourceDrawBuffersEXT"},
};
// clang-format on
static_assert(std::size(kLimits) == kLimitCount);

// In the order of UniformKind.
constexpr ResourceClass kShifted[kShiftedKindCount] = {
    ResourceClass::kImage, ResourceClass::kSampler, ResourceClass::kTexture,
    ResourceClass::kUniformBuffer, ResourceClass::kStorageBuffer};

std::optional<int> MinorOf(uint32_t version, uint32_t (*encode)(uint32_t), int latest) {
  for (int minor = 0; minor <= latest; ++minor) {
    if (encode(minor) == version) return minor;
  }
  return std::nullopt;
}

// As in libshaderc, an API that is not known is Vulkan, and a version that is not known the first.
Result<Target> TargetOf(const OptionsHandle& given) {
  if (given.api == TargetApi::kOpenGlCompatibility) {
    return Failure{"SPIR-V does not support OpenGL's compatibility profile"};
  }
  const std::optional<int> vulkan_minor = MinorOf(given.api_version, VulkanVersion, 4);
  if (given.api == TargetApi::kOpenGl ? vulkan_minor.has_value() : given.api_version == kOpenGl45) {
    return Failure{"the target's version, " + std::to_string(given.api_version) +
                   ", belongs to another API"};
  }
  const Target target = vulkan_minor ? VulkanTarget(*vulkan_minor) : Target{};
  if (!given.spirv_version) return target;
  const std::optional<int> spirv_minor = MinorOf(*given.spirv_version, SpirvVersion, 6);
  if (!spirv_minor) return Failure{"the target's SPIR-V version must be from 1.0 to 1.6"};
  return Target{target.vulkan_minor, *spirv_minor, true};
}

void AddLimitsAndShifts(const OptionsHandle& given, CompileOptions& options) {
  for (size_t i = 0; i < kLimitCount; ++i) {
    const std::optional<int> value = given.limits[i] ? given.limits[i] : kLimits[i].own_default;
    if (value) options.limits.push_back({std::string(kLimits[i].name), *value});
  }
  for (size_t stage = 0; stage < kStageCount; ++stage) {
    for (size_t kind = 0; kind < kShiftedKindCount; ++kind) {
      if (const uint32_t base = given.binding_bases[stage][kind]; base != 0)
        options.shifts.push_back({kShifted[kind], base, std::nullopt, static_cast<Stage>(stage)});
    }
  }
}

}  // namespace

StageChoice ChoiceOf(ShaderKind kind) {
  using enum Stage;
  struct Row {
    Stage stage;
    int forced;
    int by_default;
  };
  constexpr Row kRows[] = {
      {kVertex, 0, 7},          {kFragment, 1, 8},       {kCompute, 2, 9},
      {kGeometry, 3, 10},       {kTessControl, 4, 11},   {kTessEvaluation, 5, 12},
      {kRayGeneration, 14, 20}, {kAnyHit, 15, 21},       {kClosestHit, 16, 22},
      {kMiss, 17, 23},          {kIntersection, 18, 24}, {kCallable, 19, 25},
      {kTask, 26, 28},          {kMesh, 27, 29}};
  const int number = static_cast<int>(kind);
  for (const Row& row : kRows) {
    if (number == row.forced || number == row.by_default) return {row.stage, number == row.forced};
  }
  return {};
}

Result<CompileOptions> ToCompileOptions(const OptionsHandle& given) {
  if (given.language == SourceLanguage::kHlsl) {
    return Failure{"HLSL is not supported: this libshaderc is glslang-ext's, which compiles GLSL"};
  }
  const Result<Target> target = TargetOf(given);
  if (!target) return target.failure();

  CompileOptions options = given.plain;
  options.target = *target;
  if (given.api == TargetApi::kOpenGl) options.client = Client::kOpenGl;
  if (const std::optional<VersionProfile>& forced = given.forced_version) {
    if (const std::string fault = FaultOf(*forced); !fault.empty()) return Failure{fault};
    options.version = {forced->number, forced->profile == Profile::kEs};
  }
  // The last space keeps a final backslash from joining the next line.
  for (const auto& [name, value] : given.macros) {
    options.preamble.append("#define ").append(name).append(" ").append(value).append(" \n");
  }
  if (options.optimization != Optimization::kNone && options.debug == DebugLevel::kNames) {
    options.debug = DebugLevel::kNone;
  }
  AddLimitsAndShifts(given, options);
  if (given.combines_samplers) options.glslang_flags.push_back({"--auto-sampled-textures"});
  if (given.has_relaxed_rules) options.glslang_flags.push_back({"-R"});
  if (given.has_hlsl_offsets) options.glslang_flags.push_back({"--hlsl-offsets"});
  return options;
}

}  // namespace glslang_ext::shaderc
