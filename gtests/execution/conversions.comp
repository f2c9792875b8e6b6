#version 460
#include "put.glsl"

int Which(int x) { return 1; }
int Which(float x) { return 2; }
int Which(double x) { return 3; }
int Wide(double x) { return 4; }
int Wide(float x) { return 5; }
int Pair(float x, int y) { return 6; }
int Pair(float x, float y) { return 7; }
float Widened(int x) { return x; }
void SetToMinusTwo(out int x) { x = -2; }

void main() {
  PUT(ivec3(V(2.9), V(-2.9), V(true)));  // = 2 -2 1
  PUT(uvec3(V(3e9), V(-1), V(false)));  // = 3000000000u 0xffffffffu 0u
  PUT(vec3(V(-1), V(0xffffffffu), V(true)));  // = -1.0 4294967296.0 1.0
  PUT(bvec4(V(0.5), V(0.0), V(-3), V(0u)));  // = true false true false
  PUT(int(V(0x80000000u)));  // = -2147483648
  PUT(ivec2(V(vec2(1.5, -1.5))));  // = 1 -1
  PUT(vec2(V(bvec2(true, false))));  // = 1.0 0.0
  PUT(bvec2(V(dvec2(0, 1e-300lf))));  // = false true
  PUT(int(V(16777217.0lf)));  // = 16777217
  PUT(int(float(V(16777217))));  // = 16777216

  PUT(V(-1) + V(2u));  // = 1u
  PUT(V(-1) < V(0u));  // = false
  PUT(V(-6) / V(2u));  // = 0x7ffffffdu
  PUT(V(1) / V(2) + V(1) / V(2.0));  // = 0.5
  PUT(V(ivec2(1, 2)) * V(0.5));  // = 0.5 1.0
  PUT(V(true) ? V(1) : V(2.5));  // = 1.0
  PUT(V(ivec2(1, 2)) == V(vec2(1, 2)));  // = true
  PUT(Widened(V(-3)));  // = -3.0
  float f = V(7u);
  f *= V(2);
  PUT(f);  // = 14.0
  SetToMinusTwo(f);
  PUT(f);  // = -2.0

  PUT(ivec3(Which(V(1)), Which(V(1.0)), Which(V(1.0lf))));  // = 1 2 3
  PUT(ivec3(Which(V(1u)), Wide(V(1)), Pair(V(1), V(1))));  // = 2 5 6
  PUT(max(V(1), V(2.5)));  // = 2.5
  PUT(min(V(-1), V(2u)));  // = 2u
}
