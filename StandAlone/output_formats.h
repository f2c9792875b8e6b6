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

// `path` as Make and Ninja must see it to read it back.
std::string EscapeForMake(std::string_view path);

// One line. `target` is taken as it is.
std::string MakeRule(std::string_view target, std::span<const std::string> inputs,
                     std::span<const std::string> included_files);

}  // namespace glslang_ext
