#include "gtests/support/front_end.h"

#include "glslang-ext/base/render.h"

namespace glslang_ext::test {

FrontEndResult Translate(std::string source, const LanguageOptions& parse_options,
                         spirv::EmitOptions emit_options) {
  Context context;
  FrontEndResult result;
  const TokenStream tokens =
      Preprocess("shader", std::move(source),
                 {.stage = parse_options.stage, .target = parse_options.target}, context);
  if (!context.diagnostics.has_errors()) {
    emit_options.sources = &context.sources;
    if (const std::optional<Program> program = Parse(tokens, parse_options, context))
      result.module = spirv::EmitModule(*program, emit_options, context.diagnostics);
  }
  result.text = Render(context.diagnostics, context.sources, "shader");
  for (const DiagnosticEntry& diagnostic : context.diagnostics.all()) {
    if (diagnostic.severity == Severity::kNote) continue;
    const SourceFile* file = context.sources.FileAt(diagnostic.span.begin);
    result.findings.push_back(
        {std::string(diagnostic.name), file != nullptr ? file->LineAt(diagnostic.span.begin) : 0});
  }
  return result;
}

}  // namespace glslang_ext::test
