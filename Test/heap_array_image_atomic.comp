#version 460
// An atomic on a heap image takes an untyped texel pointer, and never loads the descriptor.
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap, r32i) coherent uniform iimage2D depths[];

void main() { imageAtomicMin(depths[3], ivec2(1), -1); }
