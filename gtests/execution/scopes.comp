#version 460
#include "put.glsl"

int x = 1;
const int kTwo = 2;
int from_earlier = x + kTwo;
struct S { int x; };

int Later();
int Global() { return x; }
float sqrt(float a, float b) { return a + b; }

void main() {
  PUT(from_earlier);  // = 3
  // A name's scope begins after its initializer.
  int x = x + 10, y = x + 100;
  PUT(ivec3(x, y, Global()));  // = 11 111 1
  {
    float x = 0.5;
    PUT(x);  // = 0.5
    struct S { vec2 x; } s = S(vec2(x));
    PUT(s.x);  // = 0.5 0.5
  }
  for (int x = 0; x < 1; ++x) PUT(x);  // = 0
  S S = S(x);
  PUT(S.x);  // = 11
  int max = 3;
  PUT(max + Later());  // = 10
  PUT(vec2(sqrt(V(1.0), V(2.0)), sqrt(V(4.0))));  // = 3.0 ~2.0
}

int Later() { return 7; }
