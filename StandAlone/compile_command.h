#pragma once

#include "StandAlone/arguments.h"

namespace glslang_ext {

// The command that takes glslangValidator's flags. Returns the exit status.
int RunCompile(const Arguments& arguments);

}  // namespace glslang_ext
