#version 460
// A specialized workgroup size sizes a shared array.
// flags: --target-env vulkan1.1
layout(local_size_x_id = 0, local_size_y = 2) in;
layout(constant_id = 1) const int kRounds = 3;
const uint kCells = gl_WorkGroupSize.x * kRounds;
shared uint cells[kCells];

void main() {
  cells[kCells - 1] = cells.length();
  barrier();
}
