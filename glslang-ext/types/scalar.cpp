#include "glslang-ext/types/scalar.h"

#include <algorithm>
#include <cmath>

#include "glslang-ext/types/narrow_float.h"

namespace glslang_ext {
namespace {

bool IsNarrowFloat(Scalar scalar) { return (Bit(scalar) & (kHalves | kEncodedFloats)) != 0; }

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
  if (IsNarrowFloat(scalar))
    real = DecodeNarrowFloat(RowOf(scalar), EncodeNarrowFloat(RowOf(scalar), real));
  return {std::bit_cast<uint64_t>(real)};
}

Value Value::Decode(Scalar scalar, uint64_t pattern) {
  if (IsNarrowFloat(scalar))
    return Real(Scalar::kDouble, DecodeNarrowFloat(RowOf(scalar), pattern));
  switch (scalar) {
    case Scalar::kFloat: return Real(scalar, std::bit_cast<float>(static_cast<uint32_t>(pattern)));
    case Scalar::kDouble: return {pattern};
    default: return Integer(scalar, pattern);
  }
}

uint64_t Value::Encode(Scalar scalar) const {
  if (scalar == Scalar::kFloatMxint8 && real() == -2) return 0x80;  // Only a cast gives it.
  if (IsNarrowFloat(scalar)) return EncodeNarrowFloat(RowOf(scalar), real());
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
