#version 460
// `offset` and `align` move members, and `row_major` changes a matrix's size.

layout(push_constant) uniform Data {
  layout(offset = 8) float first;
  layout(align = 32, row_major) mat2x3 m;
  float last;
};
layout(location = 0) out float result;

void main() { result = last; }
