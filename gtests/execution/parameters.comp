#version 460
#include "put.glsl"

struct Box { int items[3]; vec2 size; };
int global = 1;

int Spoil(int n) { n += 5; return n; }
void Swap(inout float a, inout float b) { float t = a; a = b; b = t; }
void Split(const in vec2 v, out float x, out float y) { x = v.x; y = v.y; }
void Reverse(inout vec3 v) { v = v.zyx; }
int Sum(int a[3]) { a[0] += a[1] + a[2]; return a[0]; }
int[3] Count(int from) { return int[](from, from + 1, from + 2); }
Box Grow(Box box) { box.size *= 2; return box; }
void Fill(out Box box) { box = Box(Count(7), vec2(1, 2)); }

// Parameters are copies, so neither side sees the other change.
int ReadsOld(int copy) { global = 50; return copy; }
int WritesLate(inout int copy) { copy = 60; return global; }
int MovesIndex(out int element) { element = 9; global = 2; return 0; }

void main() {
  int n = V(1);
  PUT(ivec2(Spoil(n), n));  // = 6 1
  vec4 v = V(vec4(1, 2, 3, 4));
  Swap(v.x, v[V(3)]);
  PUT(v);  // = 4.0 2.0 3.0 1.0
  Reverse(v.wxy);
  PUT(v);  // = 4.0 1.0 3.0 2.0
  Split(v.xy, v.y, v.x);
  PUT(v.xy);  // = 1.0 4.0

  int a[3] = Count(V(1));
  PUT(ivec2(Sum(a), a[0]));  // = 6 1
  PUT(Count(10)[V(2)]);  // = 12
  Box box;
  Fill(box);
  PUT(vec4(Grow(box).size, box.size));  // = 2.0 4.0 1.0 2.0
  PUT(Sum(Grow(box).items));  // = 24

  PUT(ReadsOld(global));  // = 1
  PUT(ivec2(WritesLate(global), global));  // = 50 60
  global = 0;
  MovesIndex(a[global]);
  PUT(ivec3(a[0], a[1], a[2]));  // = 9 2 3
  mat2 m = mat2(1, 2, 3, 4);
  n = 0;
  Swap(m[n++][1], m[1].x);
  PUT(m);  // = 1.0 3.0 2.0 4.0
  PUT(n);  // = 1
}
