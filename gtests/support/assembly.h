#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace glslang_ext::test {

// The parts of a compute module in SPIR-V assembly. These are there already:
//   %void %bool %int %uint %float %vec2 %vec3 %vec4 %ivec2 %action (a function type)
//   %0u to %4u, %0f, %1f, %texel (an ivec2), %uv (a vec2), %black (a vec4), %flag (a specializable
//   bool) %resource_heap %sampler_heap %heap_ptr %storage_ptr %uniform_ptr (untyped pointer types)
//   %storage_slot %uniform_slot %buffer_size %storage_slots %uniform_slots (arrays in a heap)
//   %sampler %texture (2D) %combined (of %texture) %image (2D, R32ui) %image_size %sampler_size
struct Assembly {
  std::string preamble;  // Further entry points and execution modes.
  std::string names;
  std::string annotations;
  std::string globals;  // Every variable here is in the interface of `main`.
  std::string body;     // Of `main`, between its first label and its return.
  std::string functions;

  // Throws if it does not assemble.
  std::vector<uint32_t> Words() const;
};

std::vector<uint32_t> InOtherByteOrder(std::vector<uint32_t> words);

}  // namespace glslang_ext::test
