#version 460
// Bound images and samplers are passed by pointer.

layout(binding = 0) uniform sampler2D source;
layout(binding = 1) writeonly uniform image2D target;

void copy(sampler2D from, writeonly image2D to) { imageStore(to, ivec2(0), textureLod(from, vec2(0), 0.0)); }
void main() { copy(source, target); }
