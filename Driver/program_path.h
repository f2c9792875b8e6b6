#pragma once

#include <unistd.h>

#include <climits>
#include <string>

namespace glslang_ext {

// `relative`, counted from the folder of the running program. Empty if that is not known.
inline std::string PathBesideProgram(const std::string& relative) {
  char program[PATH_MAX];
  const ssize_t length = readlink("/proc/self/exe", program, sizeof program);
  if (length <= 0) return {};
  std::string path(program, length);
  return path.erase(path.rfind('/') + 1).append(relative);
}

}  // namespace glslang_ext
