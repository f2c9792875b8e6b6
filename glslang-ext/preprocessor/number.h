#pragma once

#include <cstdint>
#include <optional>

#include "glslang-ext/base/diagnostics.h"
#include "glslang-ext/preprocessor/token.h"
#include "glslang-ext/types/scalar.h"

namespace glslang_ext {

struct Number {
  Scalar scalar;
  uint64_t integer;  // The bit pattern, which fits the scalar: 4294967295 is the `int` -1.
  double real;       // Not yet rounded to the scalar. Infinite if it is too large for a double.
  bool has_suffix = false;  // Of a real.
};

// The value of a kNumber token. Reports a malformed or too large literal, but does not check that
// the extension for its suffix is enabled.
std::optional<Number> ParseNumber(const Token& token, Diagnostics& diagnostics);

}  // namespace glslang_ext
