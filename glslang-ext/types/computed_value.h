#pragma once

#include <cmath>
#include <span>

#include "glslang-ext/types/scalar.h"

namespace glslang_ext {

// As Value::Real, for the result of arithmetic. Processors differ in the bits of a NaN, so it
// becomes the first NaN among `operands`, made quiet, or else the negative quiet NaN.
inline Value ComputedValue(Scalar scalar, double real, std::span<const Value> operands = {}) {
  if (!std::isnan(real)) return Value::Real(scalar, real);
  constexpr uint64_t kQuietNan = uint64_t{0x7ff8} << 48;
  for (const Value operand : operands) {
    if (std::isnan(operand.real()))
      return Value::Real(scalar, Value{kQuietNan | operand.bits}.real());
  }
  return Value::Real(scalar, Value{kQuietNan | uint64_t{1} << 63}.real());
}

}  // namespace glslang_ext
