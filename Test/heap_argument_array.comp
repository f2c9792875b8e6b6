#version 460
// A function that takes an array of descriptors is emitted for the array that it gets.
#extension GL_EXT_structured_descriptor_heap : require

resourceheap Targets { layout(r32f) image2D levels[2]; } targets;

void clear(layout(r32f) image2D levels[2], int level) { imageStore(levels[level], ivec2(0), vec4(0)); }
void main() { clear(targets.levels, 1); }
