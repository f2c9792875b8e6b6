#include "glslang-ext/base/check.h"

#include <fmt/format.h>

#include <string_view>

namespace glslang_ext {

void FailCheck(const char* condition, const char* file, int line) {
  const std::string_view path = file;
  throw InternalError{
      fmt::format("`{}` does not hold at {}:{}. This is a bug in glslang-ext: please report it, "
                  "with this shader "
                  "and its flags",
                  condition, path.substr(path.find_last_of("/\\") + 1), line)};
}

}  // namespace glslang_ext
