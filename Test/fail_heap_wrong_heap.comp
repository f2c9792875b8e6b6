#version 460
// Each kind of descriptor has its own heap.
#extension GL_EXT_structured_descriptor_heap : require

layout(buffer_type) buffer Data { int value; };
resourceheap Resources { sampler mode; };
samplerheap Samplers { texture2D map; Data data; };

void main() {}
