#pragma once

#include <cstdint>
#include <vector>

#include "SPIRV/module/module.h"

namespace glslang_ext::spirv {

// Makes every pointer into a uniform buffer of the heap untyped. lavapipe crashes on a typed one
// whose struct has no Block.
Result<std::vector<uint32_t>> MakeHeapUniformsUntyped(const Module& module);

}  // namespace glslang_ext::spirv
