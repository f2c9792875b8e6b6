#include "gtests/differential/compilers.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

#include <memory>

#include "Driver/validate.h"
#include "glslang-ext/api/module.h"
#include "gtests/differential/text.h"
#include "gtests/support/modules.h"
#include "gtests/support/validation_layer.h"

namespace glslang_ext::test {
namespace {

// In the order of Stage.
constexpr glslang_stage_t kGlslangStages[] = {
    GLSLANG_STAGE_VERTEX,    GLSLANG_STAGE_TESSCONTROL, GLSLANG_STAGE_TESSEVALUATION,
    GLSLANG_STAGE_GEOMETRY,  GLSLANG_STAGE_FRAGMENT,    GLSLANG_STAGE_COMPUTE,
    GLSLANG_STAGE_TASK,      GLSLANG_STAGE_MESH,        GLSLANG_STAGE_RAYGEN,
    GLSLANG_STAGE_INTERSECT, GLSLANG_STAGE_ANYHIT,      GLSLANG_STAGE_CLOSESTHIT,
    GLSLANG_STAGE_MISS,      GLSLANG_STAGE_CALLABLE};

Judgement Refusal(std::string_view log, std::string_view error_marker) {
  for (const std::string& line : Split(log, '\n')) {
    if (Contains(line, error_marker)) return {Verdict::kRefused, line};
  }
  return {Verdict::kRefused, "no message"};
}

Judgement Validated(std::vector<uint32_t> module, const TestShader& shader) {
  const bool is_scalar = AsksForScalarLayout(shader.text);
  const Validation validation = Validate(module, {.target_env = TargetEnvName(shader.target),
                                                  .scalar_block_layout = is_scalar,
                                                  .workgroup_scalar_block_layout = is_scalar});
  if (validation.is_valid()) return {Verdict::kAccepted, "", std::move(module)};
  return {Verdict::kInvalidModule, Split(validation.errors.front(), '\n').front()};
}

glslang_input_t InputFor(const TestShader& shader) {
  return {.language = GLSLANG_SOURCE_GLSL,
          .stage = kGlslangStages[static_cast<int>(shader.stage)],
          .client = GLSLANG_CLIENT_VULKAN,
          .client_version = static_cast<glslang_target_client_version_t>(
              GLSLANG_TARGET_VULKAN_1_0 | shader.target.vulkan_minor << 12),
          .target_language = GLSLANG_TARGET_SPV,
          .target_language_version = static_cast<glslang_target_language_version_t>(
              GLSLANG_TARGET_SPV_1_0 | shader.target.spirv_minor << 8),
          .code = shader.text.c_str(),
          .default_version = 100,
          .default_profile = GLSLANG_NO_PROFILE,
          .messages = static_cast<glslang_messages_t>(GLSLANG_MSG_SPV_RULES_BIT |
                                                      GLSLANG_MSG_VULKAN_RULES_BIT),
          .resource = glslang_default_resource()};
}

}  // namespace

Judgement CompileNatively(const TestShader& shader) {
  CompileOptions options{.target = shader.target, .front_end = FrontEnd::kNative};
  options.legacy_heap_blocks = IsUnderLayer();
  options.optimization = shader.optimization;
  options.debug = shader.debug;
  CompileResult result = Compile({"shader", shader.text, shader.stage}, options);
  if (result.outcome == Outcome::kSuccess) return Validated(std::move(result.module), shader);
  Judgement refusal = Refusal(result.diagnostics, "error: ");
  if (result.outcome == Outcome::kUnsupported) {
    refusal.verdict = Verdict::kUnsupported;
  } else if (result.error_names.front() == "invalid-module") {
    refusal.verdict = Verdict::kInvalidModule;
  } else if (result.error_names.front() == "internal-error" ||
             result.error_names.front() == "optimizer-failed") {
    refusal.verdict = Verdict::kCrashed;
  }
  return refusal;
}

Judgement CompileWithGlslang(const TestShader& shader) {
  [[maybe_unused]] static const int started = glslang_initialize_process();
  const glslang_input_t input = InputFor(shader);
  const std::unique_ptr<glslang_shader_t, void (*)(glslang_shader_t*)> unit(
      glslang_shader_create(&input), glslang_shader_delete);
  // glslangValidator parses the text as it is, with no separate pass of the preprocessor.
  glslang_shader_set_preprocessed_code(unit.get(), input.code);
  if (glslang_shader_parse(unit.get(), &input) == 0) {
    return Refusal(glslang_shader_get_info_log(unit.get()), "ERROR: ");
  }
  const std::unique_ptr<glslang_program_t, void (*)(glslang_program_t*)> program(
      glslang_program_create(), glslang_program_delete);
  glslang_program_add_shader(program.get(), unit.get());
  if (glslang_program_link(program.get(), input.messages) == 0 ||
      glslang_program_map_io(program.get()) == 0) {
    return Refusal(glslang_program_get_info_log(program.get()), "ERROR: ");
  }
  glslang_spv_options_t options{.disable_optimizer = true};
  glslang_program_SPIRV_generate_with_options(program.get(), input.stage, &options);
  const uint32_t* words = glslang_program_SPIRV_get_ptr(program.get());
  return Validated({words, words + glslang_program_SPIRV_get_size(program.get())}, shader);
}

}  // namespace glslang_ext::test
