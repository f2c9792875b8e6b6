#version 460
// `precise` reaches back through a constructor, and leaves other sums alone.

layout(location = 0) in float x;
layout(location = 0) precise out vec2 exact;
layout(location = 1) out float loose;

void main() {
  exact = vec2(x * x + x, 1);
  loose = x - x * x;
}
