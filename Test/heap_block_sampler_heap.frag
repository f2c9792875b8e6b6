#version 460
// The sampler heap holds plain data beside its samplers.
#extension GL_EXT_structured_descriptor_heap : require

samplerheap Filtering { float bias; sampler modes[]; } filtering;
resourceheap Maps { texture2D albedo; } maps;
layout(location = 0) out vec4 color;

void main() { color = texture(sampler2D(maps.albedo, filtering.modes[1]), vec2(0), filtering.bias); }
