// Times one process per shader, ours and glslang's in turn, and prints the ratio.
//
//   glslang-ext-benchmark [--rounds N] [FOLDER [COMPILER FLAG]...]

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "benchmark/batch_benchmark.h"
#include "glslang-ext/api/files.h"

namespace glslang_ext {
namespace {

using Command = std::vector<std::string>;

struct Settings {
  int rounds = 3;
  std::string folder = GLSLANG_EXT_SOURCE_DIR "/examples";
  Command flags;
};

struct Measurements {
  // For each shader that both compile, its median time in milliseconds.
  std::vector<double> ours;
  std::vector<double> theirs;
  size_t refused_by_them = 0;
  size_t refused_by_us = 0;  // Of those that glslang compiles.
};

// From before the spawn to after the wait, in milliseconds; nothing unless it succeeds.
std::optional<double> TimeProcess(Command command) {
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  posix_spawn_file_actions_t silence;
  posix_spawn_file_actions_init(&silence);
  posix_spawn_file_actions_addopen(&silence, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&silence, STDOUT_FILENO, STDERR_FILENO);

  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  int status = -1;
  if (posix_spawn(&child, words[0], &silence, nullptr, words.data(), environ) == 0) {
    waitpid(child, &status, 0);
  }
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  posix_spawn_file_actions_destroy(&silence);
  return status == 0 ? std::optional(time.count()) : std::nullopt;
}

double Quantile(std::vector<double> values, double fraction) {
  std::sort(values.begin(), values.end());
  const double place = fraction * static_cast<double>(values.size() - 1);
  const auto below = static_cast<size_t>(place);
  const size_t above = std::min(below + 1, values.size() - 1);
  return values[below] + (place - static_cast<double>(below)) * (values[above] - values[below]);
}

void Measure(const std::string& shader, const Settings& settings, const std::string& output,
             Measurements& all) {
  Command theirs = {
      GLSLANG_EXT_REFERENCE_GLSLANG, "-V", "--target-env", "vulkan1.3", shader, "-o", output};
  theirs.insert(theirs.end(), settings.flags.begin(), settings.flags.end());
  Command ours = theirs;
  ours[0] = GLSLANG_EXT_EXECUTABLE;
  ours.insert(ours.end(), {"--front-end", "native"});

  std::vector<double> our_times;
  std::vector<double> their_times;
  for (int round = 0; round < settings.rounds; ++round) {
    const std::optional<double> their_time = TimeProcess(theirs);
    const std::optional<double> our_time = their_time ? TimeProcess(ours) : std::nullopt;
    if (!our_time) {
      std::printf("%s refuses %s\n", their_time ? "glslang-ext" : "glslang", shader.c_str());
      ++(their_time ? all.refused_by_us : all.refused_by_them);
      return;
    }
    their_times.push_back(*their_time);
    our_times.push_back(*our_time);
  }
  all.ours.push_back(Quantile(our_times, 0.5));
  all.theirs.push_back(Quantile(their_times, 0.5));
}

std::vector<std::string> FindShaders(const std::string& folder) {
  std::vector<std::string> shaders;
  std::error_code error;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, error)) {
    if (StageFromFileName(entry.path().native())) shaders.push_back(entry.path());
  }
  std::sort(shaders.begin(), shaders.end());
  return shaders;
}

void PrintRow(const char* label, const std::vector<double>& values) {
  std::printf("%-18s", label);
  for (const double fraction : {0.0, 0.1, 0.5, 0.9, 1.0}) {
    std::printf("%10.2f", Quantile(values, fraction));
  }
  std::printf("\n");
}

void PrintTable(const Measurements& all) {
  std::vector<double> ratios;
  for (size_t i = 0; i < all.ours.size(); ++i) ratios.push_back(all.theirs[i] / all.ours[i]);
  std::printf("%-18s%10s%10s%10s%10s%10s\n", "", "least", "10%", "median", "90%", "most");
  PrintRow("glslang, ms", all.theirs);
  PrintRow("glslang-ext, ms", all.ours);
  PrintRow("ratio per shader", ratios);
}

std::optional<Settings> ParseSettings(Command words) {
  Settings settings;
  if (words.size() >= 2 && words[0] == "--rounds") {
    settings.rounds = std::atoi(words[1].c_str());
    words.erase(words.begin(), words.begin() + 2);
  }
  if (!words.empty()) {
    settings.folder = words[0];
    settings.flags.assign(words.begin() + 1, words.end());
  }
  if (settings.rounds < 1 || settings.folder.starts_with('-')) return std::nullopt;
  return settings;
}

int Run(const Command& words) {
  const std::optional<Settings> settings = ParseSettings(words);
  if (!settings) {
    std::fputs("usage: glslang-ext-benchmark [--rounds N] [FOLDER [COMPILER FLAG]...]\n", stderr);
    return 2;
  }
  const std::string output = GLSLANG_EXT_BINARY_DIR "/benchmark.spv";
  Measurements all;
  for (const std::string& shader : FindShaders(settings->folder)) {
    Measure(shader, *settings, output, all);
  }
  std::remove(output.c_str());
  std::printf("%zu shaders timed %d times each; glslang refuses %zu more, and only we refuse %zu\n",
              all.ours.size(), settings->rounds, all.refused_by_them, all.refused_by_us);
  if (all.ours.empty()) return 1;
  PrintTable(all);
  return all.refused_by_us == 0 ? 0 : 1;
}

}  // namespace
}  // namespace glslang_ext

int main(int argc, char** argv) {
  if (argc > 1 && std::string_view(argv[1]) == "build") {
    return glslang_ext::RunBatchBenchmark({argv + 2, argv + argc});
  }
  return glslang_ext::Run({argv + 1, argv + argc});
}
