#pragma once

#include <span>

namespace glslang_ext {

// Each program defines it. It gets the words after the program's name, as UTF-8, and returns the
// exit status.
int Main(std::span<const char* const> words);

}  // namespace glslang_ext
