#version 150
// GLSL 1.50 gets tessellation, bit fields, `precise` and the conversion to `uint` from extensions.
#extension GL_ARB_separate_shader_objects : require
#extension GL_ARB_tessellation_shader : require
#extension GL_ARB_gpu_shader5 : require

layout(triangles) in;
layout(location = 0) patch in int bits;
layout(location = 0) out uint count;

void main() {
  count = bitCount(bits);
  precise float x = fma(gl_TessCoord.x, 2.0, 1.0);
  gl_Position.x = x;
}
