#pragma once

#include <string>
#include <string_view>

namespace glslang_ext::test {

inline std::string Repeat(std::string_view text, size_t count) {
  std::string repeated;
  while (count-- > 0) repeated += text;
  return repeated;
}

}  // namespace glslang_ext::test
