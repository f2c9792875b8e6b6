#include "glslang-ext/builtins/real_functions.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "glslang-ext/builtins/wide_real.h"

namespace glslang_ext::real {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr Wide kLn2(0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56);
constexpr Wide kHalfPi(0x1.921fb54442d18p0, 0x1.1a62633145c07p-54);

// Below this, an odd function with a slope of 1 at 0 rounds to its argument.
constexpr double kTiny = 0x1p-27;
// A series ends at a term that is this much smaller than its first.
constexpr double kNegligible = 0x1p-80;

// A number whose exponent may lie outside the range of double.
struct Scaled {
  Wide significand;
  int exponent;
};

// The significand is in [0.5, 1), or 0.
Scaled Split(double x) {
  int exponent = 0;
  const double significand = std::frexp(x, &exponent);
  return {significand, exponent};
}

double PowerOfTwo(int exponent) {
  return std::bit_cast<double>(static_cast<uint64_t>(exponent + 1023) << 52);
}

// The neighbour with a greater or a lesser magnitude.
double Step(double x, bool is_outward) {
  const auto bits = std::bit_cast<uint64_t>(x);
  return std::bit_cast<double>(is_outward ? bits + 1 : bits - 1);
}

Wide Shift(Wide x, int exponent) { return {Ldexp(x.high, exponent), Ldexp(x.low, exponent)}; }

double ToDouble(Scaled x) {
  const auto [high, low] = x.significand;
  const double rounded = Ldexp(high, x.exponent);
  if (std::abs(rounded) > std::numeric_limits<double>::min() || low == 0) return rounded;
  // A denormal was rounded again, and `low` decides what looked like a tie.
  const double lost = high - Ldexp(rounded, -x.exponent);
  const bool is_past_tie =
      std::abs(lost) == Ldexp(1, -1075 - x.exponent) && (lost < 0) == (low < 0);
  return is_past_tie ? Step(rounded, (lost < 0) == (high < 0)) : rounded;
}

Wide Root(Wide x) {
  if (x.high == 0) return 0;
  const double root = Sqrt(x.high);
  return ExactSum(root, (x - ExactProduct(root, root)).high / (2 * root));
}

// The sum over i of first * ratio^i / (power + i * step)!, for a `power` of 0 or 1.
Wide FactorialSeries(Wide first, Wide ratio, int power, int step) {
  Wide sum = first;
  for (Wide term = first; std::abs(term.high) > kNegligible * std::abs(first.high);) {
    power += step;
    term = term * ratio / (step == 1 ? power : power * (power - 1));
    sum = sum + term;
  }
  return sum;
}

// The sum over i of first * ratio^i / (2 i + 1).
Wide OddSeries(Wide first, Wide ratio) {
  Wide sum = first;
  Wide power = first;
  for (int odd = 3; std::abs(power.high) > kNegligible * std::abs(first.high); odd += 2) {
    power = power * ratio;
    sum = sum + power / odd;
  }
  return sum;
}

// Far enough out that every exponential has overflowed or vanished.
double Bounded(double x) { return std::clamp(x, -1100.0, 1100.0); }

Scaled Exponential(Wide x) {
  if (Bounded(x.high) != x.high) x = Bounded(x.high);
  const double doublings = Round(x.high / kLn2.high);
  return {FactorialSeries(1, x - kLn2 * doublings, 0, 1), static_cast<int>(doublings)};
}

// Of a finite, positive number: log(m) = 2 atanh((m - 1) / (m + 1)), with m near 1.
Wide Logarithm(Wide x) {
  const Scaled parts = Split(x.high);
  const int exponent = parts.significand.high < 0.7 ? parts.exponent - 1 : parts.exponent;
  const Wide near_one = Shift(x, -exponent);
  const Wide ratio = (near_one - 1) / (near_one + 1);
  return kLn2 * exponent + OddSeries(ratio, ratio * ratio) * 2;
}

double LogarithmOver(Wide divisor, double x) {
  if (x > 0) return x == kInfinity ? x : (Logarithm(x) / divisor).high;
  return x == 0 ? -kInfinity : kNan;
}

// cosh(x) for a `sign` of 1, and sinh(x) for -1, from exp(x) for an x that is not negative.
Scaled Hyperbolic(Scaled growth, double sign) {
  return {growth.significand + Shift(sign / growth.significand, -2 * growth.exponent),
          growth.exponent - 1};
}

// acosh(x) for a `sign` of -1, and asinh(x) for 1, for an x that is not negative.
double InverseHyperbolic(double x, double sign) {
  if (!std::isfinite(x)) return x;
  if (x > 0x1p60) return (Logarithm(x) + kLn2).high;
  return Logarithm(x + Root(ExactProduct(x, x) + sign)).high;
}

// An angle, as quarter turns and at most an eighth of a turn in radians.
struct Reduced {
  uint32_t quarters;
  Wide rest;
};

// Multiplies by only those bits of 2/pi that neither give whole turns nor are too small to matter
// (Payne and Hanek 1983). No double lies nearer than 2^-62 to a quarter turn.
Reduced Reduce(double magnitude) {
  // The point is after the two zeros.
  static constexpr uint32_t kTwoOverPi[] = {
      0,          0,          0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599,
      0x3c439041, 0xfe5163ab, 0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c,
      0xfe1deb1c, 0xb129a73e, 0xe88235f5, 0x2ebb4484, 0xe99c7026, 0xb45f7e41, 0x3991d639,
      0x835339f4, 0x9c845f8b, 0xbdf9283b, 0x1ff897ff, 0xde05980f, 0xef2f118b, 0x5a0a6d1f,
      0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d, 0x7527bac7, 0xebe5f17b, 0x3d0739f7,
      0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046, 0xfc7b6bab};
  if (magnitude <= kHalfPi.high / 2) return {0, magnitude};
  const Scaled parts = Split(magnitude);
  const auto integer = static_cast<uint64_t>(parts.significand.high * 0x1p53);
  const size_t first_bit = parts.exponent + 9;
  const auto factor = [first_bit](size_t word) {
    const uint32_t* at = kTwoOverPi + first_bit / 32 + word;
    return (uint64_t{at[0]} << 32 | at[1]) << first_bit % 32 >> 32;
  };
  // The most significant word is first, and has two bits before the point.
  std::array<uint32_t, 7> product{};
  for (const size_t half : {0, 1}) {
    uint64_t carry = 0;
    for (size_t i = product.size() - half; i-- > 0;) {
      carry += product[i] + factor(i + half) * static_cast<uint32_t>(integer >> 32 * half);
      product[i] = static_cast<uint32_t>(carry);
      carry >>= 32;
    }
  }
  const uint32_t rounds_up = product[0] >> 29 & 1;
  Wide fraction = 0;
  for (size_t i = product.size(); i-- > 0;) {
    const uint32_t word = rounds_up != 0 ? ~product[i] : product[i];
    fraction = fraction * 0x1p-32 + (i == 0 ? word & 0x3fffffff : word) * 0x1p-30;
  }
  return {(product[0] >> 30) + rounds_up, (rounds_up != 0 ? -fraction : fraction) * kHalfPi};
}

Wide Sine(Reduced angle, uint32_t more_quarters) {
  const uint32_t quarters = angle.quarters + more_quarters;
  const Wide ratio = -angle.rest * angle.rest;
  const Wide sine = quarters % 2 == 0 ? FactorialSeries(angle.rest, ratio, 1, 2)
                                      : FactorialSeries(1, ratio, 0, 2);
  return quarters % 4 < 2 ? sine : -sine;
}

// The angle of a point that is neither below the x axis nor very near to or far from the origin.
Wide Angle(Wide y, Wide x) {
  if (x.high < 0) return kHalfPi * 2 - Angle(y, -x);
  if (y.high > x.high) return kHalfPi - Angle(x, y);
  Wide tangent = y / x;
  for (int halvings = 0; halvings < 2; ++halvings)
    tangent = tangent / (1 + Root(1 + tangent * tangent));
  return OddSeries(tangent, -tangent * tangent) * 4;
}

Wide OtherLeg(double leg) { return Root(ExactSum(1, -leg) * ExactSum(1, leg)); }

// An odd function with a slope of 1 at 0, from its values at positive arguments.
template <typename Function>
double Odd(double x, Function of_magnitude) {
  if (std::isnan(x) || std::abs(x) < kTiny) return x;
  return x < 0 ? -of_magnitude(-x) : of_magnitude(x);
}

}  // namespace

double Round(double x) {
  const double whole = std::trunc(x);
  return std::abs(x - whole) >= 0.5 ? whole + std::copysign(1.0, x) : whole;
}

double Ldexp(double x, int exponent) {
  if (x == 0 || !std::isfinite(x)) return x;
  const Scaled parts = Split(x);
  const int total = std::clamp(parts.exponent + std::clamp(exponent, -4000, 4000), -1100, 1100);
  // Only the second product can round.
  return parts.significand.high * PowerOfTwo(total / 2) * PowerOfTwo(total - total / 2);
}

double Sqrt(double x) {
  if (x <= 0 || !std::isfinite(x)) return x < 0 ? kNan : x;
  const int half = Split(x).exponent / 2;
  const double square = Ldexp(x, -2 * half);
  // MinGW's library rounds twice. The right root times each of its neighbours brackets the square.
  const double root = std::sqrt(square);
  const double above = Step(root, true);
  const double below = Step(root, false);
  if ((ExactProduct(root, above) - square).high < 0) return Ldexp(above, half);
  return Ldexp((ExactProduct(root, below) - square).high < 0 ? root : below, half);
}

// Boldo and Melquiond 2008: rounding the small parts' sum to odd keeps the last rounding right.
double Fma(double x, double y, double z) {
  if (x == 0 || y == 0 || !std::isfinite(x) || !std::isfinite(y)) return x * y + z;
  if (z == 0) return x * y;
  if (!std::isfinite(z)) return z;
  const Scaled left = Split(x);
  const Scaled right = Split(y);
  const Scaled addend = Split(z);
  const int exponent = left.exponent + right.exponent;
  const int gap = addend.exponent - exponent;
  if (gap > 200) return z;
  const Wide product = ExactProduct(left.significand.high, right.significand.high);
  const Wide large = ExactSum(product.high, Ldexp(addend.significand.high, std::max(gap, -200)));
  const auto [small, lost] = ExactSum(large.low, product.low);
  const bool stays = lost == 0 || std::bit_cast<uint64_t>(small) % 2 == 1;
  const double odd = stays ? small : Step(small, (small < 0) == (lost < 0));
  return ToDouble({ExactSum(large.high, odd), exponent});
}

double Hypot(double x, double y) {
  if (std::isinf(x) || std::isinf(y)) return kInfinity;
  if (std::isnan(x) || std::isnan(y)) return kNan;
  const int exponent = Split(std::max(std::abs(x), std::abs(y))).exponent;
  x = Ldexp(x, -exponent);
  y = Ldexp(y, -exponent);
  return ToDouble({Root(ExactProduct(x, x) + ExactProduct(y, y)), exponent});
}

double Exp(double x) { return std::isnan(x) ? x : ToDouble(Exponential(x)); }
double Exp2(double x) { return std::isnan(x) ? x : ToDouble(Exponential(kLn2 * Bounded(x))); }
double Log(double x) { return LogarithmOver(1, x); }
double Log2(double x) { return LogarithmOver(kLn2, x); }

double Pow(double x, double y) {
  if (x == 1 || y == 0) return 1;
  const bool is_whole = std::trunc(y) == y;
  if (std::isnan(x) || std::isnan(y) || (x < 0 && x != -kInfinity && !is_whole)) return kNan;
  const double sign = is_whole && std::trunc(y / 2) != y / 2 ? std::copysign(1.0, x) : 1;
  const double base = std::abs(x);
  if (base == 1) return sign;
  if (base == 0 || base == kInfinity || std::abs(y) > 0x1p64)
    return sign * ((base > 1) == (y > 0) ? kInfinity : 0);
  return sign * ToDouble(Exponential(Logarithm(base) * y));
}

double Sin(double x) {
  return Odd(x, [](double a) { return a == kInfinity ? kNan : Sine(Reduce(a), 0).high; });
}

double Cos(double x) { return std::isfinite(x) ? Sine(Reduce(std::abs(x)), 1).high : kNan; }

double Tan(double x) {
  return Odd(x, [](double a) {
    if (a == kInfinity) return kNan;
    const Reduced angle = Reduce(a);
    return (Sine(angle, 0) / Sine(angle, 1)).high;
  });
}

double Asin(double x) {
  return Odd(x, [](double a) { return a <= 1 ? Angle(a, OtherLeg(a)).high : kNan; });
}

double Acos(double x) { return std::abs(x) <= 1 ? Angle(OtherLeg(x), x).high : kNan; }
double Atan(double x) { return Atan2(x, 1); }

double Atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return kNan;
  if (std::isinf(x) || std::isinf(y)) {
    x = std::copysign(std::isinf(x) ? 1.0 : 0.0, x);
    y = std::copysign(std::isinf(y) ? 1.0 : 0.0, y);
  }
  if (y == 0) x = std::copysign(1.0, x);
  if (x > 0 && std::abs(y / x) < 0x1p-60) return y / x;
  const int exponent = Split(std::max(std::abs(x), std::abs(y))).exponent;
  return std::copysign(Angle(Ldexp(std::abs(y), -exponent), Ldexp(x, -exponent)).high, y);
}

double Sinh(double x) {
  return Odd(x, [](double a) { return ToDouble(Hyperbolic(Exponential(a), -1)); });
}

double Cosh(double x) {
  return std::isnan(x) ? x : ToDouble(Hyperbolic(Exponential(std::abs(x)), 1));
}

double Tanh(double x) {
  return Odd(x, [](double a) {
    const Scaled growth = Exponential(a);
    return (Hyperbolic(growth, -1).significand / Hyperbolic(growth, 1).significand).high;
  });
}

double Asinh(double x) {
  return Odd(x, [](double a) { return InverseHyperbolic(a, 1); });
}

double Acosh(double x) { return x >= 1 ? InverseHyperbolic(x, -1) : kNan; }

double Atanh(double x) {
  return Odd(x, [](double a) {
    if (a >= 1) return a == 1 ? kInfinity : kNan;
    return Logarithm(ExactSum(1, a) / ExactSum(1, -a)).high / 2;
  });
}

}  // namespace glslang_ext::real
