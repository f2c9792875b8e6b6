#version 460
// The members of a heap block without an instance name are globals.
#extension GL_EXT_structured_descriptor_heap : require

resourceheap Sizes { float least; float most; };
layout(location = 0) out float result;

void main() { result = most; }
