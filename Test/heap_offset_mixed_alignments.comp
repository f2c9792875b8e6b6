#version 460
// The step of a `heap_offset` suits a block with 8-byte data and a descriptor.
#extension GL_EXT_structured_descriptor_heap : require

layout(push_constant) uniform Push { uint start; } push;
layout(buffer_type) buffer Result { double value; };
layout(heap_offset = push.start) resourceheap Job { Result result; double value; } job;

void main() { job.result.value = job.value; }
