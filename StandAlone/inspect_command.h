#pragma once

#include <span>

#include "StandAlone/subcommand.h"
#include "glslang-ext/api/module.h"

namespace glslang_ext {

// `glslang-ext inspect`. `args` are the words after "inspect". Returns the exit status.
int RunInspect(std::span<const char* const> args);

// Sets the sizes in `options`.
Flag DescriptorSizesFlag(InspectOptions& options);

}  // namespace glslang_ext
