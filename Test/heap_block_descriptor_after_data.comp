#version 460
// A descriptor after plain data is rounded up to its own size, and data follows it directly.
#extension GL_EXT_structured_descriptor_heap : require

resourceheap Job { int row; layout(r32i) iimage1D target; int value; } job;

void main() { imageStore(job.target, job.row, ivec4(job.value)); }
