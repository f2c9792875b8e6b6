// The exported functions that make and set options. As in libshaderc, an enumeration's value that
// is not known has no effect, or gives the default.

#include <exception>

#include "Driver/shaderc/options.h"

namespace glslang_ext::shaderc {
namespace {

void SetBase(OptionsHandle& options, size_t stage, UniformKind kind, uint32_t base) {
  const auto index = static_cast<size_t>(kind);
  if (index < kShiftedKindCount) options.binding_bases[stage][index] = base;
}

}  // namespace

OptionsHandle* shaderc_compile_options_initialize() {
  return shaderc_compile_options_clone(nullptr);
}

OptionsHandle* shaderc_compile_options_clone(const OptionsHandle* options) {
  try {
    return options != nullptr ? new OptionsHandle(*options) : new OptionsHandle;
  } catch (const std::exception&) {
    return nullptr;
  }
}

void shaderc_compile_options_release(OptionsHandle* options) { delete options; }

void shaderc_compile_options_add_macro_definition(OptionsHandle* options, const char* name,
                                                  size_t name_length, const char* value,
                                                  size_t value_length) {
  try {
    options->macros[std::string(name, name_length)] =
        value != nullptr ? std::string(value, value_length) : std::string();
  } catch (const std::exception&) {
    options->has_lost_a_macro = true;
  }
}

void shaderc_compile_options_set_source_language(OptionsHandle* options, SourceLanguage language) {
  options->language = language;
}

void shaderc_compile_options_set_generate_debug_info(OptionsHandle* options) {
  options->plain.debug = DebugLevel::kLines;
}

void shaderc_compile_options_set_optimization_level(OptionsHandle* options,
                                                    OptimizationLevel level) {
  options->plain.optimization = level == OptimizationLevel::kSize ? Optimization::kSize
                                : level == OptimizationLevel::kPerformance
                                    ? Optimization::kPerformance
                                    : Optimization::kNone;
}

void shaderc_compile_options_set_forced_version_profile(OptionsHandle* options, int version,
                                                        Profile profile) {
  if (profile >= Profile::kNone && profile <= Profile::kEs)
    options->forced_version = {version, profile};
}

void shaderc_compile_options_set_include_callbacks(OptionsHandle* options, ResolveInclude resolve,
                                                   ReleaseInclude release, void* user_data) {
  options->includer = {resolve, release, user_data};
}

void shaderc_compile_options_set_suppress_warnings(OptionsHandle* options) {
  options->plain.warnings = Warnings::kHidden;
}

void shaderc_compile_options_set_warnings_as_errors(OptionsHandle* options) {
  if (options->plain.warnings != Warnings::kHidden) options->plain.warnings = Warnings::kAsErrors;
}

void shaderc_compile_options_set_target_env(OptionsHandle* options, TargetApi api,
                                            uint32_t version) {
  options->api = api;
  options->api_version = version;
}

void shaderc_compile_options_set_target_spirv(OptionsHandle* options, uint32_t version) {
  options->spirv_version = version;
}

void shaderc_compile_options_set_limit(OptionsHandle* options, int limit, int value) {
  if (static_cast<size_t>(limit) < kLimitCount) options->limits[limit] = value;
}

void shaderc_compile_options_set_auto_bind_uniforms(OptionsHandle* options, bool is_on) {
  options->plain.auto_map_bindings = is_on;
}

void shaderc_compile_options_set_auto_map_locations(OptionsHandle* options, bool is_on) {
  options->plain.auto_map_locations = is_on;
}

void shaderc_compile_options_set_auto_combined_image_sampler(OptionsHandle* options, bool is_on) {
  options->combines_samplers = is_on;
}

void shaderc_compile_options_set_binding_base(OptionsHandle* options, UniformKind kind,
                                              uint32_t base) {
  for (size_t stage = 0; stage < kStageCount; ++stage) SetBase(*options, stage, kind, base);
}

void shaderc_compile_options_set_binding_base_for_stage(OptionsHandle* options, ShaderKind stage,
                                                        UniformKind kind, uint32_t base) {
  const StageChoice choice = ChoiceOf(stage);
  if (choice.is_forced) SetBase(*options, static_cast<size_t>(*choice.stage), kind, base);
}

void shaderc_compile_options_set_preserve_bindings(OptionsHandle* options, bool is_on) {
  options->plain.preserve_bindings = is_on;
}

void shaderc_compile_options_set_max_id_bound(OptionsHandle* options, uint32_t bound) {
  options->plain.max_id_bound = bound;
}

void shaderc_compile_options_set_vulkan_rules_relaxed(OptionsHandle* options, bool is_on) {
  options->has_relaxed_rules = is_on;
}

void shaderc_compile_options_set_invert_y(OptionsHandle* options, bool is_on) {
  options->plain.invert_y = is_on;
}

void shaderc_compile_options_set_nan_clamp(OptionsHandle* options, bool is_on) {
  options->plain.nan_clamp = is_on;
}

void shaderc_compile_options_set_hlsl_offsets(OptionsHandle* options, bool is_on) {
  options->has_hlsl_offsets = is_on;
}

void shaderc_compile_options_set_hlsl_io_mapping(OptionsHandle*, bool) {}
void shaderc_compile_options_set_hlsl_functionality1(OptionsHandle*, bool) {}
void shaderc_compile_options_set_hlsl_16bit_types(OptionsHandle*, bool) {}
void shaderc_compile_options_set_hlsl_register_set_and_binding(OptionsHandle*, const char*,
                                                               const char*, const char*) {}
void shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(OptionsHandle*, ShaderKind,
                                                                         const char*, const char*,
                                                                         const char*) {}

}  // namespace glslang_ext::shaderc
