#version 460
// With a unified stride, images and buffers both step by the larger descriptor.
// flags: --heap-stride unified
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap, r32i) uniform iimage1D rows[];
layout(descriptor_heap) buffer Size { int width; } sizes[];

void main() { sizes[1].width = imageSize(rows[2]); }
