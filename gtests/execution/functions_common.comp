#version 460
#include "put.glsl"

const vec4 kHalves = vec4(-1.5, -0.25, 0.75, 2.5);

void main() {
  PUT(vec4(abs(V(vec2(-2, 3))), sign(V(vec2(-2, 0)))));  // = 2.0 3.0 -1.0 0.0
  PUT(ivec4(abs(V(ivec2(-2, 3))), sign(V(ivec2(-2, 9)))));  // = 2 3 -1 1
  PUT(floor(V(kHalves)));  // = -2.0 -1.0 0.0 2.0
  PUT(ceil(V(kHalves)));  // = -1.0 0.0 1.0 3.0
  PUT(trunc(V(kHalves)));  // = -1.0 0.0 0.0 2.0
  PUT(roundEven(V(kHalves)));  // = -2.0 0.0 1.0 2.0
  PUT(round(V(vec2(1.4, -1.6))));  // = 1.0 -2.0
  PUT(fract(V(kHalves)));  // = 0.5 0.75 0.75 0.5
  PUT(mod(V(kHalves), V(2.0)));  // = 0.5 1.75 0.75 0.5
  PUT(mod(V(vec2(5, 5)), V(vec2(-4, 4))));  // = -3.0 1.0
  vec2 whole;
  PUT(modf(V(vec2(-1.25, 3.5)), whole.yx));  // = -0.25 0.5
  PUT(whole);  // = 3.0 -1.0

  PUT(vec4(min(V(vec2(1, 5)), V(2.0)), max(V(vec2(1, 5)), V(vec2(3, 4)))));  // = 1.0 2.0 3.0 5.0
  PUT(ivec4(min(V(ivec2(-1, 5)), V(2)), max(V(ivec2(-1, 5)), V(2))));  // = -1 2 2 5
  PUT(uvec2(min(V(~0u), V(2u)), max(V(~0u), V(2u))));  // = 2u 0xffffffffu
  PUT(clamp(V(kHalves), V(-1.0), V(1.0)));  // = -1.0 -0.25 0.75 1.0
  PUT(clamp(V(ivec3(-9, 0, 9)), V(-1), V(1)));  // = -1 0 1
  PUT(clamp(V(uvec2(0, ~0u)), V(uvec2(1, 2)), V(uvec2(3, 4))));  // = 1u 4u
  PUT(mix(V(vec2(0, 10)), V(vec2(4, 30)), V(0.25)));  // = 1.0 15.0
  PUT(mix(V(vec2(1, 2)), V(vec2(3, 4)), V(bvec2(true, false))));  // = 3.0 2.0
  PUT(mix(V(ivec2(1, 2)), V(ivec2(3, 4)), V(bvec2(false, true))));  // = 1 4
  PUT(mix(V(true), V(false), V(true)));  // = false
  PUT(step(V(0.75), V(kHalves)));  // = 0.0 0.0 1.0 1.0
  PUT(smoothstep(V(0.0), V(4.0), V(vec3(-1, 1, 5))));  // = 0.0 ~0.15625 1.0
  PUT(fma(V(vec2(2, 3)), V(vec2(4, 5)), V(vec2(1, -1))));  // = 9.0 14.0
  PUT(float(clamp(V(2.5lf), V(0.0lf), floor(V(1.5lf)))));  // = 1.0

  vec3 special = uintBitsToFloat(V(uvec3(0x7fc00000, 0xff800000, 0x3f800000)));
  PUT(isnan(special));  // = true false false
  PUT(isinf(special));  // = false true false
  PUT(floatBitsToInt(V(vec2(1, -2))));  // = 0x3f800000 0xc0000000
  PUT(intBitsToFloat(V(0x40400000)));  // = 3.0
  ivec2 exponent;
  PUT(frexp(V(vec2(12, -0.25)), exponent));  // = 0.75 -0.5
  PUT(exponent);  // = 4 -1
  PUT(ldexp(V(vec2(0.75, 3)), V(ivec2(4, -1))));  // = 12.0 1.5
}
