#version 460
// Heap blocks are not arrays, have one layout, and end at an unsized array.
#extension GL_EXT_structured_descriptor_heap : require

resourceheap Many { int value; } many[2];
layout(std140) resourceheap Padded { int value; } padded;
resourceheap Open { int items[]; int after; } open;
resourceheap Sized { layout(descriptor_size = 16) int value; } sized;

void main() {}
