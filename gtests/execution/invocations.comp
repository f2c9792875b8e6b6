#version 460
#include "put.glsl"

layout(local_size_x = 2, local_size_y = 2) in;

shared int slots[gl_WorkGroupSize.x * gl_WorkGroupSize.y];
shared ivec4 lanes;
int private_to_each = 0;

void main() {
  uint id = gl_LocalInvocationIndex;
  PUT(gl_LocalInvocationID.xy);  // = 0u 0u  1u 0u  0u 1u  1u 1u
  if (id == 0) PUT(gl_WorkGroupSize * gl_NumWorkGroups);  // = 2u 2u 1u
  private_to_each += int(id);
  slots[id] = 10 * private_to_each;
  // Each must write its own components and no others.
  if (id == 0) lanes.zx = ivec2(3, 1);
  if (id == 1) lanes[V(1)] = 2;
  if (id == 2) lanes.w = 4;
  memoryBarrierShared();
  groupMemoryBarrier();
  barrier();
  PUT(slots[3 - id]);  // = 30 20 10 0
  PUT(lanes[id]);  // = 1 2 3 4
}
