#pragma once

#include "StandAlone/arguments.h"

namespace glslang_ext {

// The command that takes glslangValidator's flags. Returns the exit status.
int RunCompile(const Arguments& arguments);

// A subcommand, if the first word names one, and otherwise a compile.
int RunCommand(std::span<const char* const> words);

}  // namespace glslang_ext
