#pragma once

#include "SPIRV/inspect/context.h"
#include "SPIRV/inspect/reflection.h"

namespace glslang_ext::spirv {

// Adds the inputs and outputs, and the variables that the interface lists but nothing reaches.
void AddStageInterface(EntryPointContext& context, EntryPoint& entry_point);

}  // namespace glslang_ext::spirv
