#version 460
// A literal `heap_offset` on a block of plain data.
#extension GL_EXT_structured_descriptor_heap : require

layout(heap_offset = 1024) resourceheap Point { uint id; float size; } point;
layout(location = 0) out float result;

void main() { result = point.size; }
