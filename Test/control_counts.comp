#version 460
// The counts of loops, in the order of their bits, and attributes that add up over declarations.
#extension GL_EXT_control_flow_attributes2 : require
#extension GL_EXT_function_control_attributes : require

shared int n;

[[noinline]] void Outlined();
void Outlined() {
  [[partial_count(5), peel_count(4), iteration_multiple(3), max_iterations(9), min_iterations(6)]]
  while (n < 9) ++n;
}
void Inlined() [[inline]] {
  // SPIR-V forbids a peel count beside DontUnroll.
  [[dont_unroll, peel_count(2), dependency_length(7)]] while (n > 0) --n;
}

void main() {
  Outlined();
  Inlined();
}
