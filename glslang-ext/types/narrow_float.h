#pragma once

#include <cstdint>

#include "glslang-ext/types/scalar_table.h"

// Between doubles and the bit patterns of floats of fewer than 32 bits.
namespace glslang_ext {

// Rounds to nearest, ties to even. What is too large becomes infinite, or else NaN, or else the
// largest value, by what the format has.
uint64_t EncodeNarrowFloat(const ScalarRow& format, double real);
double DecodeNarrowFloat(const ScalarRow& format, uint64_t pattern);

// The row of an OpTypeFloat with an encoding; null if there is none.
const ScalarRow* FindEncodedFloat(uint32_t width, uint32_t encoding);

}  // namespace glslang_ext
