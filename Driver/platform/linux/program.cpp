// The functions of process.h that find the running program.

#include <sys/auxv.h>
#include <unistd.h>

#include <cerrno>
#include <climits>

#include "Driver/platform/process.h"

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

File OpenProgram() {
  File file(kLinkToProgram, OpenMode::kRead);
  return file.is_open() ? std::move(file) : File(ProgramPath(), OpenMode::kRead);
}

std::string ProgramName() { return program_invocation_short_name; }

}  // namespace glslang_ext::platform
