#include "StandAlone/compile_command.h"

#include <algorithm>
#include <cstdio>

#include "StandAlone/output_formats.h"
#include "StandAlone/subcommand.h"
#include "glslang-ext/api/compile.h"
#include "glslang-ext/api/files.h"
#include "glslang-ext/api/module.h"

namespace glslang_ext {
namespace {

// glslang's. ReportFailure and its kin return the first two.
enum ExitStatus : uint8_t { kSuccess = 0, kUsageError = 1, kCompileError = 2, kLinkError = 3 };

// Faults of a shader as a whole, which glslang finds when it links.
constexpr std::string_view kLinkErrors[] = {"glslang-link", "missing-main", "missing-stage-layout",
                                            "recursion", "undefined-function"};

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
    Result<std::string> text = ReadInput(path);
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

int WriteModule(std::span<const uint32_t> words, const std::string& path,
                const Arguments& arguments) {
  if (arguments.disassemble) {
    const Result<std::string> text = Disassemble(words);
    if (!text) return ReportFailure(text.failure().message);
    if (PrintOutput(*text) != kSuccess) return kUsageError;
  }
  if (!arguments.as_hex) return WriteOutput(path, AsBytes(words));
  return WriteOutput(path, AsHexadecimal(words, arguments.variable_name));
}

std::vector<std::string> ForDepfile(std::vector<std::string> paths, const Arguments& arguments) {
  if (arguments.options.absolute_paths) {
    std::transform(paths.begin(), paths.end(), paths.begin(), AbsolutePath);
  }
  return paths;
}

// Writes nothing unless every shader compiles.
int CompileAll(const std::vector<Shader>& shaders, const Arguments& arguments) {
  const bool makes_modules = arguments.options.client != Client::kNone;
  // Before anything is printed, since the static program may start over in it.
  const ProgramResult result = CompileProgram(shaders, arguments.options);
  if (makes_modules && !arguments.is_quiet && !arguments.is_silent &&
      arguments.options.diagnostics_format != DiagnosticsFormat::kJson) {
    for (const Shader& shader : shaders) std::fprintf(stderr, "%s\n", shader.name.c_str());
  }
  PrintReport(result, arguments, arguments.is_silent);
  if (PrintOutput(result.text) != kSuccess) return kUsageError;
  if (result.outcome != Outcome::kSuccess) {
    if (makes_modules) PrintOutput("SPIR-V is not generated for failed compile or link\n");
    return StatusOfFailure(result);
  }

  // Under one -o the latest stage of the pipeline stays, as with glslang.
  std::string rules;
  for (const StageModule& module : result.modules) {
    const std::string path =
        arguments.output.value_or(std::string(StageSuffix(module.stage)) + ".spv");
    if (WriteModule(module.words, path, arguments) != kSuccess) return kUsageError;
    rules += MakeRule(EscapeForMake(path), ForDepfile(arguments.inputs, arguments),
                      ForDepfile(result.included_files, arguments));
  }
  return arguments.depfile && makes_modules ? WriteOutput(*arguments.depfile, rules) : kSuccess;
}

}  // namespace

int RunCompile(const Arguments& arguments) {
  using enum Arguments::Action;
  if (!arguments.error.empty()) return ReportFailure(arguments.error + " (see --help)");
  switch (arguments.action) {
    case kShowHelp: return PrintOutput(Usage());
    case kShowVersion: return PrintOutput("glslang-ext " + std::string(Version()) + '\n');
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

}  // namespace glslang_ext
