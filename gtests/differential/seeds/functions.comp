#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { vec4 v; vec3 n; float f; ivec2 i; uvec2 u; dvec2 d; mat3 m; };
const float kRoot = sqrt(2.0) + pow(2.0, 3.0);
const int kSize = max(2, abs(-3));
float table[kSize];
void main() {
  vec3 whole;
  ivec4 exponent;
  uvec2 high, low;
  v = smoothstep(0.0, f, v) + step(kRoot, v) + mod(v, 2.0);
  n = refract(n, cross(n, m[0]), f) + faceforward(n, n, n) + modf(n, whole);
  v = frexp(v, exponent) + ldexp(v, exponent);
  f = atan(f, 2.0) + determinant(m) + distance(n, whole) + inversesqrt(f);
  m = matrixCompMult(transpose(m), outerProduct(n, n)) * inverse(m);
  i = clamp(i, 0, 5) + sign(i) + findMSB(u) + bitCount(i);
  u = bitfieldInsert(u, bitfieldReverse(u), 2, 4) + uaddCarry(u, u, high);
  umulExtended(u, u, high, low);
  u.x = packHalf2x16(v.xy) + packSnorm4x8(v) + floatBitsToUint(f);
  d = fma(d, d, floor(d)) + packDouble2x32(u) + min(d, 1.0);
  bvec2 less = lessThan(i, exponent.xy);
  if (any(not(less)) && all(isnan(d))) i = mix(i, ivec2(1), equal(u, low));
  table[2] = mix(f, 1.0, 0.5) + intBitsToFloat(bitfieldExtract(i.x, 1, 3));
}
