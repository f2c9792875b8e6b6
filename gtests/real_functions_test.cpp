#include "glslang-ext/builtins/real_functions.h"

#include <gtest/gtest.h>

#include <bit>
#include <cfenv>
#include <cmath>
#include <limits>
#include <random>

#include "glslang-ext/api/compile.h"

namespace glslang_ext::real {
namespace {

using Limits = std::numeric_limits<double>;

// Only a library that is known to be accurate can be the reference, and MinGW's is not.
#ifdef __GLIBC__
// Special values, then numbers of every size, most of them moderate.
std::vector<double> Arguments(size_t random_count) {
  std::vector<double> arguments;
  for (const double x : {0.0, 0.5, 1.0, 2.0, 3.0, 710.0, 745.0, Limits::denorm_min(), Limits::max(),
                         Limits::infinity(), Limits::quiet_NaN()}) {
    arguments.insert(arguments.end(), {x, -x});
  }
  constexpr uint64_t kQuiet = uint64_t{1} << 51;  // C leaves signalling NaNs open.
  std::mt19937_64 random;
  for (size_t i = 0; i < random_count; ++i) {
    const uint64_t bits = random();
    arguments.push_back(i % 4 == 0 ? std::bit_cast<double>(bits | kQuiet)
                                   : std::ldexp(static_cast<int64_t>(bits), -95 + bits % 42));
  }
  return arguments;
}

// Within four units in the last place, which covers the errors of the host's library.
void ExpectClose(double ours, double hosts) {
  ASSERT_EQ(std::isnan(ours), std::isnan(hosts));
  if (std::isnan(hosts)) return;
  ASSERT_EQ(std::signbit(ours), std::signbit(hosts));
  ASSERT_DOUBLE_EQ(ours, hosts);
}

TEST(RealFunctionsTest, FunctionsOfOneArgumentAgreeWithTheHost) {
  using Function = double (*)(double);
  const std::pair<Function, Function> functions[] = {
      {Round, std::round}, {Sqrt, std::sqrt},  {Exp, std::exp},   {Exp2, std::exp2},
      {Log, std::log},     {Log2, std::log2},  {Sin, std::sin},   {Cos, std::cos},
      {Tan, std::tan},     {Asin, std::asin},  {Acos, std::acos}, {Atan, std::atan},
      {Sinh, std::sinh},   {Cosh, std::cosh},  {Tanh, std::tanh}, {Asinh, std::asinh},
      {Acosh, std::acosh}, {Atanh, std::atanh}};
  for (const double x : Arguments(2000)) {
    for (size_t i = 0; i < std::size(functions); ++i) {
      ASSERT_NO_FATAL_FAILURE(ExpectClose(functions[i].first(x), functions[i].second(x)))
          << "function " << i << " at " << x;
    }
  }
}

TEST(RealFunctionsTest, FunctionsOfSeveralArgumentsAgreeWithTheHost) {
  const std::vector<double> arguments = Arguments(60);
  for (const double x : arguments) {
    for (const double y : arguments) {
      SCOPED_TRACE(testing::Message() << x << ", " << y);
      ExpectClose(Pow(x, y), std::pow(x, y));
      ExpectClose(Atan2(x, y), std::atan2(x, y));
      ExpectClose(Hypot(x, y), std::hypot(x, y));
      ExpectClose(Fma(x, y, -x * y), std::fma(x, y, -x * y));
      ExpectClose(Fma(x, x, y), std::fma(x, x, y));
      if (HasFailure()) return;
    }
  }
}
#endif

TEST(RealFunctionsTest, GivesTheNearestDouble) {
  EXPECT_EQ(Exp(1), 0x1.5bf0a8b145769p1);
  EXPECT_EQ(Log(10), 0x1.26bb1bbb55516p1);
  EXPECT_EQ(Atan(1), 0x1.921fb54442d18p-1);
  EXPECT_EQ(Sin(0x1.921fb54442d18p1), 0x1.1a62633145c07p-53);
  EXPECT_EQ(Sin(1e22), -0x1.b453ab76bf397p-1);
  // No double is nearer to a quarter turn.
  EXPECT_EQ(Cos(0x1.6ac5b262ca1ffp849), -0x1.14ae72e6ba22fp-61);
}

TEST(RealFunctionsTest, ExactResultsAreExact) {
  for (int exponent = -1074; exponent < 1024; ++exponent) {
    const double power = std::ldexp(1, exponent);
    ASSERT_EQ(Exp2(exponent), power);
    ASSERT_EQ(Pow(2, exponent), power);
    ASSERT_EQ(Log2(power), exponent);
  }
  EXPECT_EQ(Pow(10, 22), 1e22);
  EXPECT_EQ(Pow(-3, 5), -243);
  EXPECT_EQ(Hypot(0x3p1000, 0x4p1000), 0x5p1000);
}

TEST(RealFunctionsTest, RoundsOnlyOnce) {
  EXPECT_EQ(Round(0.5 - 0x1p-54), 0);
  EXPECT_EQ(Sqrt(1 - 0x1p-53), 1 - 0x1p-53);
  EXPECT_EQ(Ldexp(3, -1075), 0x1p-1073);
  // The product is a tie, which the addend breaks.
  EXPECT_EQ(Fma(1 + 0x1p-27, 1 + 0x1p-26, 0x1p-900), 1 + 0x3p-27 + 0x1p-52);
  EXPECT_EQ(Fma(1 + 0x1p-27, 1 + 0x1p-26, -0x1p-900), 1 + 0x3p-27);
  // Just below a tie between denormals.
  EXPECT_EQ(Fma(0x1p-500 + 0x1p-540, 0x1p-575 - 0x1p-615, 0x1p-1074), 0x1p-1074);
}

TEST(RealFunctionsTest, CompilingNeitherUsesNorChangesTheCallersRounding) {
  const Shader shader{.name = "a.comp",
                      .text = "#version 460\nshared float x; void main() { x = 1.0 / 3.0; }",
                      .stage = Stage::kCompute};
  const CompileResult usual = Compile(shader, {});
  ASSERT_EQ(usual.outcome, Outcome::kSuccess);
  std::fesetround(FE_DOWNWARD);
  const CompileResult other = Compile(shader, {});
  const int afterwards = std::fegetround();
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(other.module, usual.module);
  EXPECT_EQ(afterwards, FE_DOWNWARD);
}

}  // namespace
}  // namespace glslang_ext::real
