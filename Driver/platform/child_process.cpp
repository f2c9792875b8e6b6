#include "Driver/platform/child_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

// The channel is a socket in the place of the child's standard input. Unlike a pipe, it can be
// written without a signal if the reader has gone. A message follows its size.

namespace glslang_ext::platform {
namespace {

bool SendAll(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(count);
  }
  return true;
}

// Takes room only as bytes arrive, since a child that is about to crash may announce any size.
std::optional<std::string> ReceiveAll(int socket, uint64_t size) {
  std::string bytes;
  while (bytes.size() < size) {
    char piece[size_t{64} << 10];
    const ssize_t count =
        recv(socket, piece, std::min<uint64_t>(sizeof piece, size - bytes.size()), 0);
    if (count == 0 || (count < 0 && errno != EINTR)) return std::nullopt;
    if (count > 0) bytes.append(piece, count);
  }
  return bytes;
}

}  // namespace

Channel Channel::ToParent() { return Channel(STDIN_FILENO); }

bool Channel::Send(std::string_view message) const {
  const int socket = static_cast<int>(handle_);
  const uint64_t size = message.size();
  return SendAll(socket, {reinterpret_cast<const char*>(&size), sizeof size}) &&
         SendAll(socket, message);
}

std::optional<std::string> Channel::Receive() const {
  const int socket = static_cast<int>(handle_);
  uint64_t size = 0;
  const std::optional<std::string> heading = ReceiveAll(socket, sizeof size);
  if (!heading) return std::nullopt;
  std::memcpy(&size, heading->data(), sizeof size);
  return ReceiveAll(socket, size);
}

Result<std::unique_ptr<ChildProcess>> ChildProcess::Start(std::string program,
                                                          std::string argument) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
    return Failure{std::strerror(errno)};
  }
  // Where we were started without a standard stream, what we print must not go to the child.
  const int ours = fcntl(ends[0], F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  int error = ours < 0 ? errno : 0;
  close(ends[0]);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  char* words[] = {program.data(), argument.data(), nullptr};
  pid_t process = 0;
  if (error == 0) error = posix_spawn(&process, words[0], &actions, nullptr, words, environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error == 0) return std::unique_ptr<ChildProcess>(new ChildProcess(process, Channel(ours)));
  if (ours >= 0) close(ours);
  return Failure{std::strerror(error)};
}

std::string ChildProcess::Finish() {
  if (process_ == 0) return {};
  close(static_cast<int>(channel_.handle_));
  const auto process = static_cast<pid_t>(std::exchange(process_, 0));
  int status = 0;
  while (waitpid(process, &status, 0) < 0) {
    if (errno != EINTR) return "for no known reason";
  }
  if (WIFSIGNALED(status)) return strsignal(WTERMSIG(status));
  return "exit status " + std::to_string(WEXITSTATUS(status));
}

}  // namespace glslang_ext::platform
