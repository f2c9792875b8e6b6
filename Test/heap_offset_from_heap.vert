#version 460
// One heap block gives the `heap_offset` of another, in the other heap.
#extension GL_EXT_structured_descriptor_heap : require

resourceheap Root { uint start; } root;
layout(heap_offset = root.start) samplerheap Leaf { float size; } leaf;
layout(location = 0) out float result;

void main() { result = leaf.size; }
