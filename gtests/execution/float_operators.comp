#version 460
#include "put.glsl"

void main() {
  PUT(V(1.5) + V(2.25) * V(2.0) - V(1.0) / V(4.0));  // = 5.75
  PUT(V(12.0) / V(vec3(1, 2, 4)));  // = 12.0 6.0 3.0
  PUT(V(vec2(1, 2)) * V(0.5) - V(vec2(1, 3)));  // = -0.5 -2.0
  PUT(-V(vec2(1, -2)));  // = -1.0 2.0
  PUT(floatBitsToUint(-V(1.0)));  // = 0xbf800000u
  // Each operation rounds to float, folded or not.
  PUT(double(V(16777216.0f) + V(1.0)) == 16777216.0lf);  // = true
  PUT(floatBitsToUint(V(0.1)));  // = 0x3dcccccdu
  PUT(double(V(0.1f)) == V(0.1lf));  // = false
  PUT(V(16777216.0lf) + V(1.0lf) == V(16777217.0lf));  // = true
  PUT(float(V(1.0lf) / V(8.0lf)));  // = 0.125
  PUT(bvec4(V(1.0) < V(2.0), V(2.0) > V(2.0), V(0.0) == V(-0.0), V(1.0) != V(1.0)));  // = true false true false
  PUT(bvec2(V(vec2(1, 2)) == V(vec2(1, 3)), V(vec2(1, 2)) != V(vec2(1, 3))));  // = false true
  PUT(vec3(1e2, .5, 25e-2f));  // = 100.0 0.5 0.25

  vec2 v = V(vec2(1, 2));
  PUT(v++);  // = 1.0 2.0
  PUT(--v);  // = 1.0 2.0
  v /= 2;
  PUT(v);  // = 0.5 1.0
  double d = V(1.0lf);
  PUT(float(++d));  // = 2.0
}
