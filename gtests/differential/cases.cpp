#include "gtests/differential/cases.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "gtests/differential/text.h"
#include "gtests/support/process.h"

namespace glslang_ext::test {
namespace {

constexpr const char* kKeepVariable = "GLSLANG_EXT_KEEP";

// Far beyond any task, even on a busy machine.
constexpr unsigned kSecondsUntilHung = 60;

// An exception ends the copy, rather than unwinding into its copy of the test.
[[noreturn]] void Serve(int pipe_end, size_t first, size_t count,
                        const std::function<std::string(size_t)>& task) noexcept {
  const rlimit no_core_files{};
  setrlimit(RLIMIT_CORE, &no_core_files);
  FILE* answers = fdopen(pipe_end, "w");
  for (size_t number = first; number < count; ++number) {
    alarm(kSecondsUntilHung);
    const std::string answer = task(number);
    const size_t size = answer.size();
    std::fwrite(&size, sizeof(size), 1, answers);
    std::fwrite(answer.data(), 1, size, answers);
    std::fflush(answers);
  }
  _exit(0);
}

void Collect(int pipe_end, std::vector<std::optional<std::string>>& answers) {
  FILE* stream = fdopen(pipe_end, "r");
  for (size_t size = 0; std::fread(&size, sizeof(size), 1, stream) == 1;) {
    std::string answer(size, '\0');
    if (std::fread(answer.data(), 1, size, stream) != size) break;
    answers.emplace_back(std::move(answer));
  }
  std::fclose(stream);
}

}  // namespace

uint32_t Setting(const char* variable, uint32_t usual) {
  const char* text = std::getenv(variable);
  return text != nullptr ? std::stoul(text) : usual;
}

uint32_t SeedOfRun() { return Setting("GLSLANG_EXT_SEED", 1); }

bool IsKeeping() { return std::getenv(kKeepVariable) != nullptr; }

void Keep(const std::string& file, const std::string& text) {
  WriteText(std::getenv(kKeepVariable) + ('/' + file), text);
}

void Discard(const std::string& file) {
  std::remove((std::getenv(kKeepVariable) + ('/' + file)).c_str());
}

std::vector<std::optional<std::string>> RunIsolated(
    size_t count, const std::function<std::string(size_t)>& task) {
  std::vector<std::optional<std::string>> answers;
  while (answers.size() < count) {
    int ends[2];
    if (pipe(ends) != 0) throw std::runtime_error("cannot make a pipe");
    std::fflush(nullptr);
    const pid_t copy = fork();
    if (copy < 0) throw std::runtime_error("cannot start a process");
    if (copy == 0) {
      close(ends[0]);
      Serve(ends[1], answers.size(), count, task);
    }
    close(ends[1]);
    Collect(ends[0], answers);
    waitpid(copy, nullptr, 0);
    if (answers.size() < count) answers.emplace_back();
  }
  return answers;
}

std::string Reduce(const std::string& source,
                   const std::function<bool(const std::string&)>& still_shows) {
  std::vector<std::string> lines = Split(source, '\n');
  // From the end, since a declaration can go only after its uses.
  for (const size_t run : {16, 4, 1, 3, 2, 1}) {
    for (size_t end = lines.size(); end >= run;) {
      std::vector<std::string> fewer = lines;
      fewer.erase(fewer.begin() + (end - run), fewer.begin() + end);
      const bool can_go = still_shows(Join(fewer, "\n") + '\n');
      if (can_go) lines = std::move(fewer);
      end -= can_go || run > 3 ? run : 1;
    }
  }
  return Join(lines, "\n") + '\n';
}

}  // namespace glslang_ext::test
