#pragma once

#include <string_view>
#include <vector>

#include "SPIRV/analysis/origins.h"
#include "SPIRV/validate/finding.h"

namespace glslang_ext::spirv {

constexpr std::string_view kRuntimeArrayRule = "VUID-StandaloneSpirv-OpTypeRuntimeArray-04680";

struct RuntimeArrayVerdict {
  std::vector<Finding> findings;
  // The structs that end in a runtime array, lack Block, and are used only where that is allowed.
  std::vector<spv::Id> exempt_structs;
};

// Vulkan's rule on runtime arrays, judged at each use of a struct. One that ends in a runtime array
// needs no Block as the data behind a StorageBuffer OpBufferPointerEXT, or as the base type of an
// untyped access chain into a heap. `origins` must cover the whole module.
RuntimeArrayVerdict CheckRuntimeArrays(const PointerOrigins& origins);

}  // namespace glslang_ext::spirv
