#pragma once

#include <bit>
#include <cstdint>

namespace glslang_ext {

// Each signed integer is followed by the unsigned one of its width.
enum class Scalar : uint8_t {
  kBool,
  kInt8,
  kUint8,
  kInt16,
  kUint16,
  kInt,
  kUint,
  kInt64,
  kUint64,
  kFloat16,
  kFloat,
  kDouble,
};
constexpr int kScalarCount = 12;

constexpr bool IsFloating(Scalar scalar) { return scalar >= Scalar::kFloat16; }
constexpr bool IsInteger(Scalar scalar) { return scalar != Scalar::kBool && !IsFloating(scalar); }
constexpr bool IsSigned(Scalar scalar) {
  return IsInteger(scalar) && static_cast<int>(scalar) % 2 == 1;
}
constexpr bool IsUnsigned(Scalar scalar) { return IsInteger(scalar) && !IsSigned(scalar); }

// In bits. A bool takes 32 wherever it has a layout.
inline constexpr uint8_t kScalarWidths[] = {32, 8, 8, 16, 16, 32, 32, 64, 64, 16, 32, 64};
constexpr uint32_t WidthOf(Scalar scalar) { return kScalarWidths[static_cast<int>(scalar)]; }

constexpr Scalar IntegerOf(uint32_t width, bool is_signed) {
  return static_cast<Scalar>(2 * std::countr_zero(width / 8) + (is_signed ? 1 : 2));
}

using ScalarSet = uint32_t;
constexpr ScalarSet Bit(Scalar scalar) { return 1U << static_cast<int>(scalar); }

constexpr ScalarSet kBools = Bit(Scalar::kBool);
constexpr ScalarSet kBytes = Bit(Scalar::kInt8) | Bit(Scalar::kUint8);
constexpr ScalarSet kShorts = Bit(Scalar::kInt16) | Bit(Scalar::kUint16);
constexpr ScalarSet kInts = Bit(Scalar::kInt) | Bit(Scalar::kUint);
constexpr ScalarSet kLongs = Bit(Scalar::kInt64) | Bit(Scalar::kUint64);
constexpr ScalarSet kHalves = Bit(Scalar::kFloat16);
constexpr ScalarSet kSingles = Bit(Scalar::kFloat);
constexpr ScalarSet kDoubles = Bit(Scalar::kDouble);
constexpr ScalarSet kIntegers = kBytes | kShorts | kInts | kLongs;
constexpr ScalarSet kSignedIntegers =
    Bit(Scalar::kInt8) | Bit(Scalar::kInt16) | Bit(Scalar::kInt) | Bit(Scalar::kInt64);
constexpr ScalarSet kFloats = kHalves | kSingles | kDoubles;
constexpr ScalarSet kNumbers = kIntegers | kFloats;
constexpr ScalarSet kAllScalars = kNumbers | kBools;
constexpr ScalarSet kSmallScalars = kBytes | kShorts | kHalves;

// One scalar of a constant. An integer is extended to 64 bits by its own signedness; a float of
// any width is held as the double of equal value. All bits clear is zero or false in every type.
struct Value {
  uint64_t bits = 0;

  static Value Bool(bool truth) { return {truth ? 1U : 0U}; }
  // These wrap or round to what `scalar` can hold.
  static Value Integer(Scalar scalar, uint64_t bits);
  static Value Real(Scalar scalar, double real);
  // From and to the bit pattern that the scalar has in memory.
  static Value Decode(Scalar scalar, uint64_t pattern);
  uint64_t Encode(Scalar scalar) const;

  int64_t integer() const { return static_cast<int64_t>(bits); }
  double real() const { return std::bit_cast<double>(bits); }
};

Value Convert(Value value, Scalar from, Scalar to);

}  // namespace glslang_ext
