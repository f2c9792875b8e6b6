#version 460
// `descriptor_size` on an array is its stride, so what follows has a literal offset.
#extension GL_EXT_structured_descriptor_heap : require

resourceheap Job { layout(descriptor_size = 128, r32i) iimage1D targets[3]; int value; } job;

void main() { imageStore(job.targets[2], 0, ivec4(job.value)); }
