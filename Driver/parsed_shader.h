#pragma once

#include <optional>

#include "glslang-ext/base/context.h"
#include "glslang-ext/parser/parse.h"

namespace glslang_ext {

// The tree of a native compile, and all that it points into.
struct ParsedShader {
  Context context;
  std::optional<Program> program;  // Nothing after an error.
};

}  // namespace glslang_ext
