#pragma once

#include <span>

namespace glslang_ext {

// `glslang-ext build`. `args` follow that word. Returns the exit status.
int RunBuild(std::span<const char* const> args);

}  // namespace glslang_ext
