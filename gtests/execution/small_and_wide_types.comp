#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "put.glsl"

int Width(int16_t x) { return 16; }
int Width(int x) { return 32; }
int Width(int64_t x) { return 64; }

void main() {
  PUT(int(V(int8_t(127)) + V(int8_t(1))));  // = -128
  PUT(uint(V(uint8_t(200)) * V(uint8_t(2))));  // = 144u
  PUT(int(V(-32768s) - V(1s)));  // = 32767
  PUT(uint(~V(1us)));  // = 65534u
  PUT(ivec2(V(i8vec2(-128, 64)) >> V(2)));  // = -32 16
  PUT(uint(V(uint8_t(0x81)) << V(1)));  // = 2u
  PUT(ivec2(V(i16vec2(-7, 7)) / V(2s)));  // = -3 3
  PUT(ivec4(int8_t(V(0x1ff)), uint8_t(V(-1)), int16_t(V(0x18000u)), uint16_t(V(int8_t(-1)))));  // = -1 255 -32768 65535
  PUT(uvec2(V(int8_t(-1)), V(uint8_t(255))));  // = 0xffffffffu 255u
  PUT(V(int8_t(-100)) + V(1000));  // = 900
  PUT(bvec2(V(uint8_t(200)) > V(uint8_t(100)), V(int8_t(200)) > V(int8_t(100))));  // = true false
  PUT(ivec3(Width(V(1s)), Width(V(int8_t(1))), Width(V(1l))));  // = 16 32 64
  PUT(ivec2(abs(V(-5s)), max(V(int8_t(-3)), V(int8_t(2)))));  // = 5 2
  uint8_t counter = V(uint8_t(255));
  PUT(uint(++counter));  // = 0u

  PUT(unpackUint2x32(V(0xfffffffful) + V(1ul)));  // = 0u 1u
  PUT(unpackInt2x32(int64_t(V(-2))));  // = -2 -1
  PUT(unpackUint2x32(uint64_t(V(-2))));  // = 0xfffffffeu 0xffffffffu
  PUT(unpackInt2x32(int64_t(V(0xfffffffeu))));  // = -2 0
  PUT(unpackUint2x32(V(1ul) << V(40)));  // = 0u 256u
  PUT(int(V(-6000000000l) / V(1000000000l)));  // = -6
  PUT(uint(V(0xfffffffffffffffful) / V(0x8000000000000000ul)));  // = 1u
  PUT(bvec2(V(-1l) < V(0l), V(-1l) < V(0ul)));  // = true false
  PUT(float(V(0x8000000000000000ul)));  // = 9223372036854775808.0
  PUT(unpackInt2x32(int64_t(V(-4294967296.0))));  // = 0 -1
  PUT(unpackUint2x32(doubleBitsToUint64(V(1.0lf))));  // = 0u 0x3ff00000u

  PUT(float(V(0.1hf)));  // = 0.0999755859375
  PUT(float(V(2048.0hf) + V(1.0hf)));  // = 2048.0
  PUT(vec2(V(f16vec2(1.5, -2)) * V(2.0hf)));  // = 3.0 -4.0
  PUT(V(1.5hf) + V(0.25));  // = 1.75
  PUT(float(dot(V(f16vec2(1, 2)), abs(V(f16vec2(-3, 4))))));  // = 11.0
  PUT(vec2(V(f16mat2(1, 2, 3, 4)) * V(f16vec2(1, 10))));  // = 31.0 42.0
  PUT(uint(float16BitsToUint16(V(-2.0hf))));  // = 0xc000u
  PUT(packFloat2x16(V(f16vec2(1, -2.5))));  // = 0xc1003c00u
  PUT(pack32(V(u8vec4(1, 2, 3, 4))));  // = 0x04030201u
  PUT(ivec2(unpack16(V(0xffff0002))));  // = 2 -1
  PUT(unpack32(pack64(V(u16vec4(1, 2, 3, 4)))));  // = 0x20001u 0x40003u
}
