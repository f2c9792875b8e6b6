#version 460
// Explicit offsets must be aligned, and must not overlap even with the smallest descriptors.
#extension GL_EXT_structured_descriptor_heap : require

resourceheap Overlapping { vec4 first; layout(offset = 8) float second; } overlapping;
resourceheap Misaligned { layout(offset = 2) float value; } misaligned;
resourceheap Stacked { texture2D map; layout(offset = 0) int value; } stacked;

void main() {}
