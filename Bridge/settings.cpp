#include "Bridge/settings.h"

#include <glslang/Public/ResourceLimits.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

namespace glslang_ext::bridge {
namespace {

using glslang::TShader;

struct Bit {
  std::string_view name;
  unsigned value;
};

constexpr Bit kMessageBits[] = {
    {"-V", EShMsgSpvRules | EShMsgVulkanRules},
    {"-G", EShMsgSpvRules},
    {"-C", EShMsgCascadingErrors},
    {"-E", EShMsgOnlyPreprocessor},
    {"-g", EShMsgDebugInfo},
    {"-gV", EShMsgDebugInfo},
    {"-i", EShMsgAST},
    {"-r", EShMsgRelaxedErrors},
    {"--dump-builtin-symbols", EShMsgBuiltinSymbolTable},
    {"--enhanced-msgs", EShMsgEnhanced},
    {"--hlsl-offsets", EShMsgHlslOffsets},
    {"--keep-uncalled", EShMsgKeepUncalled},
    {"--lto", EShMsgLinkTimeOptimization},
    {"--relax-set-binding-limits", EShMsgRelaxSetBindingLimits},
    {"--validate-io", EShMsgValidateCrossStageIO},
};

constexpr Bit kReflectionBits[] = {
    {"--reflect-all-block-variables", EShReflectionAllBlockVariables},
    {"--reflect-basic-array-suffix", EShReflectionBasicArraySuffix},
    {"--reflect-intermediate-io", EShReflectionIntermediateIO},
    {"--reflect-separate-buffers", EShReflectionSeparateBuffers},
    {"--reflect-strict-array-suffix", EShReflectionStrictArraySuffix},
    {"--reflect-unwrap-io-blocks", EShReflectionUnwrapIOBlocks},
};

unsigned BitsOf(const GlslangSettings& settings, std::span<const Bit> bits) {
  unsigned result = 0;
  for (const Bit& bit : bits) result |= settings.Has(bit.name) ? bit.value : 0;
  return result;
}

// The values of a setting, checked as they are read.
struct Values {
  const char* operator[](size_t at) const {
    if (at < setting.value_count) return setting.values[at];
    throw std::invalid_argument(std::string(setting.name) + " lacks a value");
  }
  int Number(size_t at) const { return std::stoi((*this)[at]); }
  size_t size() const { return setting.value_count; }

  const Setting& setting;
};

// The values are the minor versions of Vulkan and SPIR-V.
void TargetVulkan(TShader& shader, Values values) {
  using namespace glslang;
  shader.setEnvInput(EShSourceGlsl, shader.getStage(), EShClientVulkan, 100);
  shader.setEnvClient(EShClientVulkan,
                      EShTargetClientVersion(EShTargetVulkan_1_0 | values.Number(0) << 12));
  shader.setEnvTarget(EShTargetSpv,
                      EShTargetLanguageVersion(EShTargetSpv_1_0 | values.Number(1) << 8));
}

// The value is the minor version of SPIR-V.
void TargetOpenGl(TShader& shader, Values values) {
  using namespace glslang;
  shader.setEnvInput(EShSourceGlsl, shader.getStage(), EShClientOpenGL, 100);
  shader.setEnvClient(EShClientOpenGL, EShTargetOpenGL_450);
  shader.setEnvTarget(EShTargetSpv,
                      EShTargetLanguageVersion(EShTargetSpv_1_0 | values.Number(0) << 8));
}

// The values are a ResourceClass, a base and perhaps a set.
void ShiftBindings(TShader& shader, Values values) {
  using namespace glslang;
  constexpr TResourceType kTypes[] = {
      EResSampler, EResTexture, EResCombinedSampler, EResImage, EResUbo, EResSsbo, EResAs};
  const TResourceType type = kTypes[values.Number(0) % std::size(kTypes)];
  if (values.size() == 2) return shader.setShiftBinding(type, values.Number(1));
  shader.setShiftBindingForSet(type, values.Number(1), values.Number(2));
}

void SetBlockBacking(TShader& shader, Values values) {
  const std::string_view backing = values[1];
  shader.addBlockStorageOverride(values[0], backing == "uniform"  ? glslang::EbsUniform
                                            : backing == "buffer" ? glslang::EbsStorageBuffer
                                                                  : glslang::EbsPushConstant);
}

void SetDefaultUniformBlock(TShader& shader, Values values) {
  shader.setGlobalUniformBlockName(values[0]);
  shader.setGlobalUniformSet(values.Number(1));
  shader.setGlobalUniformBinding(values.Number(2));
}

void SetAtomicCounterBlock(TShader& shader, Values values) {
  shader.setAtomicCounterBlockName(values[0]);
  shader.setAtomicCounterBlockSet(values.Number(1));
}

struct ShaderSetting {
  std::string_view name;
  void (*apply)(TShader&, Values);
};

// clang-format off
constexpr ShaderSetting kShaderSettings[] = {
    {"-V", TargetVulkan},
    {"-G", TargetOpenGl},
    {"-P", [](TShader& s, Values v) { s.setPreamble(v[0]); }},
    {"-R", [](TShader& s, Values) { s.setEnvInputVulkanRulesRelaxed(); }},
    {"-e", [](TShader& s, Values v) { s.setEntryPoint(v[0]); s.setSourceEntryPoint(v[1]); }},
    {"-gV", [](TShader& s, Values) { s.setDebugInfo(true); }},
    {"-u", [](TShader& s, Values v) { s.addUniformLocationOverride(v[0], v.Number(1)); }},
    {"--amb", [](TShader& s, Values) { s.setAutoMapBindings(true); }},
    {"--aml", [](TShader& s, Values) { s.setAutoMapLocations(true); }},
    {"--auto-sampled-textures", [](TShader& s, Values) {
       s.setTextureSamplerTransformMode(EShTexSampTransUpgradeTextureRemoveSampler); }},
    {"--bindings-per-resource-type", [](TShader& s, Values) { s.setBindingsPerResourceType(); }},
    {"--discard-is-terminate", [](TShader& s, Values) { s.setDiscardIsTerminate(true); }},
    {"--enhanced-msgs", [](TShader& s, Values) { s.setEnhancedMsgs(); }},
    {"--glsl-version", [](TShader& s, Values v) { s.setOverrideVersion(v.Number(0)); }},
    {"--invert-y", [](TShader& s, Values) { s.setInvertY(true); }},
    {"--nan-clamp", [](TShader& s, Values) { s.setNanMinMaxClamp(true); }},
    {"--no-link", [](TShader& s, Values) { s.setCompileOnly(); }},
    {"--no-storage-format", [](TShader& s, Values) { s.setNoStorageFormat(true); }},
    {"--set-atomic-counter-block", SetAtomicCounterBlock},
    {"--set-block-backing", SetBlockBacking},
    {"--set-default-uniform-block", SetDefaultUniformBlock},
    {"--shift-binding", ShiftBindings},
    {"--uniform-base", [](TShader& s, Values v) { s.setUniformLocationBase(v.Number(0)); }},
};
// clang-format on

}  // namespace

bool GlslangSettings::Has(std::string_view name) const {
  return std::any_of(settings_.begin(), settings_.end(),
                     [&](const Setting& setting) { return setting.name == name; });
}

EShMessages GlslangSettings::Messages() const {
  return EShMessages(EShMsgDisplayErrorColumn | BitsOf(*this, kMessageBits));
}

int GlslangSettings::ReflectionOptions() const {
  return static_cast<int>(BitsOf(*this, kReflectionBits));
}

glslang::SpvOptions GlslangSettings::SpirvOptions() const {
  return {.generateDebugInfo = Has("-g") || Has("-gV"),
          .stripDebugInfo = Has("-g0"),
          .emitNonSemanticShaderDebugInfo = Has("-gV"),
          .emitNonSemanticShaderDebugSource = Has("-gVS"),
          .compileOnly = Has("--no-link")};
}

TBuiltInResource GlslangSettings::Limits() const {
  TBuiltInResource limits = *GetDefaultResources();
  for (const Setting& setting : settings_) {
    if (setting.name != std::string_view("--limit")) continue;
    const Values values{setting};
    std::string line = std::string(values[0]) + ' ';
    // glslang would complain of an unknown name on the standard output.
    if (('\n' + GetDefaultTBuiltInResourceString()).find('\n' + line) == std::string::npos)
      continue;
    DecodeResourceLimits(&limits, line.append(values[1]).data());
  }
  return limits;
}

void GlslangSettings::Configure(TShader& shader, int stage) const {
  std::vector<std::string> sets_and_bindings;
  for (const Setting& setting : settings_) {
    if (setting.stage != kEveryStage && setting.stage != stage) continue;
    if (setting.name == std::string_view("--resource-set-binding")) {
      // A set for all resources stands alone.
      if (setting.value_count == 1 || sets_and_bindings.size() == 1) sets_and_bindings.clear();
      sets_and_bindings.insert(sets_and_bindings.end(), setting.values,
                               setting.values + setting.value_count);
    }
    for (const ShaderSetting& known : kShaderSettings) {
      if (known.name == setting.name) known.apply(shader, {setting});
    }
  }
  shader.setResourceSetBinding(sets_and_bindings);
}

}  // namespace glslang_ext::bridge
