#include "glslang-ext/types/scalar.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace glslang_ext {
namespace {

// A float of fewer than 32 bits, in the format of IEEE 754.
class NarrowFloat {
 public:
  explicit NarrowFloat(Scalar scalar)
      : fraction_bits_(RowOf(scalar).fraction_bits),
        one_(uint64_t{1} << fraction_bits_),
        sign_(uint64_t{1} << (WidthOf(scalar) - 1)),
        infinity_(sign_ - one_),
        min_exponent_(1 - static_cast<int>(infinity_ / one_ / 2)) {}

  // Rounds to nearest, ties to even. A carry out of the significand moves into the exponent.
  uint64_t Encode(double real) const {
    const uint64_t sign = std::signbit(real) ? sign_ : 0;
    if (std::isnan(real)) return sign | infinity_ | one_ / 2;
    if (std::isinf(real)) return sign | infinity_;
    const int exponent = real == 0 ? min_exponent_ : std::max(std::ilogb(real), min_exponent_);
    const auto units = static_cast<uint64_t>(
        std::nearbyint(std::ldexp(std::abs(real), fraction_bits_ - exponent)));
    return sign | std::min((exponent - min_exponent_) * one_ + units, infinity_);
  }

  double Decode(uint64_t pattern) const {
    const auto biased = static_cast<int>((pattern & infinity_) / one_);
    const uint64_t fraction = pattern % one_;
    double magnitude = std::ldexp(static_cast<double>(biased == 0 ? fraction : one_ + fraction),
                                  std::max(biased - 1, 0) + min_exponent_ - fraction_bits_);
    if ((pattern & infinity_) == infinity_) {
      magnitude = fraction == 0 ? std::numeric_limits<double>::infinity()
                                : std::numeric_limits<double>::quiet_NaN();
    }
    return (pattern & sign_) != 0 ? -magnitude : magnitude;
  }

 private:
  int fraction_bits_;
  uint64_t one_;  // The implicit bit of the significand.
  uint64_t sign_;
  uint64_t infinity_;
  int min_exponent_;
};

bool IsNarrowFloat(Scalar scalar) { return (Bit(scalar) & kFloats & kSmallScalars) != 0; }

// GLSL leaves the result undefined out of range; C++ must still not be asked for it.
uint64_t Truncate(double real) {
  constexpr double kTwoTo63 = 9223372036854775808.0;
  if (std::isnan(real)) return 0;
  if (real >= 2 * kTwoTo63) return UINT64_MAX;
  if (real >= 0) return static_cast<uint64_t>(real);
  return static_cast<uint64_t>(static_cast<int64_t>(std::max(real, -kTwoTo63)));
}

}  // namespace

Value Value::Integer(Scalar scalar, uint64_t bits) {
  const uint32_t unused = 64 - WidthOf(scalar);
  if (!IsSigned(scalar)) return {bits << unused >> unused};
  return {static_cast<uint64_t>(static_cast<int64_t>(bits << unused) >> unused)};
}

Value Value::Real(Scalar scalar, double real) {
  if (scalar == Scalar::kFloat) real = static_cast<float>(real);
  if (IsNarrowFloat(scalar)) real = NarrowFloat(scalar).Decode(NarrowFloat(scalar).Encode(real));
  return {std::bit_cast<uint64_t>(real)};
}

Value Value::Decode(Scalar scalar, uint64_t pattern) {
  if (IsNarrowFloat(scalar)) return Real(scalar, NarrowFloat(scalar).Decode(pattern));
  switch (scalar) {
    case Scalar::kFloat: return Real(scalar, std::bit_cast<float>(static_cast<uint32_t>(pattern)));
    case Scalar::kDouble: return {pattern};
    default: return Integer(scalar, pattern);
  }
}

uint64_t Value::Encode(Scalar scalar) const {
  if (IsNarrowFloat(scalar)) return NarrowFloat(scalar).Encode(real());
  if (scalar == Scalar::kFloat) return std::bit_cast<uint32_t>(static_cast<float>(real()));
  return Integer(IntegerOf(WidthOf(scalar), false), bits).bits;
}

Value Convert(Value value, Scalar from, Scalar to) {
  if (to == Scalar::kBool)
    return Value::Bool(IsFloating(from) ? value.real() != 0 : value.bits != 0);
  if (IsInteger(to))
    return Value::Integer(to, IsFloating(from) ? Truncate(value.real()) : value.bits);
  if (IsFloating(from)) return Value::Real(to, value.real());
  if (to == Scalar::kFloat) {  // Going through double would round a 64-bit integer twice.
    return Value::Real(
        to, IsSigned(from) ? static_cast<float>(value.integer()) : static_cast<float>(value.bits));
  }
  return Value::Real(
      to, IsSigned(from) ? static_cast<double>(value.integer()) : static_cast<double>(value.bits));
}

}  // namespace glslang_ext
