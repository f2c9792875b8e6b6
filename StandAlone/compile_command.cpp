#include "StandAlone/compile_command.h"

#include <algorithm>

#include "StandAlone/depfile.h"
#include "StandAlone/dispatch.h"
#include "StandAlone/output_files.h"
#include "StandAlone/output_formats.h"
#include "StandAlone/subcommand.h"
#include "glslang-ext/api/compile.h"
#include "glslang-ext/api/files.h"
#include "glslang-ext/api/module.h"

namespace glslang_ext {
namespace {

// glslang's. ReportFailure and its kin return the first two.
enum ExitStatus : uint8_t { kSuccess = 0, kUsageError = 1, kCompileError = 2, kLinkError = 3 };

// Of the glslang that we stand in for. Build scripts read it, after its generator's version.
constexpr std::string_view kGlslangVersionLine = "Glslang Version: 11:16.6.0\n";

// Faults of a shader or a set of stages as a whole, which glslang finds when it links.
constexpr std::string_view kLinkErrors[] = {"glslang-link",
                                            "missing-main",
                                            "missing-stage-layout",
                                            "recursion",
                                            "undefined-function",
                                            "stage-mismatch",
                                            "input-without-output",
                                            "input-output-mismatch",
                                            "descriptor-type-mismatch"};

ExitStatus StatusOfFailure(const Report& report) {
  const auto is_link_error = [](const std::string& name) {
    return std::find(std::begin(kLinkErrors), std::end(kLinkErrors), name) != std::end(kLinkErrors);
  };
  const std::vector<std::string>& names = report.error_names;
  return std::all_of(names.begin(), names.end(), is_link_error) ? kLinkError : kCompileError;
}

Result<std::vector<Shader>> ReadShaders(const Arguments& arguments) {
  std::vector<Shader> shaders;
  for (const std::string& path :
       arguments.reads_stdin ? std::vector<std::string>{"-"} : arguments.inputs) {
    Result<std::string> text = arguments.files->ReadInput(path);
    if (!text) return text.failure();
    const std::optional<Stage> stage = arguments.stage ? arguments.stage : StageFromFileName(path);
    if (!stage) return Failure{"the name `" + path + "` gives no stage; name one with -S"};
    shaders.push_back({arguments.reads_stdin ? "stdin" : path, std::move(*text), *stage});
  }
  return shaders;
}

int PreprocessAll(const std::vector<Shader>& shaders, const Arguments& arguments) {
  int status = kSuccess;
  for (const Shader& shader : shaders) {
    const Report report = PreprocessToText(shader, arguments.options);
    PrintReport(report, arguments, arguments.is_silent);
    if (PrintOutput(report.text) != kSuccess) return kUsageError;
    if (report.outcome != Outcome::kSuccess) status = kCompileError;
  }
  return status;
}

Result<std::string> RuleFor(const std::string& module, const Report& report,
                            const Arguments& arguments) {
  std::vector<std::string> paths = arguments.inputs;
  paths.insert(paths.end(), report.included_files.begin(), report.included_files.end());
  if (arguments.options.absolute_paths) {
    std::transform(paths.begin(), paths.end(), paths.begin(), AbsolutePath);
  }
  return MakeRule(module, paths);
}

int WriteModules(const ProgramResult& result, const Arguments& arguments) {
  std::vector<Output> outputs;
  std::string rules;
  // Under one -o the latest stage of the pipeline stays, as with glslang.
  for (const StageModule& module : result.modules) {
    if (arguments.disassemble && PrintOutputOrFailure(Disassemble(module.words)) != kSuccess) {
      return kUsageError;
    }
    outputs.push_back(
        {"the module",
         arguments.output ? *arguments.output : std::string(StageSuffix(module.stage)) + ".spv",
         arguments.as_hex ? AsHexadecimal(module.words, arguments.variable_name)
                          : std::string(AsBytes(module.words))});
    if (!arguments.depfile) continue;
    const Result<std::string> rule = RuleFor(outputs.back().path, result, arguments);
    if (!rule) return ReportFailure(rule.failure().message);
    rules += *rule;
  }
  if (arguments.depfile) outputs.push_back({"the depfile", *arguments.depfile, std::move(rules)});
  return WriteOutputs(outputs, *arguments.files);
}

// Writes nothing unless every shader compiles.
int CompileAll(const std::vector<Shader>& shaders, const Arguments& arguments) {
  const bool makes_modules = arguments.options.client != Client::kNone;
  const ProgramResult result = CompileProgram(shaders, arguments.options);
  if (makes_modules && !arguments.is_quiet && !arguments.is_silent &&
      arguments.options.diagnostics_format != DiagnosticsFormat::kJson) {
    for (const Shader& shader : shaders) PrintMessage(shader.name + '\n');
  }
  PrintReport(result, arguments, arguments.is_silent);
  if (PrintOutput(result.text) != kSuccess) return kUsageError;
  if (result.outcome != Outcome::kSuccess) {
    if (makes_modules) PrintOutput("SPIR-V is not generated for failed compile or link\n");
    return StatusOfFailure(result);
  }
  return makes_modules ? WriteModules(result, arguments) : kSuccess;
}

}  // namespace

int RunCompile(const Arguments& arguments) {
  using enum Arguments::Action;
  if (!arguments.error.empty()) return ReportFailure(arguments.error + " (see --help)");
  switch (arguments.action) {
    case kShowHelp: return PrintOutput(Usage());
    case kShowVersion:
      return PrintOutput("glslang-ext " + std::string(Version()) + '\n' +
                         std::string(kGlslangVersionLine));
    case kShowBareVersion: return PrintOutput(std::string(Version()) + '\n');
    case kShowLimits: return PrintOutputOrFailure(DefaultLimits());
    case kPreprocess:
    case kCompile: break;
  }
  const Result<std::vector<Shader>> shaders = ReadShaders(arguments);
  if (!shaders) return ReportFailure(shaders.failure().message);
  return arguments.action == kPreprocess ? PreprocessAll(*shaders, arguments)
                                         : CompileAll(*shaders, arguments);
}

int RunCommand(std::span<const char* const> words) {
  if (const SubcommandMain subcommand = FindSubcommand(words)) return subcommand(words.subspan(1));
  return RunCompile(ParseArguments(words));
}

}  // namespace glslang_ext
