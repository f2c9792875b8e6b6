#pragma once

#include <vector>

#include "SPIRV/analysis/origins.h"
#include "SPIRV/validate/finding.h"

namespace glslang_ext::spirv {

// Finds uses that contradict a resource's declaration, and descriptors read from the wrong heap.
std::vector<Finding> CheckResourceUses(const PointerOrigins& origins);

}  // namespace glslang_ext::spirv
