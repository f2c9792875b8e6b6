#include <cstdio>

#include "benchmark/benchmarks.h"
#include "benchmark/large_shaders.h"
#include "benchmark/statistics.h"

namespace glslang_ext::benchmark {

namespace {

void PrintScaling(const char* optimization, int rounds) {
  const ScratchFolder scratch;
  std::printf("%-16s%28s%34s\n", optimization, "time, ms", "peak memory, MiB");
  std::printf("%-16s%10s%10s%8s%16s%10s%8s\n", "", "10,000", "100,000", "ratio", "10,000",
              "100,000", "ratio");
  for (const LargeShader& shader : LargeShaders()) {
    const auto command_for = [&](int count) {
      const std::string path = scratch.Write(std::to_string(count) + ".comp", shader.write(count));
      return Command{GLSLANG_EXT_EXECUTABLE,
                     "-V",
                     "--amb",
                     optimization,
                     "--front-end",
                     "native",
                     path,
                     "-o",
                     "/dev/null"};
    };
    const Command small = command_for(10'000);
    const Command large = command_for(100'000);
    Samples small_times;
    Samples large_times;
    for (int round = 0; round < rounds; ++round) {
      small_times.push_back(TimeProcess(small));
      large_times.push_back(TimeProcess(large));
    }
    const double small_peak = PeakMebibytes(small);
    const double large_peak = PeakMebibytes(large);
    std::printf("%-16s%10.1f%10.1f%8.1f%16.1f%10.1f%8.1f\n", shader.subject,
                Median(small_times) * 1e3, Median(large_times) * 1e3,
                Median(Ratios(large_times, small_times)), small_peak, large_peak,
                large_peak / small_peak);
  }
}

}  // namespace

bool MeasureScaling(const Settings& settings) {
  for (const char* optimization : {"-Od", "-O"}) PrintScaling(optimization, settings.rounds);
  return true;
}

}  // namespace glslang_ext::benchmark
