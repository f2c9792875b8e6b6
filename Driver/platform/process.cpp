#include "Driver/platform/process.h"

#include <malloc.h>
#include <sys/auxv.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>

namespace glslang_ext::platform {
namespace {

constexpr const char* kLinkToProgram = "/proc/self/exe";

std::string FindProgram() {
  char path[PATH_MAX];
  const ssize_t length = readlink(kLinkToProgram, path, sizeof path);
  if (length > 0) return std::string(path, length);
  // A sandbox may have no /proc.
  const auto* started_as = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
  return started_as ? RealPath(started_as) : "";
}

}  // namespace

const std::string& ProgramPath() {
  static const std::string path = FindProgram();
  return path;
}

std::string PathBesideProgram(const std::string& relative) {
  std::string path = ProgramPath();
  if (!path.empty()) path.erase(path.rfind('/') + 1).append(relative);
  return path;
}

File OpenProgram() {
  File file(kLinkToProgram, OpenMode::kRead);
  return file.is_open() ? std::move(file) : File(ProgramPath(), OpenMode::kRead);
}

const char* ProgramName() { return program_invocation_short_name; }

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
