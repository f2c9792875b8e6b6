#version 460
#include "put.glsl"

void main() {
  PUT(V(ivec4(1, 2, 3, 4)).wzyx);  // = 4 3 2 1
  PUT(V(ivec4(1, 2, 3, 4)).abg.yyx);  // = 3 3 4
  PUT(V(ivec2(1, 2)).tsts);  // = 2 1 2 1
  PUT(V(5.0).xxx);  // = 5.0 5.0 5.0
  PUT(V(ivec4(1, 2, 3, 4)).zwx[V(1)]);  // = 4
  PUT(V(bvec3(true, false, false)).yx);  // = false true
  PUT(ivec2(V(vec3(0)).length(), V(vec4(0)).xy.length()));  // = 3 2

  ivec4 v = V(ivec4(1, 2, 3, 4));
  v.zx = ivec2(30, 10);
  PUT(v);  // = 10 2 30 4
  v.xy = v.yx;
  PUT(v);  // = 2 10 30 4
  v.wzy.xz += ivec2(100, 200);
  PUT(v);  // = 2 210 30 104
  v.wzyx = ivec4(1, 2, 3, 4);
  PUT(v);  // = 4 3 2 1
  v.wyx[V(1)] = 7;
  v[V(2)] *= 5;
  PUT(v);  // = 4 7 10 1
  PUT(v.wx++);  // = 1 4
  PUT(v.yz = v.xx);  // = 5 5
  PUT(v);  // = 5 5 5 2
  float f = V(1.0);
  f.x += 2.0;
  PUT(f.r);  // = 3.0

  ivec2 pairs[2] = {ivec2(1, 2), ivec2(3, 4)};
  int i = V(0);
  pairs[i++].yx -= ivec2(1, 5);
  PUT(ivec3(pairs[0], i));  // = -4 1 1
}
