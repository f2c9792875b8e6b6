#version 460
#extension GL_EXT_shared_memory_block : require
#include "put.glsl"

// flags: --target-env spirv1.4 --target-env vulkan1.1
shared Words { uint words[4]; };
shared Fields { vec2 pair; int number; } fields;

void main() {
  fields.pair = V(vec2(1, 2));
  fields.number = V(-1);
  barrier();
  PUT(uvec3(words[0], words[1], words[2]));  // = 0x3f800000u 0x40000000u 0xffffffffu
}
