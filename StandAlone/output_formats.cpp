#include "StandAlone/output_formats.h"

#include <cstdio>

namespace glslang_ext {

std::string_view AsBytes(std::span<const uint32_t> words) {
  return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
}

std::string AsNumbers(std::span<const uint32_t> words, size_t per_line, std::string_view indent) {
  std::string text;
  for (size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += i % per_line == 0 ? ",\n" : ",";
    if (i % per_line == 0) text += indent;
    char number[sizeof "0x07230203"];
    std::snprintf(number, sizeof number, "0x%08x", words[i]);
    text += number;
  }
  return text;
}

std::string EscapeForMake(std::string_view path) {
  std::string text;
  size_t backslashes = 0;
  for (const char c : path) {
    // Backslashes are plain, but for those right before one that escapes.
    if (c == ' ' || c == '\t' || c == '#' || c == ':') text.append(backslashes + 1, '\\');
    if (c == '$') text += '$';
    text += c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return text;
}

std::string MakeRule(std::string_view target, std::span<const std::string> inputs,
                     std::span<const std::string> included_files) {
  std::string rule = std::string(target) + ':';
  for (const auto& paths : {inputs, included_files}) {
    for (const std::string& path : paths) rule += ' ' + EscapeForMake(path);
  }
  return rule + '\n';
}

}  // namespace glslang_ext
