#pragma once

#include "glslang-ext/api/module.h"

namespace glslang_ext {

// Our own rules alone, for Vulkan. They need no SPIRV-Tools, and pass a module that does not
// declare DescriptorHeapEXT without reading further. `words` are in this machine's byte order.
Validation CheckHeapRules(std::span<const uint32_t> words);

}  // namespace glslang_ext
