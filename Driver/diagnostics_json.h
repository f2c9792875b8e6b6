#pragma once

#include <span>
#include <string>

#include "glslang-ext/base/render.h"

namespace glslang_ext {

// One line: an array of the errors and warnings, each with its notes inside it.
std::string DiagnosticsAsJson(std::span<const PlacedDiagnostic> diagnostics);

}  // namespace glslang_ext
