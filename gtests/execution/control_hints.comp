#version 460
#extension GL_EXT_control_flow_attributes2 : require
#extension GL_EXT_function_control_attributes : require
#include "put.glsl"

int calls = 0;

[[noinline]] int Sum(int count, inout int last) {
  ++calls;
  int sum = 0;
  [[min_iterations(2), iteration_multiple(2)]] for (int i = 0; i < count; ++i) sum += last = i;
  return sum;
}
[[inline]] int Twice(int n) { return n * 2; }

void main() {
  int last = -1;
  PUT(Twice(Sum(V(4), last)));  // = 12
  PUT(ivec3(Sum(V(6), last), last, calls));  // = 15 5 2
}
