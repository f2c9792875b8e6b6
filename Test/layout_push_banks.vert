#version 460
// Several blocks of push constants, and a uniform block that ends in a runtime array.
#extension GL_NV_push_constant_bank : require
#extension GL_EXT_uniform_buffer_unsized_array : require

layout(push_constant) uniform First { float x; };
layout(push_constant, bank = 2, member_offset = 16) uniform Second { vec4 y; };
layout(binding = 0) uniform Points { vec4 points[]; };
layout(binding = 1) uniform SizedByUse { vec4 corners[]; };

void main() { gl_Position = x * y + points[gl_VertexIndex] + corners[2]; }
