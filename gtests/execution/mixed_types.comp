#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "put.glsl"

struct Flags { bool one; bvec3 three; bool many[2]; };
shared Flags flags;

void Count(out int n) { n = -3; }
void Halves(out vec2 v) { v = vec2(0.5, 1.5); }

void main() {
  uint u = V(5u);
  u += V(-1);
  u /= V(2);
  PUT(u);  // = 2u
  dvec3 d = dvec3(0);
  Halves(d.zx);
  Count(d[V(1)]);
  PUT(vec3(d));  // = 1.5 -3.0 0.5
  d *= V(mat3(2));
  d += V(ivec3(1));
  PUT(vec3(d));  // = 4.0 -5.0 2.0
  int64_t wide = V(1);
  wide <<= V(uint8_t(33));
  wide -= V(1u);
  PUT(unpackInt2x32(wide));  // = -1 1
  int table[3] = {10, 20, 30};
  PUT(ivec3(table[V(uint8_t(1))], table[V(2s)], ivec2(4, 5)[V(1us)]));  // = 20 30 5

  flags = Flags(V(true), bvec3(V(0), 2u, 0.5), bool[](false, true));
  flags.three[V(1)] = !flags.one;
  PUT(bvec4(flags.three, flags.many[V(1)]));  // = false false true true
  PUT(flags == Flags(true, bvec3(false, false, true), bool[](false, true)));  // = true

  PUT(ivec4(bool(V(0x100000000l)), bool(V(0.0hf)), int8_t(V(true)), float16_t(V(true))));  // = 1 0 1 1
  PUT(ivec2(int8_t(V(-3.7)), uint16_t(V(65535.0lf))));  // = -3 65535
  PUT(vec3(V(int8_t(-3)), V(uint8_t(253)), float16_t(V(2049))));  // = -3.0 253.0 2048.0
  PUT(unpackInt2x32(int64_t(V(uint8_t(255)))));  // = 255 0
  PUT(unpackUint2x32(uint64_t(V(-1s))));  // = 0xffffffffu 0xffffffffu
  PUT(unpackDouble2x32(double(V(0x20000000000002l))));  // = 1u 0x43400000u
  PUT(ivec2(abs(V(-5l)), sign(V(-5l))));  // = 5 -1
  PUT(uvec2(min(V(0x8000us), V(1us)), clamp(V(uint8_t(200)), V(uint8_t(1)), V(uint8_t(100)))));  // = 1u 100u
  PUT(lessThan(V(i64vec2(-1, 1)), V(i64vec2(0))));  // = true false
  PUT(vec3(floor(V(-1.5hf)), mix(V(1.0hf), V(3.0hf), V(0.5hf)), mod(V(-1.0lf), V(4.0lf))));  // = -2.0 2.0 3.0
  precise float exact = (V(1.0) + V(16777216.0)) - V(16777216.0);
  PUT(exact);  // = 0.0
}
