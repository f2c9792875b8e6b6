#include "Driver/shaderc/compilation.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "Driver/stage_pragma.h"
#include "Driver/tools/tools.h"
#include "Driver/translation.h"
#include "glslang-ext/base/render.h"

namespace glslang_ext::shaderc {
namespace {

// Callers parse libshaderc's `FILE:LINE: error: MESSAGE`, which has no column and no source line.
void Shorten(Diagnostic& diagnostic) {
  if (diagnostic.range) diagnostic.range->column = 0;
  diagnostic.excerpt.reset();
  for (Diagnostic& note : diagnostic.notes) Shorten(note);
}

// The status is a success unless there is an error.
ResultHandle ResultOf(std::vector<Diagnostic> diagnostics) {
  ResultHandle result;
  for (Diagnostic& diagnostic : diagnostics) {
    Shorten(diagnostic);
    if (diagnostic.severity == Severity::kWarning) ++result.warning_count;
    if (diagnostic.severity != Severity::kError) continue;
    ++result.error_count;
    const bool is_our_fault =
        diagnostic.name == "internal-error" || diagnostic.name == "no-glslang";
    result.status =
        std::max(result.status, is_our_fault ? Status::kInternalError : Status::kCompilationError);
  }
  result.messages = Render(diagnostics, /*has_color=*/false);
  return result;
}

class Compilation {
 public:
  Compilation(Shader shader, const OptionsHandle& given, CompileOptions options)
      : shader_(std::move(shader)),
        given_(given),
        includes_(given.includer),
        options_(std::move(options)) {
    options_.include = std::bind_front(&IncludeSession::Find, &includes_);
  }

  // As in libshaderc, this gives no warnings, and takes any shader for a vertex shader.
  ResultHandle Preprocess() {
    CompileOptions options = options_;
    options.warnings = Warnings::kHidden;
    Report report = Run(PreprocessToText, std::move(options));
    ResultHandle result = ResultOf(std::move(report.diagnostic_list));
    result.text = std::move(report.text);
    return result;
  }

  ResultHandle MakeModule(StageChoice choice) {
    if (!choice.is_forced) {
      ResultHandle preprocessed = Preprocess();
      if (preprocessed.status != Status::kSuccess) return preprocessed;
      const Result<std::optional<Stage>> named =
          StageFromPragmas(preprocessed.text, PragmaRules::kStrict);
      if (!named) {
        ResultHandle refusal =
            Refuse(Status::kCompilationError, shader_.name, named.failure().message);
        refusal.error_count = 0;  // libshaderc does not count it.
        return refusal;
      }
      if (*named) choice.stage = *named;
      if (!choice.stage) return {.status = Status::kInvalidStage};
    }
    shader_.stage = *choice.stage;
    CompileResult compiled = Run(Compile, options_);
    WarnOfForcedVersion(compiled.diagnostic_list);
    ResultHandle result = ResultOf(std::move(compiled.diagnostic_list));
    if (result.status == Status::kSuccess) result.words = std::move(compiled.module);
    return result;
  }

 private:
  // This falls back by itself, since the includes must be rewound between the front ends.
  template <typename Made>
  Made Run(Made (*work)(const Shader&, const CompileOptions&), CompileOptions options) {
    includes_.Rewind();
    options.front_end = FrontEnd::kNative;
    Made made = work(shader_, options);
    const std::string lacking = made.unsupported_feature;
    if (!lacking.empty()) {
      includes_.Rewind();
      options.front_end = FrontEnd::kGlslang;
      options.glslang_flags.push_back({"-C"});  // Not only the first error.
      Shader shader = shader_;
      if (given_.forced_version) shader.text = WithProfileOf(*given_.forced_version, shader.text);
      made = work(shader, options);
    }
    Explain(made.diagnostic_list, lacking);
    return made;
  }

  void Explain(std::vector<Diagnostic>& diagnostics, const std::string& lacking) const {
    const auto error = std::find_if(diagnostics.begin(), diagnostics.end(),
                                    [](const auto& it) { return it.severity == Severity::kError; });
    if (error == diagnostics.end()) return;
    const auto add_note = [&](std::string message) {
      error->notes.push_back({Severity::kNote, "", std::move(message), shader_.name});
    };
    if (!includes_.failure().empty() && error->name == "include-not-found") {
      error->message += ": " + includes_.failure();
    } else if (!includes_.failure().empty()) {
      add_note("an `#include` failed: " + includes_.failure());
    }
    if (!lacking.empty()) add_note(WhyGlslangRan(lacking));
  }

  void WarnOfForcedVersion(std::vector<Diagnostic>& diagnostics) const {
    if (!given_.forced_version || options_.warnings == Warnings::kHidden) return;
    const std::optional<VersionProfile> declared = DeclaredVersion(shader_.text);
    if (!declared || declared == given_.forced_version) return;
    const bool is_error = options_.warnings == Warnings::kAsErrors;
    diagnostics.insert(diagnostics.begin(),
                       {is_error ? Severity::kError : Severity::kWarning, "",
                        "the options force `#version " + ToString(*given_.forced_version) +
                            "` in the place of `#version " + ToString(*declared) + '`',
                        shader_.name});
  }

  Shader shader_;
  const OptionsHandle& given_;
  IncludeSession includes_;
  CompileOptions options_;
};

}  // namespace

ResultHandle Produce(Deliverable wanted, Shader shader, ShaderKind kind,
                     const OptionsHandle& given) {
  const std::string name = shader.name;
  if (given.has_lost_a_macro) {
    return Refuse(Status::kInternalError, name, "memory ran out while a macro was defined");
  }
  Result<CompileOptions> options = ToCompileOptions(given);
  if (!options) return Refuse(Status::kCompilationError, name, options.failure().message);

  Compilation compilation(std::move(shader), given, std::move(*options));
  if (wanted == Deliverable::kPreprocessedText) return compilation.Preprocess();
  ResultHandle result = compilation.MakeModule(ChoiceOf(kind));
  if (wanted == Deliverable::kWords || result.status != Status::kSuccess) return result;
  Result<std::string> text = Disassemble(std::exchange(result.words, {}));
  if (!text) return Refuse(Status::kInternalError, name, text.failure().message);
  result.text = std::move(*text);
  return result;
}

// Whatever its options say, libshaderc marks the module as SPIR-V 1.0, and numbers its ids anew.
ResultHandle AssembleText(std::string_view text) {
  if (const Result<std::string> version = SpirvToolsVersion(); !version) {
    return Refuse(Status::kInternalError, "", version.failure().message);
  }
  Result<std::vector<uint32_t>> words =
      ToolsOfProgram().Assemble(std::string(text), "vulkan1.0", /*keeps_numeric_ids=*/false);
  if (!words) return Refuse(Status::kInvalidAssembly, "", words.failure().message);
  return {.words = std::move(*words)};
}

ResultHandle Refuse(Status status, std::string file, std::string message) {
  ResultHandle result = ResultOf({{Severity::kError, "", std::move(message), std::move(file)}});
  result.status = status;
  return result;
}

}  // namespace glslang_ext::shaderc
