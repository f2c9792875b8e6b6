#include <cstdio>
#include <cstdlib>
#include <exception>
#include <span>

#include "StandAlone/subcommand.h"
#include "benchmark/benchmarks.h"

namespace glslang_ext::benchmark {
namespace {

constexpr const char* kUsage =
    "usage: glslang-ext-benchmark [--rounds N] [--sample N] [FOLDER|MANIFEST [COMPILER FLAG]...]\n"
    "       glslang-ext-benchmark shaderc [--rounds N] [--sample N] [FOLDER|MANIFEST]\n"
    "       glslang-ext-benchmark scale [--rounds N]\n"
    "       glslang-ext-benchmark build [--rounds N]\n"
    "       glslang-ext-benchmark ship [--rounds N]\n"
    "       glslang-ext-benchmark watch [--rounds N]\n"
    "       glslang-ext-benchmark lsp [--rounds N]\n"
    "       glslang-ext-benchmark count [--update]\n";

using Benchmark = bool (*)(const Settings&);

Benchmark BenchmarkNamed(std::string_view name) {
  if (name == "shaderc") return CompareWithShaderc;
  if (name == "scale") return MeasureScaling;
  if (name == "build") return MeasureThreads;
  if (name == "ship") return MeasureShipping;
  if (name == "watch") return MeasureWatching;
  if (name == "lsp") return MeasureLanguageServer;
  return name == "count" ? CheckInstructionCounts : CompareWithGlslang;
}

bool ReadSettings(std::span<const std::string> words, Benchmark benchmark, Settings& settings) {
  const bool compares = benchmark == CompareWithGlslang || benchmark == CompareWithShaderc;
  const bool counts = benchmark == CheckInstructionCounts;
  for (size_t i = benchmark == CompareWithGlslang ? 0 : 1; i < words.size(); ++i) {
    const auto take_number = [&] { return ++i < words.size() ? ParseNumber(words[i]) : 0; };
    if (words[i] == "--rounds" && !counts) {
      settings.rounds = static_cast<int>(take_number().value_or(0));
    } else if (words[i] == "--sample" && compares) {
      settings.most_shaders = take_number().value_or(0);
    } else if (words[i] == "--update" && counts) {
      settings.updates_counts = true;
    } else if (!words[i].starts_with('-') && compares) {
      settings.input = words[i];
      settings.compiler_flags.assign(words.subspan(i + 1).begin(), words.end());
      break;
    } else {
      return false;
    }
  }
  return settings.rounds > 0 && settings.most_shaders > 0;
}

int Run(const Command& words) {
  const Benchmark benchmark = BenchmarkNamed(words.empty() ? "" : words[0]);
  Settings settings;
  if (!ReadSettings(words, benchmark, settings)) {
    std::fputs(kUsage, stderr);
    return 2;
  }
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  try {
    return benchmark(settings) ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return EXIT_FAILURE;
  }
}

}  // namespace
}  // namespace glslang_ext::benchmark

int main(int argc, char** argv) { return glslang_ext::benchmark::Run({argv + 1, argv + argc}); }
