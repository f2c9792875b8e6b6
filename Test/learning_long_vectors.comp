#version 460
// A long vector has a layout and all the functions. One of a specialized length is replicated.
#extension GL_EXT_long_vector : require

layout(constant_id = 0) const uint kWidth = 6;
layout(binding = 0) buffer Data { float first; vector<float, 5> row; vector<int, 1> single; };
shared vector<float, kWidth> sums;

void main() {
  row = sin(row) / first;
  single = vector<int, 1>(any(isnan(row)));
  sums += first;
}
