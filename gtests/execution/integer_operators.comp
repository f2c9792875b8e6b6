#version 460
#include "put.glsl"

void main() {
  PUT(V(7) + V(5) * V(-2) - V(1));  // = -4
  PUT(ivec3(V(-7) / V(2), V(7) / V(-2), V(7) % V(4)));  // = -3 -3 3
  PUT(uvec2(V(0xfffffff9u) / V(2u), V(0xfffffff9u) % V(10u)));  // = 0x7ffffffcu 9u
  PUT(V(2147483647) + V(1));  // = -2147483648
  PUT(V(0u) - V(1u));  // = 0xffffffffu
  PUT(V(65537) * V(65537));  // = 131073
  PUT(-V(3u));  // = 0xfffffffdu
  PUT(ivec4(V(12) & V(10), V(12) | V(10), V(12) ^ V(10), ~V(12)));  // = 8 14 6 -13
  // A shift has the type of its left operand.
  PUT(V(-16) >> V(2u));  // = -4
  PUT(V(0xfffffff0u) >> V(2));  // = 0x3ffffffcu
  PUT(V(1) << V(31u));  // = -2147483648
  PUT(V(ivec3(1, 2, -8)) << V(1u));  // = 2 4 -16
  PUT(V(uvec2(64, 64)) >> V(ivec2(1, 3)));  // = 32u 8u
  PUT(V(10) - V(ivec2(1, 2)));  // = 9 8
  PUT(V(17u) % V(uvec3(2, 5, 9)));  // = 1u 2u 8u
  PUT(V(ivec2(6, 5)) & V(3));  // = 2 1
  PUT(bvec4(V(-1) < V(0), V(0xffffffffu) < V(0u), V(2) <= V(2), V(2u) >= V(3u)));  // = true false true false
  PUT(bvec3(V(true) ^^ V(true), !V(false), V(true) != V(false)));  // = false true true
  PUT(1 + V(2) << 1 + 1 & 0xd | 2 ^ 3);  // = 13
  PUT(ivec3(010, 0x1F, 0xffffffff));  // = 8 31 -1

  int a = V(100);
  a += 5; a -= 1; a *= 2; a /= 4; a %= 30; a <<= 3; a >>= 1; a |= 5; a &= 0x7c; a ^= 0xf;
  PUT(a);  // = 83
  uvec2 b = V(uvec2(1, 2));
  b <<= 2; b += 1; b *= uvec2(2, 3);
  PUT(b);  // = 10u 27u
}
