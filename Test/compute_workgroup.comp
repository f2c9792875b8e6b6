#version 460
// The workgroup's size is a constant, and a barrier orders shared memory.

layout(local_size_x = 8, local_size_y = 4) in;
shared uint last;

void main() {
  last = gl_WorkGroupID.y * gl_WorkGroupSize.y;
  barrier();
}
