#version 460
// A texture from the resource heap, sampled with a sampler from the sampler heap.
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap) uniform texture2D maps[];
layout(descriptor_heap) uniform sampler modes[];
layout(location = 0) out vec4 color;

void main() { color = texture(sampler2D(maps[5], modes[2]), vec2(0.5)); }
