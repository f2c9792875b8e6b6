#version 460
// A `heap_offset` from a push constant is read at each access.
#extension GL_EXT_structured_descriptor_heap : require

layout(push_constant) uniform Push { uint start; } push;
layout(heap_offset = push.start) resourceheap Range { float low; float high; } range;
layout(location = 0) out float result;

void main() { result = range.high - range.low; }
