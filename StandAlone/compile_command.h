#pragma once

#include <span>

namespace glslang_ext {

// The command that takes glslangValidator's flags. Returns the exit status.
int RunCompile(std::span<const char* const> words);

}  // namespace glslang_ext
