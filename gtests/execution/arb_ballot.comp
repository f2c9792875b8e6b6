#version 460
#extension GL_ARB_shader_ballot : require
#extension GL_ARB_gpu_shader_int64 : require
#include "put.glsl"

layout(local_size_x = 4) in;

void main() {
  uint id = gl_SubGroupInvocationARB;
  PUT(unpackUint2x32(ballotARB(id != V(1u))));  // = 13u 0u 13u 0u 13u 0u 13u 0u
  PUT(uint(gl_SubGroupEqMaskARB));  // = 1u 2u 4u 8u
  PUT(uint(gl_SubGroupLtMaskARB));  // = 0u 1u 3u 7u
  PUT(uint(gl_SubGroupGeMaskARB & 15ul));  // = 15u 14u 12u 8u
  PUT(readInvocationARB(ivec2(id, -id), V(2u)));  // = 2 -2 2 -2 2 -2 2 -2
  PUT(readFirstInvocationARB(float(id) + V(0.5)));  // = 0.5 0.5 0.5 0.5
}
