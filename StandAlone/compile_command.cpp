#include "StandAlone/compile_command.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "Driver/compile.h"
#include "Driver/files.h"
#include "Driver/spirv_tools.h"
#include "Driver/stage_names.h"
#include "StandAlone/arguments.h"

namespace glslang_ext {
namespace {

// glslang's.
enum ExitStatus : uint8_t { kSuccess = 0, kUsageError = 1, kCompileError = 2, kLinkError = 3 };

// Faults of a shader as a whole, which glslang finds when it links.
constexpr std::string_view kLinkErrors[] = {"missing-main", "missing-stage-layout", "recursion",
                                            "undefined-function"};

void Print(std::FILE* stream, std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stream);
}

ExitStatus Fail(const std::string& message) {
  Print(stderr, "glslang-ext: error: " + message + '\n');
  return kUsageError;
}

ExitStatus FailOnFile(const std::string& verb, const std::string& path) {
  const char* reason = std::strerror(errno);
  return Fail("cannot " + verb + " `" + path + "`: " + reason);
}

ExitStatus StatusOf(const Report& report) {
  if (report.outcome == Outcome::kSuccess) return kSuccess;
  const auto is_link_error = [](const std::string& name) {
    return std::find(std::begin(kLinkErrors), std::end(kLinkErrors), name) != std::end(kLinkErrors);
  };
  const std::vector<std::string>& names = report.error_names;
  return std::all_of(names.begin(), names.end(), is_link_error) ? kLinkError : kCompileError;
}

ExitStatus ReadShaders(const Arguments& arguments, std::vector<Shader>& shaders) {
  for (const std::string& path : arguments.inputs) {
    std::optional<IncludedFile> file = ReadSourceFile(path);
    if (!file) return FailOnFile("read", path);
    const std::optional<Stage> stage = arguments.stage ? arguments.stage : StageFromFileName(path);
    if (!stage) return Fail("the name `" + path + "` gives no stage; name one with -S");
    shaders.push_back({path, std::move(file->text), *stage});
  }
  return kSuccess;
}

ExitStatus PreprocessAll(std::vector<Shader>& shaders, const Arguments& arguments) {
  ExitStatus status = kSuccess;
  for (Shader& shader : shaders) {
    const PreprocessResult result =
        PreprocessToText(std::move(shader), arguments.options, arguments.is_vulkan);
    Print(stderr, result.diagnostics);
    Print(stdout, result.text);
    if (result.outcome != Outcome::kSuccess) status = kCompileError;
  }
  return status;
}

ExitStatus CheckStagesDiffer(const std::vector<Shader>& shaders) {
  for (auto shader = shaders.begin(); shader != shaders.end(); ++shader) {
    const auto twin = std::find_if(shaders.begin(), shader, [&](const Shader& earlier) {
      return earlier.stage == shader->stage;
    });
    if (twin == shader) continue;
    return Fail("`" + twin->name + "` and `" + shader->name +
                "` are of one stage, and linking files is not supported");
  }
  return kSuccess;
}

ExitStatus Output(Stage stage, std::span<const uint32_t> module, const Arguments& arguments) {
  const std::string path = arguments.output.value_or(std::string(StageSuffix(stage)) + ".spv");
  if (arguments.disassemble) {
    const Result<std::string> text = Disassemble(module);
    if (!text) return Fail(text.failure().message);
    Print(stdout, *text);
    std::fflush(stdout);
  }
  const std::string_view bytes(reinterpret_cast<const char*>(module.data()), module.size_bytes());
  return WriteFile(path, bytes) ? kSuccess : FailOnFile("write", path);
}

// Writes nothing unless every shader compiles.
ExitStatus CompileAll(std::vector<Shader>& shaders, const Arguments& arguments) {
  ExitStatus status = CheckStagesDiffer(shaders);
  if (status != kSuccess) return status;
  std::vector<std::pair<Stage, std::vector<uint32_t>>> modules;
  for (Shader& shader : shaders) {
    if (!arguments.quiet) Print(stderr, shader.name + '\n');
    const Stage stage = shader.stage;
    CompileResult result = Compile(std::move(shader), arguments.options);
    Print(stderr, result.diagnostics);
    if (status != kCompileError && result.outcome != Outcome::kSuccess) status = StatusOf(result);
    modules.emplace_back(stage, std::move(result.module));
  }
  if (status != kSuccess) {
    Print(stdout, "SPIR-V is not generated for failed compile or link\n");
    return status;
  }
  // Under one -o the latest stage of the pipeline stays, as with glslang.
  std::sort(modules.begin(), modules.end());
  for (size_t i = 0; i < modules.size() && status == kSuccess; ++i) {
    status = Output(modules[i].first, modules[i].second, arguments);
  }
  return status;
}

ExitStatus Run(const Arguments& arguments) {
  using enum Arguments::Action;
  if (!arguments.error.empty()) return Fail(arguments.error + " (see --help)");
  if (arguments.action == kShowHelp || arguments.action == kShowVersion) {
    Print(stdout,
          arguments.action == kShowHelp ? Usage() : "glslang-ext " GLSLANG_EXT_VERSION "\n");
    return kSuccess;
  }
  std::vector<Shader> shaders;
  if (const ExitStatus status = ReadShaders(arguments, shaders); status != kSuccess) return status;
  return arguments.action == kPreprocess ? PreprocessAll(shaders, arguments)
                                         : CompileAll(shaders, arguments);
}

}  // namespace

int RunCompile(std::span<const char* const> words) {
  const ExitStatus status = Run(ParseArguments(words));
  const bool is_printed = std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
  return is_printed || status != kSuccess ? status : Fail("cannot write to standard output");
}

}  // namespace glslang_ext
