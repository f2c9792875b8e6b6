#version 460
#include "put.glsl"

void main() {
  uvec2 carry;
  PUT(uaddCarry(V(uvec2(~0u, 1)), V(uvec2(3, 1)), carry));  // = 2u 2u
  PUT(carry);  // = 1u 0u
  PUT(usubBorrow(V(1u), V(2u), carry.y));  // = 0xffffffffu
  PUT(carry);  // = 1u 1u
  umulExtended(V(0x80000001u), V(6u), carry.x, carry.y);
  PUT(carry);  // = 3u 6u
  int high, low;
  imulExtended(V(-2), V(3), high, low);
  PUT(ivec2(high, low));  // = -1 -6
  PUT(bitfieldExtract(V(ivec2(0xf0, 0x70)), V(4), V(4)));  // = -1 7
  PUT(uvec3(bitfieldExtract(V(0xf0u), V(4), V(4)), bitfieldExtract(V(~0u), 0, V(32)), bitfieldExtract(V(~0u), 3, V(0))));  // = 15u 0xffffffffu 0u
  PUT(bitfieldInsert(V(uvec2(0xffff, 0)), V(uvec2(0x12, ~0u)), V(4), V(4)));  // = 0xff2fu 0xf0u
  PUT(bitfieldReverse(V(ivec2(1, 6))));  // = 0x80000000 0x60000000
  PUT(bitCount(V(uvec2(0xf1, ~0u))));  // = 5 32
  PUT(findLSB(V(uvec3(0, 8, 0x80000000))));  // = -1 3 31
  PUT(findMSB(V(ivec4(0, -1, 9, -9))));  // = -1 -1 3 3
  PUT(findMSB(V(uvec2(0, ~0u))));  // = -1 31

  PUT(packUnorm4x8(V(vec4(0, 1, 0.2, 2))));  // = 0xff33ff00u
  PUT(packSnorm4x8(V(vec4(0, 1, -1, -2))));  // = 0x81817f00u
  PUT(packUnorm2x16(V(vec2(1, 0.2))));  // = 0x3333ffffu
  PUT(packSnorm2x16(V(vec2(-1, 1))));  // = 0x7fff8001u
  PUT(packHalf2x16(V(vec2(1, -2.5))));  // = 0xc1003c00u
  PUT(unpackUnorm4x8(V(0xff33ff00u)));  // = 0.0 ~1.0 ~0.2 ~1.0
  PUT(unpackSnorm4x8(V(0x80817f00u)));  // = 0.0 ~1.0 ~-1.0 -1.0
  PUT(vec4(unpackUnorm2x16(V(0x3333ffffu)), unpackSnorm2x16(V(0x7fff8000u))));  // = ~1.0 ~0.2 -1.0 ~1.0
  PUT(unpackHalf2x16(V(0xc1003c00u)));  // = 1.0 -2.5
  PUT(unpackDouble2x32(V(-2.0lf)));  // = 0u 0xc0000000u
  PUT(float(packDouble2x32(V(uvec2(0, 0x3ff80000)))));  // = 1.5
}
