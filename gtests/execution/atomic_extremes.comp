#version 460
#extension GL_EXT_shader_atomic_float2 : require
#include "put.glsl"

shared float low, high;

void main() {
  low = high = V(1.0);
  PUT(vec2(atomicMin(low, V(-2.5)), atomicMin(low, V(-1.0))));  // = 1.0 -2.5
  PUT(vec2(atomicMax(high, V(-2.5)), atomicMax(high, V(3.0))));  // = 1.0 1.0
  PUT(vec2(low, high));  // = -2.5 3.0
}
