#version 320 es
// A sample has its sampler's precision, and a size is always `highp`.

precision highp float;
layout(binding = 0) uniform lowp sampler2D map;
layout(location = 0) out vec4 color;

void main() { color = texture(map, vec2(textureSize(map, 0))) * 2.0; }
