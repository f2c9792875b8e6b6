#pragma once

#include <cstdint>
#include <string>

#include "SPIRV/module/module.h"

namespace glslang_ext::test {

// What OpConstantSizeOfEXT gives on some device.
struct DeviceSizes {
  uint32_t buffer;
  uint32_t image;
  uint32_t sampler;
  uint32_t acceleration_structure;
};

// The byte of a heap that the function `name` first reads, found as a driver would: from access
// chains, decorations and constant expressions. It shares no layout code with the compiler or the
// inspector. Throws if the function reads no heap, or if an index is not constant.
uint32_t FirstHeapAddress(const spirv::Module& module, const std::string& name,
                          const DeviceSizes& sizes);

}  // namespace glslang_ext::test
