#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "Driver/shaderc/include_session.h"
#include "Driver/shaderc/interface.h"
#include "Driver/shaderc/version_profile.h"
#include "glslang-ext/api/compile.h"

namespace glslang_ext::shaderc {

constexpr size_t kLimitCount = 102;
constexpr size_t kStageCount = static_cast<size_t>(Stage::kCallable) + 1;
constexpr size_t kShiftedKindCount = static_cast<size_t>(UniformKind::kStorageBuffer) + 1;

// What the caller has set. A later call of a setter replaces an earlier one.
struct OptionsHandle {
  // Those that need no translation.
  CompileOptions plain{.names_files = true};

  std::map<std::string, std::string> macros;
  bool has_lost_a_macro = false;  // For lack of memory, which its setter cannot report.
  SourceLanguage language = SourceLanguage::kGlsl;
  std::optional<VersionProfile> forced_version;
  Includer includer;
  TargetApi api = TargetApi::kVulkan;
  uint32_t api_version = 0;
  std::optional<uint32_t> spirv_version;
  std::array<std::optional<int>, kLimitCount> limits;
  std::array<std::array<uint32_t, kShiftedKindCount>, kStageCount> binding_bases{};
  bool combines_samplers = false;
  bool has_relaxed_rules = false;
  bool has_hlsl_offsets = false;
};

struct StageChoice {
  std::optional<Stage> stage;
  bool is_forced = false;  // `#pragma shader_stage` does not count.
};

StageChoice ChoiceOf(ShaderKind kind);

// Without an include callback. Fails if no compile can meet the options.
Result<CompileOptions> ToCompileOptions(const OptionsHandle& given);

}  // namespace glslang_ext::shaderc
