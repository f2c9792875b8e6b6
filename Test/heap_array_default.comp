#version 460
// After a default declaration, only a uniform with a binding stays out of the heap.
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap) uniform;
layout(r32f) uniform image2D in_heap[];
layout(binding = 3, r32f) uniform image2D bound;

void main() { imageStore(bound, ivec2(0), imageLoad(in_heap[1], ivec2(0))); }
