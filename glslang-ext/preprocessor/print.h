#pragma once

#include <string>

#include "glslang-ext/base/diagnostics.h"
#include "glslang-ext/base/source.h"
#include "glslang-ext/preprocessor/preprocessor.h"

namespace glslang_ext {

// GLSL text for a stream that was made `for_printing`. It compiles to the same module, and through
// empty lines and `#line` its diagnostics name the original lines. They name the original files
// too where an extension lets `#line` do so; with `names_files` the text enables one if need be.
// Empty, with an error, if it would be too long.
std::string PrintTokens(const TokenStream& stream, const SourceManager& sources,
                        Diagnostics& diagnostics, bool names_files = false);

// As `#line` takes it. That has no escapes, so what would end the string becomes `?`.
std::string QuoteFileName(std::string_view name);

}  // namespace glslang_ext
