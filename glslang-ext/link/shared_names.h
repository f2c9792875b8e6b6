#pragma once

#include <string>
#include <vector>

#include "glslang-ext/ast/program.h"

// GLSL's rule for the stages of one program: what two of them call by one name is one thing.
// Modules cannot answer this, as they need not keep names.
namespace glslang_ext {

struct NameClash {
  Span earlier;  // Each in the sources of its own stage.
  Span later;
  std::string message;  // About the later one.
};

// The outputs of `earlier` against the inputs of `later`, the next stage.
std::vector<NameClash> CompareVaryings(const Program& earlier, const Program& later);
// Uniforms, buffers and heap arrays, of any two stages.
std::vector<NameClash> CompareUniforms(const Program& earlier, const Program& later);

}  // namespace glslang_ext
