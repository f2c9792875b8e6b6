#version 460
// A gather with a variable offset needs ImageGatherExtended; a shadow gather takes a reference.

layout(binding = 0) uniform sampler2D map;
layout(binding = 1) uniform sampler2DShadow depths;
layout(location = 0) flat in ivec2 offset;
layout(location = 0) out vec4 color;

void main() { color = textureGatherOffset(map, vec2(0), offset, 2) * textureGather(depths, vec2(0), 0.5); }
