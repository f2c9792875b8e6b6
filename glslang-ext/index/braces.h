#pragma once

#include "glslang-ext/index/preprocessed_shader.h"

namespace glslang_ext::indexing {

// Adds each `}` that is missing and drops each that is too many, where the indentation suggests.
// Otherwise one such brace would put the rest of the shader in the wrong scope.
void BalanceBraces(PreprocessedShader& shader);

}  // namespace glslang_ext::indexing
