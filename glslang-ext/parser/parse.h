#pragma once

#include <optional>

#include "glslang-ext/ast/program.h"
#include "glslang-ext/base/context.h"
#include "glslang-ext/check/options.h"
#include "glslang-ext/preprocessor/preprocessor.h"

namespace glslang_ext {

// Parses and checks a shader. The program points into `context`; there is none after any error.
std::optional<Program> Parse(const TokenStream& stream, const LanguageOptions& options,
                             Context& context);

}  // namespace glslang_ext
