#version 460
// Constructors and initializers with too few or too many parts.

struct Pair { int a, b; };

void main() {
  vec4 few = vec4(1, 2);
  vec2 many = vec2(1, 2, 3);
  Pair pair = Pair(1);
  int list[2] = {1, 2, 3};
}
