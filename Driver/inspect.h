#pragma once

#include <string>
#include <string_view>

#include "SPIRV/inspect/inspect.h"

// The three forms in which a spirv::Inspect can be written out.

namespace glslang_ext {

// Aligned tables and a map of each heap, for a person.
std::string ReflectionAsText(const spirv::Reflection& reflection);

std::string ReflectionAsJson(const spirv::Reflection& reflection);

// A header for C11 and C++17. Its names start with an identifier that is made from `prefix`. Sizes
// that were given to Inspect are built into its functions.
Result<std::string> ReflectionAsHeader(const spirv::Reflection& reflection,
                                       std::string_view prefix);

}  // namespace glslang_ext
