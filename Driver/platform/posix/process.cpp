#include "Driver/platform/process.h"

#include <unistd.h>

#include <csignal>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace glslang_ext::platform {

uint64_t ProcessId() { return getpid(); }

bool IsCapableTerminal(Stream stream) {
  const char* terminal = std::getenv("TERM");
  return !(terminal && std::string_view(terminal) == "dumb") &&
         isatty(stream == Stream::kOutput ? STDOUT_FILENO : STDERR_FILENO) != 0;
}

void SurviveFileSizeLimit() { std::signal(SIGXFSZ, SIG_IGN); }

void KeepFreedMemory() {
#ifdef M_TRIM_THRESHOLD
  constexpr int kKeptBytes = 32 << 20;
  mallopt(M_TRIM_THRESHOLD, kKeptBytes);
  mallopt(M_MMAP_THRESHOLD, kKeptBytes);
#endif
}

}  // namespace glslang_ext::platform
