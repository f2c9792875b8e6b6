#version 460
#include "put.glsl"

void main() {
  PUT(vec2(radians(V(180.0)), degrees(V(1.0))));  // = ~3.14159 ~57.2958
  PUT(vec3(sin(V(0.5)), cos(V(0.5)), tan(V(0.5))));  // = ~0.47943 ~0.87758 ~0.54630
  PUT(vec3(asin(V(0.5)), acos(V(0.5)), atan(V(0.5))));  // = ~0.52360 ~1.04720 ~0.46365
  PUT(atan(V(vec2(1, -1)), V(vec2(-1, 2))));  // = ~2.35619 ~-0.46365
  PUT(vec3(sinh(V(1.0)), cosh(V(1.0)), tanh(V(1.0))));  // = ~1.17520 ~1.54308 ~0.76159
  PUT(vec3(asinh(V(1.0)), acosh(V(2.0)), atanh(V(0.5))));  // = ~0.88137 ~1.31696 ~0.54931
  PUT(sin(V(vec2(0, 1))));  // = ~0.0 ~0.84147
  PUT(pow(V(vec2(2, 9)), V(vec2(5, 0.5))));  // = ~32.0 ~3.0
  PUT(vec4(exp(V(1.0)), log(V(10.0)), exp2(V(3)), log2(V(32.0))));  // = ~2.71828 ~2.30259 ~8.0 ~5.0
  PUT(vec4(sqrt(V(vec2(4, 2))), inversesqrt(V(vec2(4, 16)))));  // = ~2.0 ~1.41421 ~0.5 ~0.25
  PUT(vec2(sqrt(V(9.0lf)), inversesqrt(V(4.0lf))));  // = ~3.0 ~0.5
}
