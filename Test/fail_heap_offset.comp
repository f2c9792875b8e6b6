#version 460
// A `heap_offset` is an integer that is not negative and that nothing can write.
#extension GL_EXT_structured_descriptor_heap : require

uint writable;
layout(heap_offset = writable) resourceheap A { int a; };
layout(heap_offset = -4) resourceheap B { int b; };
layout(heap_offset = 1.5) resourceheap C { int c; };
layout(heap_offset = 4, binding = 0) uniform D { int d; };

void main() {}
