#pragma once

#include "SPIRV/inspect/context.h"

namespace glslang_ext::spirv {

// Warns of the members of a heap block or array that overlap each other, or are misaligned, with
// the descriptor sizes that were given. Visits every member, so the caller must have bounded them.
void WarnOfMisfits(EntryPointContext& context, spv::Id view_type, Formula view_offset);

}  // namespace glslang_ext::spirv
