#version 460
// A buffer reference in a heap is 8 bytes of plain data, and what it points to can be written.
#extension GL_EXT_structured_descriptor_heap : require
#extension GL_EXT_buffer_reference : require

layout(buffer_reference, buffer_reference_align = 4) buffer Counter { uint value; };
resourceheap Links { uint step; Counter counter; } links;

void main() { links.counter.value = links.step; }
