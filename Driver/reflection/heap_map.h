#pragma once

#include <string>

#include "SPIRV/inspect/reflection.h"

namespace glslang_ext {

// The bytes that each heap array and block member takes, with the padding between members and the
// views that overlap. Descriptor sizes that are not known are given example values.
std::string WriteHeapMaps(const spirv::Reflection& reflection,
                          const spirv::EntryPoint& entry_point);

}  // namespace glslang_ext
