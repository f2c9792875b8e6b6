#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace glslang_ext::spirv {

// SPIRV-Tools walks a type by recursion, and each part as often as it occurs. This names the first
// type on which it would overflow the stack or never end. `words` need not be a sound module.
std::optional<std::string> FindOversizedType(std::span<const uint32_t> words);

}  // namespace glslang_ext::spirv
