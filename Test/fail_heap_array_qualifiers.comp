#version 460
// What `GL_EXT_descriptor_heap` forbids in a declaration.
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap, set = 1) uniform texture2D with_set[];
layout(binding = 0, descriptor_stride = 64) uniform texture2D bound_with_stride[2];
layout(descriptor_heap, descriptor_stride = 48) uniform texture2D odd_stride[];
layout(descriptor_heap) uniform sampler2D combined[];
layout(descriptor_heap) uniform texture2D not_an_array;

void main() {}
