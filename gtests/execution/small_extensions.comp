#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_null_initializer : require
#extension GL_EXT_expect_assume : require
#extension GL_EXT_integer_dot_product : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "put.glsl"

struct Mixed { vec2 v; int a[2]; };
shared int zeroed[2] = {};

void main() {
  Mixed mixed = {};
  PUT(vec4(mixed.v, mixed.a[1], zeroed[1]));  // = 0.0 0.0 0.0 0.0
  int sum = 0;
  [[unroll]] for (int i = 0; i < 3; ++i) sum += i;
  [[dont_unroll]] while (sum < V(5)) ++sum;
  [[flatten]] if (expectEXT(sum == 5, true)) sum *= 2;
  assumeEXT(sum > 0);
  PUT(expectEXT(sum, 3));  // = 10

  PUT(dotEXT(V(ivec2(-1, 2)), V(ivec2(3, 4))));  // = 5
  PUT(dotEXT(V(u8vec4(255, 1, 0, 0)), V(u8vec4(2, 3, 0, 0))));  // = 513u
  PUT(dotEXT(V(u8vec2(255, 1)), V(i8vec2(-1, 3))));  // = -252
  PUT(dotPacked4x8EXT(V(0x01ff), V(0x0302)));  // = 1
  PUT(dotAccSatEXT(V(ivec2(1, 2)), V(ivec2(3, 4)), V(2147483640)));  // = 2147483647
}
