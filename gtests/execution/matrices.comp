#version 460
#include "put.glsl"

const mat2 kA = mat2(1, 2, 3, 4);
const mat2x3 kTall = mat2x3(1, 2, 3, 4, 5, 6);
const mat3x2 kWide = mat3x2(1, 0, 2, 1, 0, 3);

void main() {
  PUT(V(kA) * V(vec2(1, 10)));  // = 31.0 42.0
  PUT(V(vec2(1, 10)) * V(kA));  // = 21.0 43.0
  PUT(V(kTall) * V(ivec2(1, 10)));  // = 41.0 52.0 63.0
  PUT(V(vec3(1, 10, 100)) * V(kTall));  // = 321.0 654.0
  PUT(V(kWide) * V(kTall));  // = 5.0 11.0  14.0 23.0
  PUT(V(kTall) * V(kWide));  // = 1.0 2.0 3.0  6.0 9.0 12.0  12.0 15.0 18.0
  PUT(V(2) * V(kA) + V(kA));  // = 3.0 6.0 9.0 12.0
  PUT(V(10.0) - V(kA));  // = 9.0 8.0 7.0 6.0
  PUT(V(12.0) / V(kA) - V(kA) / V(2.0));  // = ~11.5 ~5.0 ~2.5 ~1.0
  PUT(-V(kA) / V(mat2(1, 2, 1, 2)));  // = -1.0 -1.0 -3.0 -2.0
  PUT(bvec2(V(kA) == V(kA), V(kA) != V(mat2(1, 2, 3, 5))));  // = true true
  PUT(V(kTall)[V(1)][V(2)]);  // = 6.0
  PUT(ivec2(V(kTall).length(), V(kTall)[0].length()));  // = 2 3
  PUT(vec2(V(dmat2(kA)) * V(vec2(1, 10))));  // = 31.0 42.0

  PUT(matrixCompMult(V(kA), V(kA)));  // = 1.0 4.0 9.0 16.0
  PUT(outerProduct(V(vec3(1, 2, 3)), V(vec2(1, 10))));  // = 1.0 2.0 3.0  10.0 20.0 30.0
  PUT(transpose(V(kTall)));  // = 1.0 4.0  2.0 5.0  3.0 6.0
  PUT(vec2(determinant(V(kA)), determinant(V(mat3(2, 0, 1, 1, 3, 0, 0, 1, 4)))));  // = -2.0 25.0
  PUT(determinant(V(mat4(0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4, 0, 7, 8, 9, 1))));  // = -24.0
  PUT(inverse(V(kA)));  // = ~-2.0 ~1.0 ~1.5 ~-0.5
  PUT(inverse(V(mat3(1, 0, 0, 2, 1, 0, 3, 4, 1)))[2]);  // = ~5.0 ~-4.0 ~1.0

  mat2 m = V(kA);
  m *= mat2(0, 1, 1, 0);
  PUT(m);  // = 3.0 4.0 1.0 2.0
  m++;
  m[V(1)].y *= 2;
  m -= 1.0;
  PUT(m);  // = 3.0 4.0 1.0 5.0
  vec2 row = vec2(1, 10);
  row *= m;
  PUT(row);  // = 43.0 51.0
}
