#include "Driver/compile.h"

#include "Driver/spirv_tools.h"
#include "Driver/validate.h"
#include "SPIRV/emit/emit.h"
#include "glslang-ext/base/context.h"
#include "glslang-ext/base/render.h"
#include "glslang-ext/parser/parse.h"
#include "glslang-ext/preprocessor/preprocessor.h"
#include "glslang-ext/preprocessor/print.h"

namespace glslang_ext {
namespace {

PreprocessOptions OptionsForPreprocessor(Stage stage, const CompileOptions& options) {
  return {.stage = stage,
          .target = options.target,
          .version = options.version,
          .preamble = options.preamble,
          .include = options.include};
}

void Summarize(const Context& context, std::string_view shader_name, Report& report) {
  const Diagnostics& diagnostics = context.diagnostics;
  report.diagnostics = Render(diagnostics, context.sources, shader_name);
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    if (diagnostic.severity == Severity::kError) report.error_names.emplace_back(diagnostic.name);
  }
  // Errors after an unsupported feature may be its consequences; one before it is the shader's.
  if (report.error_names.empty()) {
    report.outcome = Outcome::kSuccess;
  } else if (report.error_names.front() == "unsupported") {
    report.outcome = Outcome::kUnsupported;
    report.unsupported_feature = diagnostics.unsupported_feature();
  }
}

// What the shader's extensions take for granted of the device.
ValidateOptions OptionsForValidator(const Program& program) {
  const bool is_scalar_packed = program.extensions.HasAny(
      {Extension::kScalarBlockLayout, Extension::kStructuredDescriptorHeap});
  return {.target_env = TargetEnvName(program.target),
          .scalar_block_layout = is_scalar_packed,
          .workgroup_scalar_block_layout = is_scalar_packed};
}

// Sets the result's module and target, or reports why it cannot.
void Translate(const TokenStream& tokens, Stage stage, const CompileOptions& options,
               Context& context, CompileResult& result) {
  const std::optional<Program> program =
      Parse(tokens, {stage, options.target, options.auto_map_bindings, options.auto_map_locations},
            context);
  if (!program) return;
  result.target = program->target;
  result.module = spirv::EmitModule(*program, {options.entry_point, options.legacy_heap_blocks,
                                               options.unified_heap_stride, options.heap_stride});
  const Validation validation = options.validate
                                    ? Validate(result.module, OptionsForValidator(*program))
                                    : CheckHeapRules(result.module);
  for (const std::string& error : validation.errors) {
    context.diagnostics.Error({}, "invalid-module", "the module does not validate: {}", error);
  }
}

}  // namespace

CompileResult Compile(Shader shader, const CompileOptions& options) {
  Context context;
  CompileResult result;
  result.target = options.target;
  const TokenStream tokens = Preprocess(shader.name, std::move(shader.text),
                                        OptionsForPreprocessor(shader.stage, options), context);
  if (!context.diagnostics.has_errors()) Translate(tokens, shader.stage, options, context, result);
  Summarize(context, shader.name, result);
  if (result.outcome != Outcome::kSuccess) result.module.clear();
  return result;
}

PreprocessResult PreprocessToText(Shader shader, const CompileOptions& options, bool is_vulkan) {
  PreprocessOptions for_text = OptionsForPreprocessor(shader.stage, options);
  for_text.is_vulkan = is_vulkan;
  for_text.for_printing = true;
  Context context;
  const TokenStream tokens = Preprocess(shader.name, std::move(shader.text), for_text, context);
  PreprocessResult result;
  Summarize(context, shader.name, result);
  if (result.outcome == Outcome::kSuccess) result.text = PrintTokens(tokens, context.sources);
  return result;
}

}  // namespace glslang_ext
