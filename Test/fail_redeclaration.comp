#version 460
// A redeclaration is one error, and later uses add none.

layout(binding = 0) buffer Data { int value; } data;
layout(binding = 1) buffer Other { float amount; } data;

void main() {
  int twice = 1;
  vec2 twice = vec2(2);
  twice.y = data.amount;
}
