#version 460
// Two outputs share a location by their indices, after early tests.

layout(early_fragment_tests) in;
layout(location = 0, index = 0) out vec4 color;
layout(location = 0, index = 1) out vec4 weight;

void main() {
  color = vec4(gl_PointCoord, 0, 1);
  weight = vec4(gl_FrontFacing);
}
