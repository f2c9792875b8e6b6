// The functions of process.h that find the running program.

#include <mach-o/dyld.h>

#include <climits>
#include <cstdlib>

#include "Driver/platform/process.h"

namespace glslang_ext::platform {
namespace {

std::string FindProgram() {
  char path[PATH_MAX];
  uint32_t size = sizeof path;
  return _NSGetExecutablePath(path, &size) == 0 ? RealPath(path) : "";
}

}  // namespace

const std::string& ProgramPath() {
  static const std::string path = FindProgram();
  return path;
}

File OpenProgram() { return {ProgramPath(), OpenMode::kRead}; }

std::string ProgramName() { return getprogname(); }

}  // namespace glslang_ext::platform
