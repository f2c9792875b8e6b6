#include "Driver/platform/program_path.h"

#include <unistd.h>

#include <climits>

namespace glslang_ext::platform {

std::string ProgramPath() {
  char program[PATH_MAX];
  const ssize_t length = readlink("/proc/self/exe", program, sizeof program);
  return length > 0 ? std::string(program, length) : std::string();
}

std::string PathBesideProgram(const std::string& relative) {
  std::string path = ProgramPath();
  if (!path.empty()) path.erase(path.rfind('/') + 1).append(relative);
  return path;
}

}  // namespace glslang_ext::platform
