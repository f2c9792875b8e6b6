#pragma once

#include <span>
#include <string>
#include <vector>

#include "glslang-ext/api/compile.h"

namespace glslang_ext {

// `words` must be the native front end's.
Result<std::vector<uint32_t>> OptimizeNatively(std::span<const uint32_t> words,
                                               const CompileOptions& options);

// `words` must be valid, and the result is still to be validated.
Result<std::vector<uint32_t>> OptimizeWithSpirvTools(std::span<const uint32_t> words,
                                                     const std::string& target_env,
                                                     const CompileOptions& options);

}  // namespace glslang_ext
