#pragma once

#include <span>

namespace glslang_ext {

// `glslang-ext rewrite`. `args` are the words after "rewrite". Returns the exit status.
int RunRewrite(std::span<const char* const> args);

}  // namespace glslang_ext
