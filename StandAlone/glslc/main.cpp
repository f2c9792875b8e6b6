#include <algorithm>
#include <cstdlib>

#include "Driver/platform/entry.h"
#include "Driver/platform/process.h"
#include "Driver/stage_pragma.h"
#include "Driver/tools/isolated_tools.h"
#include "Driver/tools/worker.h"
#include "StandAlone/depfile.h"
#include "StandAlone/glslc/arguments.h"
#include "StandAlone/output_files.h"
#include "StandAlone/output_formats.h"
#include "StandAlone/response_files.h"
#include "StandAlone/subcommand.h"
#include "glslang-ext/api/files.h"
#include "glslang-ext/api/module.h"

namespace glslang_ext::glslc {
namespace {

using enum GlslcArguments::Action;
using Outputs = std::vector<Output>;

Result<Stage> ChooseStage(const Input& input, const Shader& shader,
                          const GlslcArguments& arguments) {
  if (input.stage) return *input.stage;
  const std::optional<Stage> by_name = StageFromFileName(input.path);
  if (by_name && shader.text.find("shader_stage") == std::string::npos) return *by_name;
  const Result<std::optional<Stage>> by_pragma =
      StageFromPragmas(PreprocessToText(shader, arguments.options).text, PragmaRules::kLenient);
  if (!by_pragma) return Failure{shader.name + ": " + by_pragma.failure().message};
  if (*by_pragma || by_name) return *by_pragma ? **by_pragma : *by_name;
  if (arguments.action >= kPreprocess) return shader.stage;
  // An error in a directive hides the pragmas too.
  PrintReport(PreprocessToText(shader, arguments.options), arguments);
  return Failure{"the name `" + input.path +
                 "` gives no stage; name one with -fshader-stage or `#pragma shader_stage`"};
}

// In the current folder: "a.frag" gives "a.frag.spv", and "a.glsl" gives "a.spv".
std::string NameAfter(std::string path, std::string_view suffix) {
  path.erase(0, path.rfind('/') + 1);
  const size_t dot = path.rfind('.');
  if (dot != std::string::npos && !StageFromSuffix(path.substr(dot + 1))) path.erase(dot);
  return path.append(suffix);
}

std::string OutputPath(const Input& input, const GlslcArguments& arguments) {
  if (arguments.output) return *arguments.output;
  if (arguments.action >= kPreprocess) return "-";
  if (arguments.action == kLink) return "a.spv";
  return NameAfter(input.path, arguments.action == kDisassemble ? ".spvasm" : ".spv");
}

Result<std::string> Encode(std::span<const uint32_t> words, const GlslcArguments& arguments) {
  if (arguments.action == kDisassemble) return Disassemble(words);
  if (arguments.format == GlslcArguments::Format::kBinary) return std::string(AsBytes(words));
  const std::string numbers = AsNumbers(words, 4, "");
  return arguments.format == GlslcArguments::Format::kNumbers ? numbers + '\n'
                                                              : '{' + numbers + "}\n";
}

int AddModule(std::span<const uint32_t> words, const Input& input, const GlslcArguments& arguments,
              Outputs& outputs) {
  Result<std::string> bytes = Encode(words, arguments);
  if (!bytes) return ReportFailure(bytes.failure().message);
  outputs.push_back({"the module", OutputPath(input, arguments), std::move(*bytes), input.path});
  return EXIT_SUCCESS;
}

Result<Output> RuleFor(const Report& report, const Input& input, const GlslcArguments& arguments) {
  const bool is_all = arguments.action == kListDependencies;
  std::string made = NameAfter(input.path, arguments.action == kDisassemble ? ".spvasm" : ".spv");
  if (arguments.output && !is_all) made = *arguments.output;
  std::vector<std::string> paths = report.included_files;
  paths.insert(paths.begin(), input.path);
  Result<std::string> rule = arguments.depfile_target
                                 ? MakeRuleForWrittenTarget(*arguments.depfile_target, paths)
                                 : MakeRule(made, paths);
  if (!rule) return rule.failure();
  return Output{"the depfile",
                arguments.depfile.value_or(is_all ? OutputPath(input, arguments) : made + ".d"),
                std::move(*rule), input.path};
}

int Translate(const Shader& shader, const Input& input, const GlslcArguments& arguments,
              Outputs& outputs) {
  const CompileResult result = arguments.action >= kPreprocess
                                   ? CompileResult{PreprocessToText(shader, arguments.options)}
                                   : Compile(shader, arguments.options);
  PrintReport(result, arguments);
  if (result.outcome != Outcome::kSuccess) return EXIT_FAILURE;
  std::optional<Output> depfile;
  if (arguments.action == kListDependencies || arguments.writes_depfile) {
    Result<Output> rule = RuleFor(result, input, arguments);
    if (!rule) return ReportFailure(rule.failure().message);
    depfile = std::move(*rule);
  }
  if (arguments.action == kPreprocess) {
    outputs.push_back(
        {"the preprocessed text", OutputPath(input, arguments), result.text, input.path});
  } else if (arguments.action != kListDependencies &&
             AddModule(result.module, input, arguments, outputs) != EXIT_SUCCESS) {
    return EXIT_FAILURE;
  }
  if (depfile) outputs.push_back(std::move(*depfile));
  return EXIT_SUCCESS;
}

int AssembleInput(const std::string& text, const Input& input, const GlslcArguments& arguments,
                  Outputs& outputs) {
  if (arguments.action >= kDisassemble) return EXIT_SUCCESS;
  const Result<std::vector<uint32_t>> words =
      Assemble(text, TargetEnvName(arguments.options.target));
  if (!words) return ReportFailure(input.path + ": " + words.failure().message);
  return AddModule(*words, input, arguments, outputs);
}

int Process(const Input& input, const GlslcArguments& arguments, Outputs& outputs) {
  Result<std::string> text = arguments.files->ReadInput(input.path);
  if (!text) return ReportFailure(text.failure().message);
  if (input.path.ends_with(".spvasm")) return AssembleInput(*text, input, arguments, outputs);
  Shader shader{input.path == "-" ? "<stdin>" : input.path, std::move(*text)};
  const Result<Stage> stage = ChooseStage(input, shader, arguments);
  if (!stage) return ReportFailure(stage.failure().message);
  shader.stage = *stage;
  return Translate(shader, input, arguments, outputs);
}

int Run(std::span<const char* const> words) {
  const GlslcArguments arguments = ParseArguments(words);
  if (!arguments.error.empty()) return ReportFailure(arguments.error + " (see glslc-ext --help)");
  if (arguments.action == kShowHelp) return PrintOutput(Usage());
  if (arguments.action == kShowLimits) return PrintOutputOrFailure(DefaultLimits());
  if (arguments.action == kShowVersion) {
    return PrintOutput("glslc-ext " + std::string(Version()) + '\n');
  }
  int status = EXIT_SUCCESS;
  // Written last, since a later shader may read what an earlier one would replace.
  Outputs outputs;
  for (const Input& input : arguments.inputs) status |= Process(input, arguments, outputs);
  return status | WriteOutputs(outputs, *arguments.files);
}

}  // namespace
}  // namespace glslang_ext::glslc

glslang_ext::Tools& glslang_ext::ToolsOfProgram() {
  static IsolatedTools tools(platform::ProgramPath());
  return tools;
}

int glslang_ext::Main(std::span<const char* const> words) {
  return AsksForWorker(words) ? RunWorker() : WithResponseFiles(words, glslc::Run);
}
