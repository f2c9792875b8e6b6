#pragma once

#include <span>

namespace glslang_ext {

// Takes the words after its name, and returns the exit status.
using SubcommandMain = int (*)(std::span<const char* const>);

// `words` follow the program's name. Null if they are a compile's.
SubcommandMain FindSubcommand(std::span<const char* const> words);

}  // namespace glslang_ext
