#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "glslang-ext/api/result.h"

// SPIRV-Tools' optimiser does not know OpMemberDecorateIdEXT: it deletes the constants that only
// this names, and takes structs that differ only in it for one type. These two carry such offsets
// through it in a form that it does know, though that form is not valid.

namespace glslang_ext::spirv {

// Makes each OffsetIdEXT a literal Offset that holds a tag, and keeps the constant of each tag
// alive as the operand of an execution mode.
Result<std::vector<uint32_t>> DisguiseOffsetIds(std::span<const uint32_t> words);

Result<std::vector<uint32_t>> RestoreOffsetIds(std::span<const uint32_t> words);

}  // namespace glslang_ext::spirv
