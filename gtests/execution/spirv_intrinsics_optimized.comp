#version 460
#extension GL_EXT_spirv_intrinsics : require
#include "put.glsl"

// Only instructions that the optimiser carries along, so that -O does run.
spirv_instruction(extensions = ["SPV_KHR_integer_dot_product"], capabilities = [6019, 6018], id = 4451)
uint dotOfBytes(uint a, uint b, spirv_literal uint format);

uint sumOfBytes(uint a) { return dotOfBytes(a, 0x01010101u, 0); }

void main() {
  uint sum = 0u;
  for (uint i = 1u; i < 3u; ++i) sum += sumOfBytes(V(0x01020304u) * i);
  PUT(sum);  // = 30u
}
