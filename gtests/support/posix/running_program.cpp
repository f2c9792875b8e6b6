#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>
#include <utility>

#include "Driver/platform/file.h"
#include "gtests/support/process.h"

extern char** environ;

namespace glslang_ext::test {

RunningProgram::RunningProgram(const std::vector<std::string>& command, const std::string& folder,
                               std::string_view input) {
  int ends[2];
  if (pipe(ends) != 0) throw std::runtime_error("cannot make a pipe");
  const platform::File reader(ends[0]);
  platform::File(ends[1]).Write(input);

  const std::string out = streams_ / "out";
  const std::string err = streams_ / "err";
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  // An emulator may return before the child has opened them.
  for (const std::string& stream : {out, err}) platform::File(stream, platform::OpenMode::kAppend);

  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::runtime_error("cannot run " + command[0]);
  process_ = child;
}

Finished RunningProgram::Wait() {
  int status = 0;
  waitpid(static_cast<pid_t>(std::exchange(process_, 0)), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), Out(), Err()};
}

void RunningProgram::Interrupt() const { kill(static_cast<pid_t>(process_), SIGINT); }

void RunningProgram::Kill() const { kill(static_cast<pid_t>(process_), SIGKILL); }

}  // namespace glslang_ext::test
