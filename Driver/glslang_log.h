#pragma once

#include <string_view>
#include <vector>

#include "glslang-ext/base/render.h"

namespace glslang_ext {

// Turns glslang's messages into diagnostics called `name`. One that has no place is given to the
// first of `sources`.
std::vector<Diagnostic> ReadGlslangLog(std::string_view log, std::string_view name,
                                       const SourceManager& sources);

}  // namespace glslang_ext
