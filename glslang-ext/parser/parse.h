#pragma once

#include <optional>

#include "glslang-ext/ast/program.h"
#include "glslang-ext/base/context.h"
#include "glslang-ext/base/target.h"
#include "glslang-ext/preprocessor/preprocessor.h"

namespace glslang_ext {

struct ParseOptions {
  Stage stage = Stage::kVertex;
  Target target;
  bool auto_map_bindings = false;
  bool auto_map_locations = false;
};

// Parses and checks a shader. The program points into `context`; there is none after any error.
std::optional<Program> Parse(const TokenStream& stream, const ParseOptions& options,
                             Context& context);

}  // namespace glslang_ext
