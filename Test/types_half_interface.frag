#version 460
// 16-bit inputs and outputs have a capability of their own.
#extension GL_EXT_shader_16bit_storage : require

layout(location = 0) in f16vec2 tint;
layout(location = 0) out vec2 color;

void main() { color = vec2(tint); }
