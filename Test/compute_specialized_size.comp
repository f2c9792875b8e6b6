#version 460
// For Vulkan 1.3 a specialized workgroup size is LocalSizeId.

layout(local_size_x = 32, local_size_x_id = 7) in;
shared uint width;

void main() { width = gl_WorkGroupSize.x; }
