#version 460
// The image that a fetch takes back out of a constructed sampler stays NonUniform.
#extension GL_EXT_nonuniform_qualifier : require

layout(binding = 0) uniform texture2D maps[];
layout(binding = 1) uniform sampler mode;
layout(location = 0) nonuniformEXT flat in int pick;
layout(location = 0) out vec4 color;

void main() { color = texelFetch(sampler2D(maps[pick], mode), ivec2(0), 0); }
