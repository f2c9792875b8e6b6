#version 460
// A specialization constant as the `heap_offset` of a block of descriptors.
#extension GL_EXT_structured_descriptor_heap : require

layout(constant_id = 4) const uint kStart = 512;
layout(heap_offset = kStart) resourceheap Targets { layout(r32f) image2D first; } targets;

void main() { imageStore(targets.first, ivec2(0), vec4(1)); }
