#version 460
#include "put.glsl"

struct Inner { float f; uvec2 u; };
struct Outer { int i; Inner inner[2]; };

void main() {
  PUT(vec3(V(2)));  // = 2.0 2.0 2.0
  PUT(vec4(V(ivec2(1, 2)), V(true), V(4u)));  // = 1.0 2.0 1.0 4.0
  PUT(ivec2(V(vec4(1, 2, 3, 4))));  // = 1 2
  PUT(vec3(V(1.0), V(vec4(2, 3, 4, 5))));  // = 1.0 2.0 3.0
  PUT(float(V(vec3(7, 8, 9))));  // = 7.0
  PUT(int(V(mat2(5, 6, 7, 8))));  // = 5
  PUT(vec4(V(mat2(1, 2, 3, 4))));  // = 1.0 2.0 3.0 4.0
  PUT(ivec3(V(mat2(1, 2, 3, 4))));  // = 1 2 3

  PUT(mat2x3(V(2)));  // = 2.0 0.0 0.0  0.0 2.0 0.0
  PUT(mat2(V(vec3(1, 2, 3)), V(4)));  // = 1.0 2.0 3.0 4.0
  PUT(mat3x2(V(1), V(ivec4(2, 3, 4, 5)), V(true)));  // = 1.0 2.0 3.0 4.0 5.0 1.0
  PUT(mat3(V(mat2(2, 3, 4, 5))));  // = 2.0 3.0 0.0  4.0 5.0 0.0  0.0 0.0 1.0
  PUT(mat3x2(V(mat2x3(1, 2, 3, 4, 5, 6))));  // = 1.0 2.0  4.0 5.0  0.0 0.0
  PUT(mat2(dmat3(V(mat2(1, 2, 3, 4)))));  // = 1.0 2.0 3.0 4.0

  Outer a = Outer(V(1), Inner[](Inner(V(2), uvec2(3)), Inner(4.5, V(ivec2(5, 6)))));
  Outer b = {V(1), {{2, {3, 3}}, {V(4.5), uvec2(5, 6)},}};
  PUT(a.inner[0].f);  // = 2.0
  PUT(b.inner[1].u);  // = 5u 6u
  PUT(a == b);  // = true
  b.inner[1].u.y++;
  PUT(bvec2(a == b, a != b));  // = false true
  mat2 m = {{V(1), 2}, vec2(3, 4)};
  PUT(m);  // = 1.0 2.0 3.0 4.0
  PUT(float[](V(1), 2u, 3.5)[1]);  // = 2.0
}
