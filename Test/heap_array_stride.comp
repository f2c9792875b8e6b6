#version 460
// Two views of one image type with different strides are different array types.
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap, r32f) uniform image2D tight[];
layout(descriptor_heap, r32f, descriptor_stride = 128) uniform image2D loose[];

void main() { imageStore(loose[1], ivec2(0), imageLoad(tight[1], ivec2(0))); }
