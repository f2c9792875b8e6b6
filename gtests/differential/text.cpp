#include "gtests/differential/text.h"

#include <algorithm>

namespace glslang_ext::test {

std::vector<std::string> Split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find(separator, start), text.size());
    if (end > start) parts.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

std::string Join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

std::string Fill(std::string_view pattern, const std::vector<std::string>& parts) {
  std::string text;
  for (size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] == '$') {
      text += parts.at(pattern[++at] - '0');
    } else {
      text += pattern[at];
    }
  }
  return text;
}

}  // namespace glslang_ext::test
