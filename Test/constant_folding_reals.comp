#version 460
// Every host folds floating-point functions, and their corner cases, to the same bits.

#extension GL_EXT_shader_explicit_arithmetic_types : require

const float kInf = 1.0 / 0.0;
const float kMarked = uintBitsToFloat(0x7fc00123u);
const float kOther = uintBitsToFloat(0xffc00456u);

void Put(vec4 folded) {}
void Put(dvec4 folded) {}
void Put(uvec4 folded) {}

void main() {
  Put(vec4(sin(1.0), cos(1.0), tan(1.0), sin(3.14159274)));
  Put(vec4(sin(1e22), cos(3e38), tan(-1e10), tan(1.57079637)));
  Put(vec4(asin(0.3), acos(-0.3), atan(30.0), atan(-2.0, -3.0)));
  Put(vec4(sinh(0.7), cosh(-20.0), tanh(1e-3), tanh(-200.0)));
  Put(vec4(asinh(-0.7), acosh(1.001), atanh(0.999), atan(-0.0, -0.0)));
  Put(vec4(exp(1.0), exp2(0.1), log(10.0), log2(1e-40)));
  Put(vec4(pow(0.5, 2.2), pow(4097.0, 2.0), pow(-3.0, 5.0), pow(0.0, 0.0)));
  Put(vec4(exp(89.0), exp(-100.0), exp2(-150.0), log(0.0)));
  Put(vec4(1e-45, 1e-38 / 16.0, 1e-400, 1e400));
  Put(vec4(min(0.0, -0.0), max(-0.0, 0.0), round(-0.3), roundEven(2.5)));

  // Some libraries round these twice.
  Put(dvec4(sqrt(0.9999999999999999lf), inversesqrt(3.0lf), round(0.49999999999999994lf),
            ldexp(3.0lf, -1075)));
  Put(dvec4(fma(0.1lf, 10.0lf, -1.0lf), fma(1.0000000074505806lf, 1.0000000149011612lf, 1e-300lf),
            distance(dvec3(1e200lf), dvec3(0, 3e200lf, 1)), mod(-5.3lf, 0.7lf)));
  Put(dvec4(2.4703282292062328e-324lf, 2.2250738585072011e-308lf, 9007199254740993.0lf,
            9007199254740993.00000000000000000000000001lf));

  // A NaN is the first operand that is one. A new one, or that of a sum of products, is negative.
  Put(floatBitsToUint(vec4(0.0 / 0.0, kInf - kInf, sqrt(-1.0), asin(2.0))));
  Put(floatBitsToUint(vec4(log(-1.0), sin(kInf), mod(1.0, 0.0), normalize(vec2(0)).x)));
  Put(floatBitsToUint(vec4(kMarked + kOther, kOther * kMarked, 1.0 - kMarked, cos(kOther))));
  Put(floatBitsToUint(vec4(-kMarked, abs(kOther), fma(0.0, kInf, kMarked), min(kMarked, 1.0))));
  Put(floatBitsToUint(vec4(mat2(kMarked) * vec2(kOther), dot(vec2(kMarked), vec2(1)), 0.0 * kInf)));

  Put(uvec4(int(3e9), uint(-1.5), uint(kMarked), uint(kInf)));
  Put(uvec4(unpack32(int64_t(-1e30)), packHalf2x16(vec2(0.0 / 0.0, 1e-7)),
            packSnorm2x16(vec2(kMarked, -0.5))));
}
