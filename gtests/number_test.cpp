#include "glslang-ext/preprocessor/number.h"

#include <gtest/gtest.h>

#include <limits>

#include "glslang-ext/base/context.h"

namespace glslang_ext {
namespace {

using enum Scalar;

std::optional<Number> Parse(std::string_view text, Context& context) {
  return ParseNumber({.kind = TokenKind::kNumber, .name = context.names.Intern(text)},
                     context.diagnostics);
}

TEST(NumberTest, ReadsEveryKind) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  const std::pair<std::string, Number> cases[] = {
      {"0", {kInt, 0}},
      {"017", {kInt, 15}},
      {"0XfE", {kInt, 254}},
      {"4294967295", {kInt, UINT32_MAX}},
      {"0u", {kUint, 0}},
      {"0x1fU", {kUint, 31}},
      {"7s", {kInt16, 7}},
      {"65535US", {kUint16, 65535}},
      {"4294967296l", {kInt64, uint64_t{1} << 32}},
      {"0xffffffffffffffffUl", {kUint64, UINT64_MAX}},
      {"1.", {kFloat, 0, 1}},
      {".5f", {kFloat, 0, 0.5}},
      {"09.5", {kFloat, 0, 9.5}},
      {"25E-2F", {kFloat, 0, 0.25}},
      {"1.5hf", {kFloat16, 0, 1.5}},
      {"0.1LF", {kDouble, 0, 0.1}},
      {"4.9406564584124654e-324lf", {kDouble, 0, std::numeric_limits<double>::denorm_min()}},
      {"1e999", {kFloat, 0, kInfinity}},
      {"1e-99999999999999999999", {kFloat, 0, 0}},
      {"1" + std::string(400, '0') + ".0e-5", {kFloat, 0, kInfinity}},
      {"0." + std::string(400, '0') + "1e5", {kFloat, 0, 0}},
  };
  for (const auto& [text, expected] : cases) {
    Context context;
    const std::optional<Number> number = Parse(text, context);
    ASSERT_TRUE(number) << text;
    EXPECT_EQ(number->scalar, expected.scalar) << text;
    EXPECT_EQ(number->integer, expected.integer) << text;
    EXPECT_EQ(number->real, expected.real) << text;
  }
}

std::string_view ErrorFor(std::string_view text) {
  Context context;
  return Parse(text, context) ? "none" : context.diagnostics.all().at(0).name;
}

TEST(NumberTest, RefusesMalformedLiterals) {
  for (const char* text :
       {"08", "0x", "0xg", "0b1", "1f", "1lf", "1lu", "1a", "1.e", "1e+", "1.0u"}) {
    EXPECT_EQ(ErrorFor(text), "malformed-number") << text;
  }
}

TEST(NumberTest, RefusesIntegersThatDoNotFit) {
  for (const char* text : {"4294967296", "0x100000000u", "65536s", "18446744073709551616ul"}) {
    EXPECT_EQ(ErrorFor(text), "number-too-large") << text;
  }
}

}  // namespace
}  // namespace glslang_ext
