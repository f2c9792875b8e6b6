#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "put.glsl"

void main() {
  PUT(ivec2(bitCount(V(i8vec2(-1, 5)))));  // = 8 2
  PUT(uint(bitfieldReverse(V(uint8_t(0x13)))));  // = 0xc8u
  PUT(int(bitfieldReverse(V(1s))));  // = -32768
  PUT(ivec3(findMSB(V(i16vec3(-1, -9, 256)))));  // = -1 3 8
  PUT(ivec2(findLSB(V(u8vec2(0, 0x80)))));  // = -1 7
  PUT(int(bitfieldExtract(V(int8_t(0x70)), 4, 3)));  // = -1
  PUT(uint(bitfieldInsert(V(0xffffus), V(0us), 4, 8)));  // = 0xf00fu
  PUT(ivec2(bitCount(V(i64vec2(-1l, 0x300000001l)))));  // = 64 3
  PUT(ivec3(findLSB(V(u64vec3(0ul, 1ul << 40, (1ul << 40) + 8ul)))));  // = -1 40 3
  PUT(ivec3(findMSB(V(u64vec3(0ul, 1ul << 63, 0x80000000ul)))));  // = -1 63 31
  PUT(ivec4(findMSB(V(i64vec4(-1l, -2l, -(1l << 40), (1l << 32) + 1l)))));  // = -1 0 39 32
}
