#pragma once

#include <cstdint>
#include <span>

#include "SPIRV/inspect/reflection.h"
#include "glslang-ext/api/result.h"

namespace glslang_ext::spirv {

// Describes `emulated` by the heap resources of `real`, which is the same shader with real heaps.
Result<Reflection> InspectEmulated(std::span<const uint32_t> emulated,
                                   std::span<const uint32_t> real, const HeapEmulation& options,
                                   const DescriptorSizes& sizes);

// Where the host writes a heap resource.
struct EmulatedPlace {
  uint32_t binding;
  ResourceKind descriptor;  // The type to write it as; for plain data, that of the heap's buffer.
};

EmulatedPlace EmulatedPlaceOf(HeapForm form, ResourceKind kind, bool is_sampler_heap);

// "typed" or "mutable".
std::string_view ToString(HeapForm form);

}  // namespace glslang_ext::spirv
