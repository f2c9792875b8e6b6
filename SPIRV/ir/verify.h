#pragma once

#include "SPIRV/ir/ir_module.h"

namespace glslang_ext::spirv {

// Fails a CHECK unless the function follows the rules in node.h.
void Verify(IrModule& module, const IrFunction& function);

}  // namespace glslang_ext::spirv
