#pragma once

#include <span>
#include <string>
#include <vector>

#include "glslang-ext/api/compile.h"

namespace glslang_ext {

// Runs SPIRV-Tools' optimiser as `options` ask. The result is still to be validated.
Result<std::vector<uint32_t>> Optimize(std::span<const uint32_t> words,
                                       const std::string& target_env,
                                       const CompileOptions& options);

}  // namespace glslang_ext
