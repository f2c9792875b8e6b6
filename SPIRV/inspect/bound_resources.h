#pragma once

#include "SPIRV/inspect/context.h"
#include "SPIRV/inspect/reflection.h"

namespace glslang_ext::spirv {

// Adds the resources that have a variable of their own, push constants and shader records too.
void AddBoundResources(EntryPointContext& context, EntryPoint& entry_point);

}  // namespace glslang_ext::spirv
