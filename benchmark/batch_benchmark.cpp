// Times `glslang-ext build` on the permutations in benchmark/permutations/.

#include "benchmark/batch_benchmark.h"

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

namespace glslang_ext {
namespace {

constexpr double kMebibyte = 1 << 20;

struct Row {
  const char* label;
  const char* manifest;
  int threads;
  bool is_rerun;  // Of the row before.

  // One for each round.
  std::vector<double> seconds;
  std::vector<double> peak_mebibytes;
  double output_mebibytes = 0;
};

double Median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

void Measure(const std::string& folder, Row& row) {
  std::string command[] = {
      GLSLANG_EXT_EXECUTABLE,
      "build",
      GLSLANG_EXT_SOURCE_DIR "/benchmark/permutations/" + std::string(row.manifest),
      "--quiet",
      "-o" + folder,
      "-j" + std::to_string(row.threads)};
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);

  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  int status = -1;
  rusage usage{};
  if (posix_spawn(&child, words[0], nullptr, nullptr, words.data(), environ) == 0) {
    wait4(child, &status, 0, &usage);
  }
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  if (status != 0) throw std::runtime_error(std::string("cannot build ") + row.manifest);
  row.seconds.push_back(time.count());
  row.peak_mebibytes.push_back(static_cast<double>(usage.ru_maxrss) * 1024 / kMebibyte);

  uintmax_t bytes = 0;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == ".spv") bytes += entry.file_size();
  }
  row.output_mebibytes = static_cast<double>(bytes) / kMebibyte;
}

// Each round's own ratio, so that a slow spell of the machine falls on both of its sides.
double MedianRatio(const Row& above, const Row& below) {
  std::vector<double> ratios = above.seconds;
  for (size_t i = 0; i < ratios.size(); ++i) ratios[i] /= below.seconds[i];
  return Median(ratios);
}

void MeasureAndPrint(int rounds, const std::string& scratch) {
  Row rows[] = {{"10,000, one thread", "full.json", 1, false},
                {"10,000, two threads", "full.json", 2, false},
                {"10,000, unchanged", "full.json", 2, true},
                {"1,000, two threads", "tenth.json", 2, false}};
  // Nothing is removed before the end, since ext4 is slow to make files where many have just gone.
  int folder_count = 0;
  for (int round = 0; round < rounds; ++round) {
    for (Row& row : rows) {
      // Or the system would write one build's modules to disk in the time of the next.
      sync();
      folder_count += row.is_rerun ? 0 : 1;
      Measure(scratch + '/' + std::to_string(folder_count), row);
    }
  }
  std::printf("%-22s%10s%18s%14s\n", "permutations", "time, s", "peak memory, MiB", "modules, MiB");
  for (const Row& row : rows) {
    std::printf("%-22s%10.2f%18.1f%14.1f\n", row.label, Median(row.seconds),
                Median(row.peak_mebibytes), row.output_mebibytes);
  }
  const auto& [one_thread, two_threads, unchanged, tenth] = rows;
  std::printf("two threads are %.2f times as fast as one\n", MedianRatio(one_thread, two_threads));
  std::printf("an unchanged rerun takes %.1f%% of the first run's time\n",
              100 * MedianRatio(unchanged, two_threads));
}

}  // namespace

int RunBatchBenchmark(const std::vector<std::string>& words) {
  const bool has_rounds = words.size() == 2 && words[0] == "--rounds";
  const int rounds = has_rounds ? std::atoi(words[1].c_str()) : 3;
  if (rounds < 1 || (!has_rounds && !words.empty())) {
    std::fputs("usage: glslang-ext-benchmark build [--rounds N]\n", stderr);
    return 2;
  }
  const std::string scratch = GLSLANG_EXT_BINARY_DIR "/benchmark-batch";
  std::filesystem::remove_all(scratch);
  int status = 0;
  try {
    MeasureAndPrint(rounds, scratch);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    status = 1;
  }
  std::filesystem::remove_all(scratch);
  return status;
}

}  // namespace glslang_ext
