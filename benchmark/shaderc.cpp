#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "Driver/shaderc/interface.h"
#include "benchmark/benchmarks.h"
#include "benchmark/statistics.h"
#include "benchmark/workload.h"

#ifndef GLSLANG_EXT_SHADERC
#define GLSLANG_EXT_SHADERC ""
#define GLSLANG_EXT_REFERENCE_SHADERC ""
#endif

#define CALL(name) \
  reinterpret_cast<decltype(&shaderc::shaderc_##name)>(dlsym(library, "shaderc_" #name))

namespace glslang_ext::benchmark {
namespace {

using Level = shaderc::OptimizationLevel;

constexpr int kLaterCompiles = 9;

struct Times {
  double first;  // From before the library is loaded.
  double later;
};

std::optional<Times> TimeInThisProcess(const char* path, const Case& it, Level level) {
  // libshaderc's numbers, in the order of Stage.
  constexpr int kKinds[] = {0, 4, 5, 3, 1, 2, 26, 27, 14, 18, 15, 16, 17, 19};
  void* library = nullptr;
  shaderc::CompilerHandle* compiler = nullptr;
  shaderc::OptionsHandle* options = nullptr;
  const double loading = SecondsOf([&] {
    library = dlopen(path, RTLD_LAZY);
    if (library == nullptr) return;
    compiler = CALL(compiler_initialize)();
    options = CALL(compile_options_initialize)();
    CALL(compile_options_set_target_env)
    (options, shaderc::TargetApi::kVulkan, shaderc::VulkanVersion(it.options.target.vulkan_minor));
    CALL(compile_options_set_optimization_level)(options, level);
  });
  if (library == nullptr) return std::nullopt;

  const auto compile = CALL(compile_into_spv);
  const auto status_of = CALL(result_get_compilation_status);
  const auto release = CALL(result_release);
  bool succeeds = true;
  const auto compile_once = [&] {
    shaderc::ResultHandle* result = compile(
        compiler, it.shader.text.data(), it.shader.text.size(),
        shaderc::ShaderKind{kKinds[static_cast<int>(it.shader.stage)]}, "shader", "main", options);
    succeeds = status_of(result) == shaderc::Status::kSuccess;
    release(result);
  };
  const double first = loading + SecondsOf(compile_once);
  Samples later(kLaterCompiles);
  for (double& seconds : later) seconds = SecondsOf(compile_once);
  return succeeds ? std::optional(Times{first, Median(later)}) : std::nullopt;
}

// Nothing if the library does not load or refuses the shader.
std::optional<Times> TimeInNewProcess(const char* path, const Case& it, Level level) {
  int ends[2];
  if (pipe(ends) != 0) throw std::runtime_error("cannot make a pipe");
  const pid_t child = fork();
  if (child == 0) {
    const std::optional<Times> times = TimeInThisProcess(path, it, level);
    _exit(times && write(ends[1], &*times, sizeof(Times)) > 0 ? EXIT_SUCCESS : EXIT_FAILURE);
  }
  close(ends[1]);
  Times times{};
  const bool has_times = read(ends[0], &times, sizeof times) == sizeof times;
  close(ends[0]);
  if (child > 0) waitpid(child, nullptr, 0);
  return has_times ? std::optional(times) : std::nullopt;
}

void PrintRow(const char* label, const Samples& theirs, const Samples& ours) {
  std::printf("%-28s%14.3f%12.3f%8.1f\n", label, 1000 * Median(theirs), 1000 * Median(ours),
              Median(Ratios(theirs, ours)));
}

bool CompareAt(Level level, const std::vector<Case>& cases, int rounds) {
  Samples first[2];
  Samples later[2];
  size_t left_out = 0;
  for (const Case& it : cases) {
    for (int round = 0; round < rounds; ++round) {
      const std::optional<Times> theirs =
          TimeInNewProcess(GLSLANG_EXT_REFERENCE_SHADERC, it, level);
      if (!theirs) {
        ++left_out;
        break;
      }
      const std::optional<Times> ours = TimeInNewProcess(GLSLANG_EXT_SHADERC, it, level);
      if (!ours) throw std::runtime_error("only our library refuses " + it.shader.name);
      first[0].push_back(theirs->first);
      first[1].push_back(ours->first);
      later[0].push_back(theirs->later);
      later[1].push_back(ours->later);
    }
  }
  std::printf("%zu shaders; Google's library refuses %zu, which are left out\n", cases.size(),
              left_out);
  if (first[0].empty()) return false;
  std::printf("%-28s%14s%12s%8s\n", level == Level::kZero ? "not optimised" : "optimised",
              "Google's, ms", "ours, ms", "ratio");
  PrintRow("loading and a first compile", first[0], first[1]);
  PrintRow("a later compile", later[0], later[1]);
  return true;
}

}  // namespace

bool CompareWithShaderc(const Settings& settings) {
  if (std::string_view(GLSLANG_EXT_SHADERC).empty()) {
    throw std::runtime_error("this build does not have both libshaderc libraries");
  }
  std::vector<Case> cases =
      LoadCases(settings.input, settings.compiler_flags, settings.most_shaders);
  for (Case& it : cases) {
    // Includes and macros are resolved beforehand. glslang must not be loaded before the fork.
    it.options.front_end = FrontEnd::kNative;
    it.shader.text = PreprocessToText(it.shader, it.options).text;
  }
  return CompareAt(Level::kZero, cases, settings.rounds) &&
         CompareAt(Level::kPerformance, cases, settings.rounds);
}

}  // namespace glslang_ext::benchmark
