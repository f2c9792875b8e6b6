#version 460
#include "put.glsl"

void main() {
  PUT(vec2(length(V(vec3(2, 3, 6))), length(V(-2.0))));  // = ~7.0 ~2.0
  PUT(vec2(distance(V(vec2(1, 1)), V(vec2(4, 5))), distance(V(1.0), V(4.0))));  // = ~5.0 ~3.0
  PUT(vec2(dot(V(vec3(1, 2, 3)), V(vec3(4, 5, 6))), dot(V(2.0), V(3.0))));  // = 32.0 6.0
  PUT(cross(V(vec3(1, 2, 3)), V(vec3(4, 5, 6))));  // = -3.0 6.0 -3.0
  PUT(vec3(normalize(V(vec2(3, -4))), normalize(V(-5.0))));  // = ~0.6 ~-0.8 ~-1.0
  PUT(faceforward(V(vec2(1, 2)), V(vec2(1, 0)), V(vec2(1, 0))));  // = -1.0 -2.0
  PUT(faceforward(V(vec2(1, 2)), V(vec2(-1, 0)), V(vec2(1, 0))));  // = 1.0 2.0
  PUT(reflect(V(vec2(1, -2)), V(vec2(0, 1))));  // = 1.0 2.0
  PUT(refract(V(vec2(0.6, -0.8)), V(vec2(0, 1)), V(0.5)));  // = ~0.3 ~-0.95394
  PUT(refract(V(vec2(0.6, -0.8)), V(vec2(0, 1)), V(2.0)));  // = 0.0 0.0
  PUT(float(length(V(dvec2(3, 4)))));  // = ~5.0

  PUT(lessThan(V(ivec3(-1, 0, 1)), V(ivec3(0))));  // = true false false
  PUT(lessThanEqual(V(uvec3(~0u, 1, 0)), V(uvec3(1))));  // = false true true
  PUT(greaterThan(V(vec3(-1, 0, 1)), V(vec3(0))));  // = false false true
  PUT(greaterThanEqual(V(ivec3(-1, 0, 1)), V(vec3(0))));  // = false true true
  PUT(equal(V(bvec2(true, false)), V(bvec2(true))));  // = true false
  PUT(notEqual(V(vec2(1, 2)), V(vec2(1))));  // = false true
  PUT(bvec2(any(V(bvec3(false, true, false))), any(V(bvec2(false)))));  // = true false
  PUT(bvec2(all(V(bvec3(true, true, false))), all(V(bvec2(true)))));  // = false true
  PUT(not(V(bvec2(true, false))));  // = false true
}
