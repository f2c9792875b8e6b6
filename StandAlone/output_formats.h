#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace glslang_ext {

std::string_view AsBytes(std::span<const uint32_t> words);

// "0x07230203,0x00010000,...", with no line break at the end.
std::string AsNumbers(std::span<const uint32_t> words, size_t per_line, std::string_view indent);

// What `-x` writes, or with a `variable_name` what `--vn` does.
std::string AsHexadecimal(std::span<const uint32_t> words, const std::string& variable_name);

}  // namespace glslang_ext
