#include "glslang-ext/types/scalar.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace glslang_ext {
namespace {

constexpr uint64_t kHalfSign = 0x8000;
constexpr uint64_t kHalfInfinity = 0x7c00;

// Rounds to nearest, ties to even. A carry out of the significand moves into the exponent.
uint64_t EncodeHalf(double real) {
  const uint64_t sign = std::signbit(real) ? kHalfSign : 0;
  if (std::isnan(real)) return sign | kHalfInfinity | 0x200;
  if (std::isinf(real)) return sign | kHalfInfinity;
  const int exponent = real == 0 ? -14 : std::max(std::ilogb(real), -14);
  const auto units =
      static_cast<uint64_t>(std::nearbyint(std::ldexp(std::abs(real), 10 - exponent)));
  return sign | std::min((static_cast<uint64_t>(exponent + 14) << 10) + units, kHalfInfinity);
}

double DecodeHalf(uint64_t pattern) {
  const auto exponent = static_cast<int>(pattern >> 10 & 0x1f);
  const auto fraction = static_cast<double>(pattern & 0x3ff);
  double magnitude =
      exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
  if (exponent == 0x1f) {
    magnitude = fraction == 0 ? std::numeric_limits<double>::infinity()
                              : std::numeric_limits<double>::quiet_NaN();
  }
  return (pattern & kHalfSign) != 0 ? -magnitude : magnitude;
}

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
  if (scalar == Scalar::kFloat16) real = DecodeHalf(EncodeHalf(real));
  return {std::bit_cast<uint64_t>(real)};
}

Value Value::Decode(Scalar scalar, uint64_t pattern) {
  switch (scalar) {
    case Scalar::kFloat16: return Real(scalar, DecodeHalf(pattern));
    case Scalar::kFloat: return Real(scalar, std::bit_cast<float>(static_cast<uint32_t>(pattern)));
    case Scalar::kDouble: return {pattern};
    default: return Integer(scalar, pattern);
  }
}

uint64_t Value::Encode(Scalar scalar) const {
  switch (scalar) {
    case Scalar::kFloat16: return EncodeHalf(real());
    case Scalar::kFloat: return std::bit_cast<uint32_t>(static_cast<float>(real()));
    default: return Integer(IntegerOf(WidthOf(scalar), false), bits).bits;
  }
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
