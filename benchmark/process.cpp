#include "benchmark/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "benchmark/statistics.h"
#include "glslang-ext/api/files.h"

namespace glslang_ext::benchmark {
namespace {

std::vector<char*> WordsOf(Command& command) {
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  return words;
}

std::runtime_error FailureOf(const Command& command) {
  std::string message = "this command failed:";
  for (const std::string& word : command) message += ' ' + word;
  return std::runtime_error(message);
}

double ReadPeakMebibytes(pid_t process) {
  constexpr std::string_view kKey = "VmHWM:";
  const auto status = ReadSourceFile("/proc/" + std::to_string(process) + "/status");
  const size_t at = status ? status->text.find(kKey) : std::string::npos;
  if (at == std::string::npos) return 0;
  return std::atof(&status->text[at + kKey.size()]) * 1024 / kMebibyte;
}

}  // namespace

Command operator+(Command first, const Command& rest) {
  first.insert(first.end(), rest.begin(), rest.end());
  return first;
}

std::optional<double> TryTimeProcess(Command command) {
  const std::vector<char*> words = WordsOf(command);
  posix_spawn_file_actions_t silence;
  posix_spawn_file_actions_init(&silence);
  posix_spawn_file_actions_addopen(&silence, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&silence, STDOUT_FILENO, STDERR_FILENO);
  int status = -1;
  const double seconds = SecondsOf([&] {
    pid_t child = 0;
    if (posix_spawnp(&child, words[0], &silence, nullptr, words.data(), environ) == 0) {
      waitpid(child, &status, 0);
    }
  });
  posix_spawn_file_actions_destroy(&silence);
  return status == 0 ? std::optional(seconds) : std::nullopt;
}

double TimeProcess(const Command& command) {
  const std::optional<double> seconds = TryTimeProcess(command);
  if (!seconds) throw FailureOf(command);
  return *seconds;
}

// The figure that `wait4` gives is never below the size of the process that started the child. So
// the child is stopped as it exits, and asked then.
double PeakMebibytes(Command command) {
  const std::vector<char*> words = WordsOf(command);
  const pid_t child = fork();
  if (child == 0) {
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    ptrace(PTRACE_TRACEME, 0, nullptr, nullptr);
    execvp(words[0], words.data());
    _exit(EXIT_FAILURE);
  }
  double peak = 0;
  int status = -1;
  while (child > 0 && waitpid(child, &status, 0) == child && WIFSTOPPED(status)) {
    if (status >> 16 == PTRACE_EVENT_EXIT) peak = ReadPeakMebibytes(child);
    ptrace(PTRACE_SETOPTIONS, child, nullptr, PTRACE_O_TRACEEXIT);
    ptrace(PTRACE_CONT, child, nullptr, WSTOPSIG(status) == SIGTRAP ? 0 : WSTOPSIG(status));
  }
  if (status != 0) throw FailureOf(command);
  if (peak == 0) throw std::runtime_error("peak memory needs `ptrace`, which is not allowed here");
  return peak;
}

ScratchFolder::ScratchFolder()
    : path_(std::filesystem::absolute(std::filesystem::temp_directory_path()) /
            "glslang-ext-XXXXXX") {
  if (!mkdtemp(path_.data())) throw std::runtime_error("cannot make " + path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string ScratchFolder::Write(const std::string& name, const std::string& text) const {
  if (!WriteFile(PathOf(name), text)) throw std::runtime_error("cannot write " + PathOf(name));
  return PathOf(name);
}

}  // namespace glslang_ext::benchmark
