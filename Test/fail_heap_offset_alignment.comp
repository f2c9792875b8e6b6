#version 460
// A constant `heap_offset` must keep the block's members aligned.
#extension GL_EXT_structured_descriptor_heap : require

layout(heap_offset = 6) resourceheap Point { float size; } point;

void main() {}
