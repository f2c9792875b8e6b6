#version 460
// Operands, conversions and conditions of the wrong type.

void main() {
  int whole = 1.5;
  vec3 sum = vec3(1) + vec2(1);
  mat2x3 product = mat2x3(1) * mat2x3(1);
  float rest = 5.0 % 2.0;
  if (whole) return;
}
