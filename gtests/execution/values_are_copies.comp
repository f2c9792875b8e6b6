#version 460
#include "put.glsl"

// A value is what it was when it was evaluated, whatever then happens to the variable.
struct Pair { int a[2]; vec2 v; };
Pair global = Pair(int[](1, 2), vec2(3, 4));
shared int in_shared[2];

int Spoil() { global = Pair(int[](-1, -2), vec2(-3, -4)); return 1; }
void Restore() { global = Pair(int[](1, 2), vec2(3, 4)); }
int SecondAfterSpoil(const in int a[2]) { Spoil(); return a[1]; }
int First(Pair pair, int ignored) { return pair.a[0]; }
int FromShared(int a[2]) { in_shared[0] = 9; return a[0]; }
Pair Same() { return global; }
int Both(int a, int b) { return a * 10 + b; }
void ReadsThenWrites(out int written, int read) { written = 7; written += read; }
void Twice(inout int a, inout int b) { a += 1; b += 1; }

void main() {
  PUT(SecondAfterSpoil(global.a));  // = 2
  Restore();
  PUT(First(global, Spoil()));  // = 1
  Restore();
  PUT(vec3(global.v, Spoil()));  // = 3.0 4.0 1.0
  Restore();
  PUT(Same().a[Spoil()]);  // = 2
  Restore();
  PUT(max(global.a[1], Spoil()));  // = 2
  Restore();
  PUT(Pair(global.a, vec2(Spoil())).a[1]);  // = 2
  in_shared[0] = V(5);
  PUT(FromShared(in_shared));  // = 5

  int x = V(1);
  PUT(Both(x, x = 5));  // = 15
  PUT(ivec3(x, ++x, x--));  // = 5 6 6
  ReadsThenWrites(x, x);
  PUT(x);  // = 12
  Twice(x, x);
  PUT(x);  // = 13
  const int snapshot = x;
  x = 0;
  PUT(snapshot);  // = 13

  Restore();
  global = Pair(int[](global.a[1], global.a[0]), global.v.yx);
  PUT(vec4(global.a[0], global.a[1], global.v));  // = 2.0 1.0 4.0 3.0
  mat2 m = V(mat2(1, 2, 3, 4));
  m = mat2(m[1], m[0]);
  m *= m;
  PUT(m);  // = 13.0 20.0 5.0 8.0
}
