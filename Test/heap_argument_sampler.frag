#version 460
// A function gets a heap's texture and sampler by value, and its twin gets bound ones by pointer.
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap) uniform texture2D maps[];
layout(descriptor_heap) uniform sampler modes[];
layout(binding = 0) uniform texture2D map;
layout(binding = 1) uniform sampler mode;
layout(location = 0) out vec4 color;

vec4 center(texture2D t, sampler s) { return texture(sampler2D(t, s), vec2(0.5)); }
void main() { color = center(maps[1], modes[2]) + center(map, mode); }
