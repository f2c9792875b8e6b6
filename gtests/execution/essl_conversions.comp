#version 310 es
#extension GL_EXT_shader_implicit_conversions : require
#extension GL_EXT_shader_non_constant_global_initializers : require
#include "put.glsl"

float scale = V(3) * 0.5;

void main() {
  PUT(scale + V(2u));  // = 3.5
  PUT(V(-1) + V(2u));  // = 1u
}
