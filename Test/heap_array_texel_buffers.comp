#version 460
// Uniform and storage texel buffers take an image descriptor's room.
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap) uniform utextureBuffer sources[];
layout(descriptor_heap, r32ui) uniform uimageBuffer targets[];

void main() { imageStore(targets[1], 7, texelFetch(sources[0], 7)); }
