#pragma once

#include <vector>

#include "SPIRV/inspect/context.h"
#include "SPIRV/inspect/reflection.h"
#include "glslang-ext/api/result.h"

namespace glslang_ext::spirv {

// Every heap array that the entry point reaches, and every member of each heap block that it does.
Result<std::vector<Resource>> FindHeapResources(EntryPointContext& context);

}  // namespace glslang_ext::spirv
