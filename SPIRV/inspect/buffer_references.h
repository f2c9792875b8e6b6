#pragma once

#include <memory>
#include <vector>

#include "SPIRV/inspect/context.h"

namespace glslang_ext::spirv {

// The structs that the module's buffer references point at, in its order.
std::vector<std::shared_ptr<const DataType>> FindReferencedStructs(EntryPointContext& context);

}  // namespace glslang_ext::spirv
