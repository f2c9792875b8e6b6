#include "glslang-ext/types/narrow_float.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace glslang_ext {
namespace {

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();

// A sign, an exponent and a fraction, with subnormals, as in IEEE 754.
class SignedFloat {
 public:
  explicit SignedFloat(const ScalarRow& row)
      : format_(row.format),
        fraction_bits_(row.fraction_bits),
        one_(uint64_t{1} << fraction_bits_),
        sign_(uint64_t{1} << (row.width - 1)),
        top_exponent_(sign_ - one_),
        overflow_(format_ == FloatFormat::kIeee ? top_exponent_ : sign_ - 1),
        min_exponent_(1 - static_cast<int>(top_exponent_ / one_ / 2)) {}

  // A carry out of the significand moves into the exponent.
  uint64_t Encode(double real) const {
    const uint64_t sign = std::signbit(real) ? sign_ : 0;
    if (std::isnan(real)) return sign | overflow_ | one_ / 2;
    if (std::isinf(real)) return sign | overflow_;
    const int exponent = real == 0 ? min_exponent_ : std::max(std::ilogb(real), min_exponent_);
    const auto units = static_cast<uint64_t>(
        std::nearbyint(std::ldexp(std::abs(real), fraction_bits_ - exponent)));
    return sign | std::min((exponent - min_exponent_) * one_ + units, overflow_);
  }

  double Decode(uint64_t pattern) const {
    const auto biased = static_cast<int>((pattern & top_exponent_) / one_);
    const uint64_t fraction = pattern % one_;
    double magnitude = std::ldexp(static_cast<double>(biased == 0 ? fraction : one_ + fraction),
                                  std::max(biased - 1, 0) + min_exponent_ - fraction_bits_);
    if (format_ != FloatFormat::kFinite && pattern % sign_ >= overflow_)
      magnitude = fraction == 0 ? kInfinity : kNan;
    return (pattern & sign_) != 0 ? -magnitude : magnitude;
  }

 private:
  FloatFormat format_;
  int fraction_bits_;
  uint64_t one_;  // The implicit bit of the significand.
  uint64_t sign_;
  uint64_t top_exponent_;
  uint64_t overflow_;
  int min_exponent_;
};

constexpr int kScaleBias = 127;
constexpr uint64_t kScaleNan = 255;

uint64_t EncodeScale(double real) {
  if (std::isnan(real) || real == kInfinity) return kScaleNan;
  if (real <= 0) return 0;
  const int below = std::ilogb(real);
  const int nearest = std::ldexp(real, -below) < 1.5 ? below : below + 1;
  return std::clamp<int>(nearest + kScaleBias, 0, kScaleNan);
}

// The range is symmetric, so -128 is never made.
uint64_t EncodeFixedPoint(double real, int fraction_bits) {
  if (std::isnan(real)) return 0;
  const double units = std::clamp(std::nearbyint(std::ldexp(real, fraction_bits)), -127.0, 127.0);
  return static_cast<uint8_t>(static_cast<int>(units));
}

}  // namespace

uint64_t EncodeNarrowFloat(const ScalarRow& format, double real) {
  switch (format.format) {
    case FloatFormat::kScale: return EncodeScale(real);
    case FloatFormat::kFixedPoint: return EncodeFixedPoint(real, format.fraction_bits);
    default: return SignedFloat(format).Encode(real);
  }
}

double DecodeNarrowFloat(const ScalarRow& format, uint64_t pattern) {
  const auto byte = static_cast<uint8_t>(pattern);
  switch (format.format) {
    case FloatFormat::kScale: return byte == kScaleNan ? kNan : std::ldexp(1.0, byte - kScaleBias);
    case FloatFormat::kFixedPoint:
      return std::ldexp(static_cast<int8_t>(byte), -format.fraction_bits);
    default: return SignedFloat(format).Decode(pattern);
  }
}

const ScalarRow* FindEncodedFloat(uint32_t width, uint32_t encoding) {
  for (const ScalarRow& row : kScalarRows) {
    if (row.number_class >= ScalarRow::kEncoded && row.width == width && row.encoding == encoding)
      return &row;
  }
  return nullptr;
}

}  // namespace glslang_ext
