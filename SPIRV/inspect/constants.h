#pragma once

#include "SPIRV/inspect/context.h"
#include "SPIRV/inspect/reflection.h"

namespace glslang_ext::spirv {

// By SpecId.
std::vector<SpecConstant> FindSpecConstants(EntryPointContext& context);

std::optional<std::array<WorkgroupExtent, 3>> FindWorkgroupSize(EntryPointContext& context);

}  // namespace glslang_ext::spirv
