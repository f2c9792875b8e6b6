#pragma once

#include <optional>
#include <string_view>

#include "glslang-ext/api/compile.h"

namespace glslang_ext::fuzz {

struct ShaderInput {
  Shader shader;
  CompileOptions options;  // For the native front end alone. Its includes point into the input.
};

// Nothing if the flags are wrong, or would read a file.
std::optional<ShaderInput> ReadShaderInput(std::string_view input);

}  // namespace glslang_ext::fuzz
