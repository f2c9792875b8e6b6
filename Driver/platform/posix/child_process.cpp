#include "Driver/platform/child_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#ifdef __APPLE__
#include <crt_externs.h>
#endif

// The channel is a socket in the place of the child's standard input. Unlike a pipe, it can be
// written without a signal if the reader has gone.

namespace glslang_ext::platform {
namespace {

#ifdef __APPLE__
char** Environment() { return *_NSGetEnviron(); }

bool MakeSocketPair(int (&ends)[2]) {
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) return false;
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  return true;
}
#else
char** Environment() { return environ; }

bool MakeSocketPair(int (&ends)[2]) {
  return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
}
#endif

}  // namespace

bool Channel::SendBytes(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count =
        send(static_cast<int>(file_.handle()), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(count);
  }
  return true;
}

Result<std::unique_ptr<ChildProcess>> ChildProcess::Start(const std::string& program,
                                                          const std::string& argument) {
  int ends[2];
  if (!MakeSocketPair(ends)) return Failure{LastError()};
  // Where we were started without a standard stream, what we print must not go to the child.
  File ours(fcntl(ends[0], F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
  int error = ours.is_open() ? 0 : errno;
  close(ends[0]);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  char* words[] = {const_cast<char*>(program.c_str()), const_cast<char*>(argument.c_str()),
                   nullptr};
  pid_t process = 0;
  if (error == 0) error = posix_spawn(&process, words[0], &actions, nullptr, words, Environment());
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error != 0) return Failure{std::strerror(error)};
  return std::unique_ptr<ChildProcess>(new ChildProcess(process, Channel(std::move(ours))));
}

std::string ChildProcess::Finish() {
  if (process_ == 0) return {};
  channel_.file_.Close();
  const auto process = static_cast<pid_t>(std::exchange(process_, 0));
  int status = 0;
  while (waitpid(process, &status, 0) < 0) {
    if (errno != EINTR) return "for no known reason";
  }
  if (WIFSIGNALED(status)) return strsignal(WTERMSIG(status));
  return "exit status " + std::to_string(WEXITSTATUS(status));
}

}  // namespace glslang_ext::platform
