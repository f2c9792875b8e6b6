#include "Driver/platform/interrupt.h"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>

namespace glslang_ext::platform {
namespace {

std::atomic<bool> is_interrupted = false;
int pipe_ends[2] = {-1, -1};

void NoteInterrupt(int /*signal*/) {
  if (is_interrupted.exchange(true)) return;
  const int error = errno;
  [[maybe_unused]] const ssize_t count = write(pipe_ends[1], "", 1);
  errno = error;
}

}  // namespace

bool CatchInterrupts() {
  if (pipe(pipe_ends) != 0) return false;
  for (const int end : pipe_ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  struct sigaction action {};
  action.sa_handler = NoteInterrupt;
  action.sa_flags = SA_RESTART;
  return sigaction(SIGINT, &action, nullptr) == 0 && sigaction(SIGTERM, &action, nullptr) == 0;
}

bool IsInterrupted() { return is_interrupted; }

intptr_t HandleOfInterrupt() { return pipe_ends[0]; }

}  // namespace glslang_ext::platform
