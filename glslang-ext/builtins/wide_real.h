#pragma once

// Arithmetic to about 100 bits on pairs of doubles (Dekker 1971). It needs every operation rounded
// by itself, so the build forbids fused multiply-adds.
namespace glslang_ext::real {

// The number high + low, where `high` is that sum rounded.
struct Wide {
  // Implicit, so that a formula can mix both kinds of number.
  constexpr Wide(double rounded, double rest = 0)  // NOLINT(google-explicit-constructor)
      : high(rounded), low(rest) {}

  double high;
  double low;
};

inline Wide ExactSum(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

// Exact while the factors and their product lie well inside the range of double.
inline Wide ExactProduct(double a, double b) {
  const auto upper_half = [](double x) {
    const double spread = x * (0x1p27 + 1);
    return spread - (spread - x);
  };
  const double a1 = upper_half(a);
  const double a2 = a - a1;
  const double b1 = upper_half(b);
  const double b2 = b - b1;
  const double product = a * b;
  return {product, a1 * b1 - product + a1 * b2 + a2 * b1 + a2 * b2};
}

inline Wide operator-(Wide a) { return {-a.high, -a.low}; }

inline Wide operator+(Wide a, Wide b) {
  const Wide sum = ExactSum(a.high, b.high);
  return ExactSum(sum.high, sum.low + (a.low + b.low));
}

inline Wide operator-(Wide a, Wide b) { return a + -b; }

inline Wide operator*(Wide a, Wide b) {
  const Wide product = ExactProduct(a.high, b.high);
  return ExactSum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

inline Wide operator/(Wide a, Wide b) {
  const double quotient = a.high / b.high;
  return ExactSum(quotient, (a - b * quotient).high / b.high);
}

}  // namespace glslang_ext::real
