#version 460
// Explicit offsets are literals, in any order; a member without one follows the member before.
#extension GL_EXT_structured_descriptor_heap : require

resourceheap Job {
  layout(offset = 256, r32i) iimage1D target;
  layout(offset = 8) int row;
  int value;
} job;

void main() { imageStore(job.target, job.row, ivec4(job.value)); }
