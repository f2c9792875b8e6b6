#pragma once

#include <span>

namespace glslang_ext {

// `glslang-ext inspect`. `args` are the words after "inspect". Returns the exit status.
int RunInspect(std::span<char*> args);

}  // namespace glslang_ext
