#pragma once

#include <span>

namespace glslang_ext {

// `glslang-ext validate`. `args` are the words after "validate". Returns the exit status.
int RunValidate(std::span<const char* const> args);

}  // namespace glslang_ext
