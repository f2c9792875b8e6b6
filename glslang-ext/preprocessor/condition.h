#pragma once

#include <cstdint>
#include <optional>

#include "glslang-ext/base/diagnostics.h"
#include "glslang-ext/preprocessor/expander.h"

namespace glslang_ext {

// Reads the integer expressions of `#if`, `#elif` and `#line`. As in glslang, the arithmetic is on
// 32-bit signed integers, and wraps.
class ConditionReader {
 public:
  ConditionReader(Expander& expander, MacroTable& macros, bool is_es, Diagnostics& diagnostics);

  // Nothing after an error.
  std::optional<int32_t> ReadExpression();

  // The first token that has not been read.
  const Token& next() const { return next_; }
  Token Advance() { return std::exchange(next_, expander_.Next()); }

 private:
  // An operand that `&&` or `||` skips is not `is_live`: only its syntax matters.
  std::optional<int32_t> ReadBinary(int lowest_precedence, bool is_live);
  std::optional<int32_t> ReadUnary(bool is_live);
  std::optional<int32_t> ReadNested(bool is_live);
  std::optional<int32_t> ReadNumber();
  std::optional<int32_t> ReadDefined();
  std::nullopt_t Expected(std::string_view what, const Token& found);

  Expander& expander_;
  MacroTable& macros_;
  bool is_es_;
  Diagnostics& diagnostics_;
  Token next_;
  size_t nesting_ = 0;
};

// Reports that a directive has `found` in the place of `what`.
void ReportExpected(std::string_view what, const Token& found, Diagnostics& diagnostics);

}  // namespace glslang_ext
