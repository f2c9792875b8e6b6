#pragma once

#include <cstddef>
#include <cstdint>

#include "glslang-ext/base/compiler.h"

#ifdef GLSLANG_EXT_BUILDS_SHADERC
#define GLSLANG_EXT_SHADERC_API GLSLANG_EXT_EXPORT
#else
#define GLSLANG_EXT_SHADERC_API
#endif

// The binary interface of libshaderc 2026.3. Its users compile against Google's header, so only the
// functions' names, the numbers and the layouts are fixed. An enumeration may arrive with any
// value.
namespace glslang_ext::shaderc {

enum class Status : int {
  kSuccess = 0,
  kInvalidStage = 1,
  kCompilationError = 2,
  kInternalError = 3,
  kInvalidAssembly = 5,
};

// One number for each stage, one for each stage as a default, which `#pragma shader_stage`
// overrides, and 6 for a stage that only the pragma gives. ChoiceOf has the table.
enum class ShaderKind : int {};

enum class SourceLanguage : int { kGlsl, kHlsl };
enum class Profile : int { kNone, kCore, kCompatibility, kEs };
enum class OptimizationLevel : int { kZero, kSize, kPerformance };
enum class TargetApi : int { kVulkan, kOpenGl, kOpenGlCompatibility };
enum class UniformKind : int {
  kImage,
  kSampler,
  kTexture,
  kBuffer,
  kStorageBuffer,
  kUnorderedAccess
};
enum class IncludeType : int { kRelative, kStandard };

constexpr uint32_t kOpenGl45 = 450;
constexpr uint32_t VulkanVersion(uint32_t minor) { return 1U << 22 | minor << 12; }
constexpr uint32_t SpirvVersion(uint32_t minor) { return 1U << 16 | minor << 8; }

// A failure has an empty name, and its reason as its content.
struct IncludeResult {
  const char* name;
  size_t name_length;
  const char* content;
  size_t content_length;
  void* user_data;
};

using ResolveInclude = IncludeResult* (*)(void* user_data, const char* header, IncludeType type,
                                          const char* includer, size_t depth);
using ReleaseInclude = void (*)(void* user_data, IncludeResult* result);

struct CompilerHandle;
struct OptionsHandle;
struct ResultHandle;

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

GLSLANG_EXT_SHADERC_API CompilerHandle* shaderc_compiler_initialize();
GLSLANG_EXT_SHADERC_API void shaderc_compiler_release(CompilerHandle* compiler);

GLSLANG_EXT_SHADERC_API OptionsHandle* shaderc_compile_options_initialize();
GLSLANG_EXT_SHADERC_API OptionsHandle* shaderc_compile_options_clone(const OptionsHandle* options);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_release(OptionsHandle* options);

GLSLANG_EXT_SHADERC_API void shaderc_compile_options_add_macro_definition(OptionsHandle* options,
                                                                          const char* name,
                                                                          size_t name_length,
                                                                          const char* value,
                                                                          size_t value_length);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_source_language(OptionsHandle* options,
                                                                         SourceLanguage language);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_generate_debug_info(
    OptionsHandle* options);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_optimization_level(
    OptionsHandle* options, OptimizationLevel level);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_forced_version_profile(
    OptionsHandle* options, int version, Profile profile);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_include_callbacks(OptionsHandle* options,
                                                                           ResolveInclude resolve,
                                                                           ReleaseInclude release,
                                                                           void* user_data);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_suppress_warnings(OptionsHandle* options);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_warnings_as_errors(OptionsHandle* options);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_target_env(OptionsHandle* options,
                                                                    TargetApi api,
                                                                    uint32_t version);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_target_spirv(OptionsHandle* options,
                                                                      uint32_t version);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_limit(OptionsHandle* options, int limit,
                                                               int value);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_auto_bind_uniforms(OptionsHandle* options,
                                                                            bool is_on);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_auto_map_locations(OptionsHandle* options,
                                                                            bool is_on);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_auto_combined_image_sampler(
    OptionsHandle* options, bool is_on);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_binding_base(OptionsHandle* options,
                                                                      UniformKind kind,
                                                                      uint32_t base);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_binding_base_for_stage(
    OptionsHandle* options, ShaderKind stage, UniformKind kind, uint32_t base);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_preserve_bindings(OptionsHandle* options,
                                                                           bool is_on);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_max_id_bound(OptionsHandle* options,
                                                                      uint32_t bound);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_vulkan_rules_relaxed(
    OptionsHandle* options, bool is_on);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_invert_y(OptionsHandle* options,
                                                                  bool is_on);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_nan_clamp(OptionsHandle* options,
                                                                   bool is_on);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_hlsl_offsets(OptionsHandle* options,
                                                                      bool is_on);

// These are for HLSL, and do nothing.
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_hlsl_io_mapping(OptionsHandle* options,
                                                                         bool is_on);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_hlsl_functionality1(OptionsHandle* options,
                                                                             bool is_on);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_hlsl_16bit_types(OptionsHandle* options,
                                                                          bool is_on);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_hlsl_register_set_and_binding(
    OptionsHandle* options, const char* name, const char* set, const char* binding);
GLSLANG_EXT_SHADERC_API void shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(
    OptionsHandle* options, ShaderKind stage, const char* name, const char* set,
    const char* binding);

// These four give null only if memory runs out. `options` may be null. GLSL starts in `main`,
// whatever `entry_point` is.
GLSLANG_EXT_SHADERC_API ResultHandle* shaderc_compile_into_spv(const CompilerHandle* compiler,
                                                               const char* text, size_t length,
                                                               ShaderKind kind, const char* name,
                                                               const char* entry_point,
                                                               const OptionsHandle* options);
GLSLANG_EXT_SHADERC_API ResultHandle* shaderc_compile_into_spv_assembly(
    const CompilerHandle* compiler, const char* text, size_t length, ShaderKind kind,
    const char* name, const char* entry_point, const OptionsHandle* options);
GLSLANG_EXT_SHADERC_API ResultHandle* shaderc_compile_into_preprocessed_text(
    const CompilerHandle* compiler, const char* text, size_t length, ShaderKind kind,
    const char* name, const char* entry_point, const OptionsHandle* options);
GLSLANG_EXT_SHADERC_API ResultHandle* shaderc_assemble_into_spv(const CompilerHandle* compiler,
                                                                const char* text, size_t length,
                                                                const OptionsHandle* options);

GLSLANG_EXT_SHADERC_API void shaderc_result_release(ResultHandle* result);
GLSLANG_EXT_SHADERC_API Status shaderc_result_get_compilation_status(const ResultHandle* result);
GLSLANG_EXT_SHADERC_API size_t shaderc_result_get_length(const ResultHandle* result);
GLSLANG_EXT_SHADERC_API const char* shaderc_result_get_bytes(const ResultHandle* result);
GLSLANG_EXT_SHADERC_API size_t shaderc_result_get_num_warnings(const ResultHandle* result);
GLSLANG_EXT_SHADERC_API size_t shaderc_result_get_num_errors(const ResultHandle* result);
GLSLANG_EXT_SHADERC_API const char* shaderc_result_get_error_message(const ResultHandle* result);

GLSLANG_EXT_SHADERC_API void shaderc_get_spv_version(unsigned* version, unsigned* revision);
GLSLANG_EXT_SHADERC_API bool shaderc_parse_version_profile(const char* text, int* version,
                                                           Profile* profile);

}  // extern "C"
// NOLINTEND(readability-identifier-naming)

}  // namespace glslang_ext::shaderc
