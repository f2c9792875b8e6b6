#pragma once

#include <string>
#include <string_view>

#include "glslang-ext/base/diagnostics.h"
#include "glslang-ext/base/source.h"

namespace glslang_ext {

// Each diagnostic as `FILE:LINE:COLUMN: error: MESSAGE [name]`, then its source line and a caret.
// One that has no place is given to `main_file` as a whole.
std::string Render(const Diagnostics& diagnostics, const SourceManager& sources,
                   std::string_view main_file);

}  // namespace glslang_ext
