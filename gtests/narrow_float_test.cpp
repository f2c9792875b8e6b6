#include <gtest/gtest.h>

#include <cmath>

#include "glslang-ext/types/scalar.h"

namespace glslang_ext::test {
namespace {

using enum Scalar;

double Rounded(Scalar scalar, double real) { return Value::Real(scalar, real).real(); }

TEST(NarrowFloatTest, EveryNumberKeepsItsPattern) {
  for (ScalarSet rest = kEncodedFloats | kHalves; rest != 0; rest &= rest - 1) {
    const Scalar scalar = FirstOf(rest);
    for (uint64_t pattern = 0; pattern < uint64_t{1} << WidthOf(scalar); ++pattern) {
      const Value value = Value::Decode(scalar, pattern);
      if (std::isnan(value.real())) continue;
      ASSERT_EQ(value.Encode(scalar), pattern) << RowOf(scalar).name;
    }
  }
}

TEST(NarrowFloatTest, HasTheLimitsOfItsFormat) {
  const struct {
    Scalar scalar;
    uint64_t largest_pattern;
    double largest, least;
  } formats[] = {{kBfloat16, 0x7f7f, 0x1.fep127, 0x1p-133},
                 {kFloatE5m2, 0x7b, 57344, 0x1p-16},
                 {kFloatE4m3, 0x7e, 448, 0x1p-9},
                 {kFloatE3m2, 0x1f, 28, 0.0625},
                 {kFloatE2m3, 0x1f, 7.5, 0.125},
                 {kFloatE2m1, 0x7, 6, 0.5},
                 {kFloatUe8m0, 0xfe, 0x1p127, 0x1p-126},
                 {kFloatMxint8, 0x7f, 127.0 / 64, 1.0 / 64}};
  for (const auto& format : formats) {
    EXPECT_EQ(Value::Decode(format.scalar, format.largest_pattern).real(), format.largest);
    EXPECT_EQ(Value::Decode(format.scalar, 1).real(), format.least);
  }
}

TEST(NarrowFloatTest, RoundsToNearestEvenAndOverflowsAsItsFormatCan) {
  EXPECT_EQ(Rounded(kFloatE2m1, 2.5), 2);
  EXPECT_EQ(Rounded(kFloatE2m1, 3.5), 4);
  EXPECT_EQ(Rounded(kFloatE2m1, -100), -6);
  EXPECT_EQ(Rounded(kBfloat16, 1 + 0x1.8p-8), 1 + 0x1p-7);
  EXPECT_EQ(Rounded(kFloatE5m2, 1e6), INFINITY);
  EXPECT_EQ(Rounded(kFloatE4m3, 464), 448);
  EXPECT_TRUE(std::isnan(Rounded(kFloatE4m3, 465)));
  EXPECT_EQ(Rounded(kFloatUe8m0, 11), 8);
  EXPECT_EQ(Rounded(kFloatUe8m0, 0), 0x1p-127);
  EXPECT_EQ(Rounded(kFloatMxint8, -100), -127.0 / 64);
}

}  // namespace
}  // namespace glslang_ext::test
