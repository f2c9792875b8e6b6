#pragma once

// The functions of <cmath> whose results differ between C libraries, written so that every host
// computes the same bits. Special values are as in C, but the bits of a NaN are left to the caller.
namespace glslang_ext::real {

// These are correctly rounded.
double Round(double x);
double Ldexp(double x, int exponent);
double Sqrt(double x);
double Fma(double x, double y, double z);

// These are right to about 70 bits before they are rounded.
double Hypot(double x, double y);
double Exp(double x);
double Exp2(double x);
double Log(double x);
double Log2(double x);
double Pow(double x, double y);
double Sin(double x);
double Cos(double x);
double Tan(double x);
double Asin(double x);
double Acos(double x);
double Atan(double x);
double Atan2(double y, double x);
double Sinh(double x);
double Cosh(double x);
double Tanh(double x);
double Asinh(double x);
double Acosh(double x);
double Atanh(double x);

}  // namespace glslang_ext::real
