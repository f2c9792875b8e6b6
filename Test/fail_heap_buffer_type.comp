#version 460
// A `buffer_type` has no instance and no binding, and lives only in a heap.
#extension GL_EXT_structured_descriptor_heap : require

layout(buffer_type) buffer Named { int value; } instance;
layout(buffer_type, binding = 0) buffer Bound { int value; };
layout(buffer_type) buffer Data { int value; };
void take(Data data) {}

void main() { Data local; }
