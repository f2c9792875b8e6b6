#pragma once

#include "glslang-ext/check/expressions.h"

namespace glslang_ext {

// Checks the scope and semantics arguments of an atomic or a barrier, if it has any, against
// GL_KHR_memory_scope_semantics and what Vulkan allows. Those that exist only in the Vulkan memory
// model switch the shader to it.
bool CheckMemorySemantics(Checker& c, const Signature& signature, Operands operands);

}  // namespace glslang_ext
