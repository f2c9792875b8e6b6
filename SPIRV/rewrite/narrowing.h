#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "glslang-ext/api/result.h"

// A module that may only store 8- or 16-bit integers may have no constant of such a type, but
// SPIRV-Tools' optimiser makes one when it folds a conversion. These two carry such conversions
// through it as instructions that it does not fold, though that form is not valid.

namespace glslang_ext::spirv {

Result<std::vector<uint32_t>> DisguiseNarrowing(std::span<const uint32_t> words);
Result<std::vector<uint32_t>> RestoreNarrowing(std::span<const uint32_t> words);

}  // namespace glslang_ext::spirv
