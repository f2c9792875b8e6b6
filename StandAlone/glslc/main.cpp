#include <algorithm>
#include <cstdlib>

#include "StandAlone/glslc/arguments.h"
#include "StandAlone/output_formats.h"
#include "StandAlone/subcommand.h"
#include "glslang-ext/api/files.h"
#include "glslang-ext/api/module.h"

namespace glslang_ext::glslc {
namespace {

using enum Arguments::Action;

// Only the preprocessor can tell which pragmas count, so it runs once before the stage is known.
Result<std::optional<Stage>> StageFromPragma(const Shader& shader, const CompileOptions& options) {
  constexpr std::string_view kPragma = "\n#pragmashader_stage(";
  std::string text = '\n' + PreprocessToText(shader, options).text;
  std::erase(text, ' ');
  std::optional<Stage> stage;
  for (size_t at = text.find(kPragma); at != std::string::npos; at = text.find(kPragma, at)) {
    at += kPragma.size();
    const std::string name = text.substr(at, text.find_first_of(")\n", at) - at);
    const std::optional<Stage> named = StageFromName(name);
    if (!named || (stage && stage != named)) {
      return Failure{shader.name + ": `#pragma shader_stage(" + name + ")` " +
                     (named ? "contradicts an earlier one" : "names no stage")};
    }
    stage = named;
  }
  return stage;
}

Result<Stage> ChooseStage(const Input& input, const Shader& shader, const Arguments& arguments) {
  if (input.stage) return *input.stage;
  const std::optional<Stage> by_name = StageFromFileName(input.path);
  if (by_name && shader.text.find("shader_stage") == std::string::npos) return *by_name;
  const Result<std::optional<Stage>> by_pragma = StageFromPragma(shader, arguments.options);
  if (!by_pragma) return by_pragma.failure();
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

std::string OutputPath(const Input& input, const Arguments& arguments) {
  if (arguments.output) return *arguments.output;
  if (arguments.action >= kPreprocess) return "-";
  if (arguments.action == kLink) return "a.spv";
  return NameAfter(input.path, arguments.action == kDisassemble ? ".spvasm" : ".spv");
}

Result<std::string> Encode(std::span<const uint32_t> words, const Arguments& arguments) {
  if (arguments.action == kDisassemble) return Disassemble(words);
  if (arguments.format == Arguments::Format::kBinary) return std::string(AsBytes(words));
  const std::string numbers = AsNumbers(words, 4, "");
  return arguments.format == Arguments::Format::kNumbers ? numbers + '\n' : '{' + numbers + "}\n";
}

int WriteModule(std::span<const uint32_t> words, const Input& input, const Arguments& arguments) {
  const Result<std::string> bytes = Encode(words, arguments);
  if (!bytes) return ReportFailure(bytes.failure().message);
  return WriteOutput(OutputPath(input, arguments), *bytes);
}

int WriteRule(const Report& report, const Input& input, const Arguments& arguments) {
  const bool is_all = arguments.action == kListDependencies;
  std::string made = NameAfter(input.path, arguments.action == kDisassemble ? ".spvasm" : ".spv");
  if (arguments.output && !is_all) made = *arguments.output;
  const std::string rule = MakeRule(arguments.depfile_target.value_or(EscapeForMake(made)),
                                    {&input.path, 1}, report.included_files);
  return WriteOutput(
      arguments.depfile.value_or(is_all ? OutputPath(input, arguments) : made + ".d"), rule);
}

int Translate(const Shader& shader, const Input& input, const Arguments& arguments) {
  const CompileResult result = arguments.action >= kPreprocess
                                   ? CompileResult{PreprocessToText(shader, arguments.options)}
                                   : Compile(shader, arguments.options);
  PrintReport(result, arguments);
  if (result.outcome != Outcome::kSuccess) return EXIT_FAILURE;
  if (arguments.action == kListDependencies) return WriteRule(result, input, arguments);
  const int status = arguments.action == kPreprocess
                         ? WriteOutput(OutputPath(input, arguments), result.text)
                         : WriteModule(result.module, input, arguments);
  if (status != EXIT_SUCCESS || !arguments.writes_depfile) return status;
  return WriteRule(result, input, arguments);
}

int AssembleInput(const std::string& text, const Input& input, const Arguments& arguments) {
  if (arguments.action >= kDisassemble) return EXIT_SUCCESS;
  const Result<std::vector<uint32_t>> words =
      Assemble(text, TargetEnvName(arguments.options.target));
  if (!words) return ReportFailure(input.path + ": " + words.failure().message);
  return WriteModule(*words, input, arguments);
}

int Process(const Input& input, const Arguments& arguments) {
  Result<std::string> text = ReadInput(input.path);
  if (!text) return ReportFailure(text.failure().message);
  if (input.path.ends_with(".spvasm")) return AssembleInput(*text, input, arguments);
  Shader shader{input.path == "-" ? "<stdin>" : input.path, std::move(*text)};
  const Result<Stage> stage = ChooseStage(input, shader, arguments);
  if (!stage) return ReportFailure(stage.failure().message);
  shader.stage = *stage;
  return Translate(shader, input, arguments);
}

int Run(std::span<const char* const> words) {
  const Arguments arguments = ParseArguments(words);
  if (!arguments.error.empty()) return ReportFailure(arguments.error + " (see glslc-ext --help)");
  if (arguments.action == kShowHelp) return PrintOutput(Usage());
  if (arguments.action == kShowLimits) return PrintOutputOrFailure(DefaultLimits());
  if (arguments.action == kShowVersion) {
    return PrintOutput("glslc-ext " + std::string(Version()) + '\n');
  }
  int status = EXIT_SUCCESS;
  for (const Input& input : arguments.inputs) status |= Process(input, arguments);
  return status;
}

}  // namespace
}  // namespace glslang_ext::glslc

int main(int argc, char** argv) { return glslang_ext::glslc::Run({argv + 1, argv + argc}); }
