#pragma once

#include <optional>

#include "glslang-ext/api/compile.h"
#include "glslang-ext/base/context.h"
#include "glslang-ext/parser/parse.h"

namespace glslang_ext {

// The tree of a native compile, and all that it points into.
struct ParsedShader {
  Context context;
  std::optional<Program> program;  // Nothing after an error.
  std::vector<Token> tokens;       // Only from ParseForPlaces.
};

// Reads a shader only to find where it declares things, whichever front end compiles it.
// Fills in the tokens, and with `wants_tree` the program too if the native front end can.
void ParseForPlaces(const Shader& shader, const CompileOptions& options, bool wants_tree,
                    ParsedShader& parsed);

}  // namespace glslang_ext
