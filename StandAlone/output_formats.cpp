#include "StandAlone/output_formats.h"

#include <cstdio>

#include "glslang-ext/api/compile.h"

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

std::string AsHexadecimal(std::span<const uint32_t> words, const std::string& variable_name) {
  const std::string heading = "\t// glslang-ext " + std::string(Version()) + '\n';
  const std::string numbers = AsNumbers(words, 8, "\t") + '\n';
  if (variable_name.empty()) return heading + numbers;
  return heading + "#pragma once\nconst uint32_t " + variable_name + "[] = {\n" + numbers + "};\n";
}

}  // namespace glslang_ext
