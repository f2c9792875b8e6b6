// Sums a buffer in shared memory, into one partial sum for each workgroup. It uses ordinary
// bindings, and compiles for Vulkan 1.0.
#version 450

// A power of two.
layout(local_size_x = 64, local_size_x_id = 0) in;

layout(set = 0, binding = 0) readonly buffer Input { float values[]; };
layout(set = 0, binding = 1) writeonly buffer Output { float sums[]; };

shared float partial[gl_WorkGroupSize.x];

void main() {
  uint lane = gl_LocalInvocationID.x;
  uint stride = gl_NumWorkGroups.x * gl_WorkGroupSize.x;

  float sum = 0.0;
  for (uint i = gl_GlobalInvocationID.x; i < values.length(); i += stride) sum += values[i];
  partial[lane] = sum;

  for (uint width = gl_WorkGroupSize.x / 2; width > 0; width /= 2) {
    barrier();
    if (lane < width) partial[lane] += partial[lane + width];
  }
  if (lane == 0) sums[gl_WorkGroupID.x] = partial[0];
}
