#pragma once

#include <bit>
#include <cstdint>
#include <iterator>

#include "glslang-ext/types/scalar_table.h"

namespace glslang_ext {

constexpr int kScalarCount = std::size(kScalarRows);
constexpr const ScalarRow& RowOf(Scalar scalar) { return kScalarRows[static_cast<int>(scalar)]; }

using ScalarSet = uint64_t;
constexpr ScalarSet Bit(Scalar scalar) { return ScalarSet{1} << static_cast<int>(scalar); }
// The set must not be empty.
constexpr Scalar FirstOf(ScalarSet scalars) {
  return static_cast<Scalar>(std::countr_zero(scalars));
}

template <typename Predicate>
consteval ScalarSet ScalarsWhere(Predicate holds) {
  ScalarSet scalars = 0;
  for (const ScalarRow& row : kScalarRows) {
    if (&RowOf(row.scalar) != &row) throw "the rows are not in the order of Scalar";
    if (holds(row)) scalars |= Bit(row.scalar);
  }
  return scalars;
}
template <uint32_t kBits>
constexpr ScalarSet kScalarsOfWidth = ScalarsWhere([](const ScalarRow& row) {
  return row.width == kBits;
});
template <ScalarRow::Class kClass>
constexpr ScalarSet kScalarsOfClass = ScalarsWhere([](const ScalarRow& row) {
  return row.number_class == kClass;
});

constexpr ScalarSet kBools = kScalarsOfClass<ScalarRow::kBool>;
constexpr ScalarSet kSignedIntegers = kScalarsOfClass<ScalarRow::kSigned>;
constexpr ScalarSet kUnsignedIntegers = kScalarsOfClass<ScalarRow::kUnsigned>;
constexpr ScalarSet kFloats = kScalarsOfClass<ScalarRow::kFloat>;
constexpr ScalarSet kMicroscalingFloats = kScalarsOfClass<ScalarRow::kMicroscaling>;
// These have no operators, and so are in none of the other sets by class.
constexpr ScalarSet kEncodedFloats = kScalarsOfClass<ScalarRow::kEncoded> | kMicroscalingFloats;
constexpr ScalarSet kIntegers = kSignedIntegers | kUnsignedIntegers;
constexpr ScalarSet kNumbers = kIntegers | kFloats;
constexpr ScalarSet kAllScalars = kNumbers | kBools;
constexpr ScalarSet kSmallScalars = kNumbers & (kScalarsOfWidth<8> | kScalarsOfWidth<16>);
constexpr ScalarSet kSubByteScalars = kScalarsOfWidth<4> | kScalarsOfWidth<6>;

constexpr ScalarSet kBytes = kIntegers & kScalarsOfWidth<8>;
constexpr ScalarSet kShorts = kIntegers & kScalarsOfWidth<16>;
constexpr ScalarSet kInts = kIntegers & kScalarsOfWidth<32>;
constexpr ScalarSet kLongs = kIntegers & kScalarsOfWidth<64>;
constexpr ScalarSet kHalves = Bit(Scalar::kFloat16);
constexpr ScalarSet kSingles = Bit(Scalar::kFloat);
constexpr ScalarSet kDoubles = Bit(Scalar::kDouble);

constexpr bool IsFloating(Scalar scalar) { return (Bit(scalar) & (kFloats | kEncodedFloats)) != 0; }
constexpr bool IsEncoded(Scalar scalar) { return (Bit(scalar) & kEncodedFloats) != 0; }
constexpr bool IsInteger(Scalar scalar) { return (Bit(scalar) & kIntegers) != 0; }
constexpr bool IsSigned(Scalar scalar) { return (Bit(scalar) & kSignedIntegers) != 0; }
constexpr bool IsUnsigned(Scalar scalar) { return (Bit(scalar) & kUnsignedIntegers) != 0; }
constexpr uint32_t WidthOf(Scalar scalar) { return RowOf(scalar).width; }
// The storage extensions give small types without it.
constexpr const Availability& ArithmeticOn(Scalar scalar) { return RowOf(scalar).arithmetic; }

constexpr Scalar IntegerOf(uint32_t width, bool is_signed) {
  const ScalarSet sized = width == 8    ? kBytes
                          : width == 16 ? kShorts
                          : width == 32 ? kInts
                                        : kLongs;
  return FirstOf(sized & (is_signed ? kSignedIntegers : kUnsignedIntegers));
}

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
