#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace glslang_ext::test {

// The parts between separators, but for empty ones.
std::vector<std::string> Split(std::string_view text, char separator = ' ');
std::string Join(const std::vector<std::string>& parts, std::string_view separator = ", ");

// `pattern` with `$0` to `$9` replaced by those parts.
std::string Fill(std::string_view pattern, const std::vector<std::string>& parts);

inline bool Contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace glslang_ext::test
