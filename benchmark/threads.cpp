#include <unistd.h>

#include <cstdio>
#include <filesystem>

#include "benchmark/benchmarks.h"
#include "benchmark/statistics.h"

namespace glslang_ext::benchmark {
namespace {

struct Row {
  const char* label;
  const char* manifest;
  int threads;
  bool is_rerun;  // Of the row before.

  Samples seconds;  // One for each round.
};

Command CommandFor(const Row& row, const std::string& folder) {
  return {GLSLANG_EXT_EXECUTABLE, "build",
          GLSLANG_EXT_SOURCE_DIR "/benchmark/permutations/" + std::string(row.manifest),
          "-o" + folder, "-j" + std::to_string(row.threads)};
}

}  // namespace

double MebibytesOfModules(const std::string& folder) {
  uintmax_t bytes = 0;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == ".spv") bytes += entry.file_size();
  }
  return static_cast<double>(bytes) / kMebibyte;
}

bool MeasureThreads(const Settings& settings) {
  Row rows[] = {{"10,000, one thread", "full.json", 1, false},
                {"10,000, two threads", "full.json", 2, false},
                {"10,000, unchanged", "full.json", 2, true},
                {"1,000, two threads", "tenth.json", 2, false}};
  ScratchFolder scratch;
  std::string folder;
  for (int round = 0; round < settings.rounds; ++round) {
    for (Row& row : rows) {
      // Or the system would write one build's modules to disk in the time of the next.
      sync();
      if (!row.is_rerun) folder = scratch.NewPath();
      row.seconds.push_back(TimeProcess(CommandFor(row, folder)));
    }
  }
  std::printf("%-22s%10s%18s%14s\n", "permutations", "time, s", "peak memory, MiB", "modules, MiB");
  for (Row& row : rows) {
    if (!row.is_rerun) folder = scratch.NewPath();
    const double peak = PeakMebibytes(CommandFor(row, folder));
    std::printf("%-22s%10.2f%18.1f%14.1f\n", row.label, Median(row.seconds), peak,
                MebibytesOfModules(folder));
  }
  const auto& [one_thread, two_threads, unchanged, tenth] = rows;
  std::printf("two threads are %.2f times as fast as one\n",
              Median(Ratios(one_thread.seconds, two_threads.seconds)));
  std::printf("an unchanged rerun takes %.1f%% of the first run's time\n",
              100 * Median(Ratios(unchanged.seconds, two_threads.seconds)));
  return true;
}

}  // namespace glslang_ext::benchmark
