#include "glslang-ext/preprocessor/condition.h"

#include "glslang-ext/preprocessor/limits.h"
#include "glslang-ext/preprocessor/number.h"

namespace glslang_ext {
namespace {

using enum TokenKind;

// Higher binds tighter; 0 for a token that is no binary operator. GLSL 4.60, section 3.3.
int Precedence(TokenKind kind) {
  switch (kind) {
    case kOrOr: return 1;
    case kAndAnd: return 2;
    case kBar: return 3;
    case kCaret: return 4;
    case kAmpersand: return 5;
    case kEqualEqual:
    case kNotEqual: return 6;
    case kLess:
    case kGreater:
    case kLessEqual:
    case kGreaterEqual: return 7;
    case kShiftLeft:
    case kShiftRight: return 8;
    case kPlus:
    case kMinus: return 9;
    case kStar:
    case kSlash:
    case kPercent: return 10;
    default: return 0;
  }
}

// The operands have 32 bits, so nothing overflows here.
int64_t Apply(TokenKind kind, int64_t a, int64_t b) {
  const bool shifts_all_out = b < 0 || b > 31;
  switch (kind) {
    case kOrOr: return a != 0 || b != 0;
    case kAndAnd: return a != 0 && b != 0;
    case kBar: return a | b;
    case kCaret: return a ^ b;
    case kAmpersand: return a & b;
    case kEqualEqual: return a == b;
    case kNotEqual: return a != b;
    case kLess: return a < b;
    case kGreater: return a > b;
    case kLessEqual: return a <= b;
    case kGreaterEqual: return a >= b;
    case kShiftLeft: return shifts_all_out ? 0 : a << b;
    case kShiftRight: return a >> (shifts_all_out ? 31 : b);
    case kPlus: return a + b;
    case kMinus: return a - b;
    case kStar: return a * b;
    case kSlash: return b == 0 ? 0 : a / b;
    default: return b == 0 ? 0 : a % b;
  }
}

}  // namespace

void ReportExpected(std::string_view what, const Token& found, Diagnostics& diagnostics) {
  if (found.kind == kEnd) {
    diagnostics.Error(found.span, "malformed-directive", "expected {} before the end of the line",
                      what);
  } else {
    diagnostics.Error(found.span, "malformed-directive", "expected {}, not `{}`", what,
                      Spelling(found));
  }
}

ConditionReader::ConditionReader(Expander& expander, MacroTable& macros, bool is_es,
                                 Diagnostics& diagnostics)
    : expander_(expander),
      macros_(macros),
      is_es_(is_es),
      diagnostics_(diagnostics),
      next_(expander.Next()) {}

std::optional<int32_t> ConditionReader::ReadExpression() { return ReadBinary(1, true); }

std::optional<int32_t> ConditionReader::ReadBinary(int lowest_precedence, bool is_live) {
  std::optional<int32_t> left = ReadUnary(is_live);
  while (left && Precedence(next_.kind) >= lowest_precedence) {
    const Token op = Advance();
    const bool is_decided = op.kind == (*left != 0 ? kOrOr : kAndAnd);
    const std::optional<int32_t> right =
        ReadBinary(Precedence(op.kind) + 1, is_live && !is_decided);
    if (!right) return std::nullopt;
    if (is_live && *right == 0 && (op.kind == kSlash || op.kind == kPercent)) {
      diagnostics_.Error(op.span, "directive-divides-by-zero", "`{}` divides by zero", op.kind);
      return std::nullopt;
    }
    left = static_cast<int32_t>(Apply(op.kind, *left, *right));
  }
  return left;
}

std::optional<int32_t> ConditionReader::ReadUnary(bool is_live) {
  switch (next_.kind) {
    case kNumber: return ReadNumber();
    case kIdentifier: break;
    case kLeftParen:
    case kPlus:
    case kMinus:
    case kTilde:
    case kBang: return ReadNested(is_live);
    default: return Expected("an expression", next_);
  }
  if (next_.name.text() == "defined") return ReadDefined();
  if (is_es_ && is_live) {
    diagnostics_.Error(next_.span, "undefined-macro",
                       "`{}` is not defined, and ESSL does not take it for 0", next_.name);
    return std::nullopt;
  }
  Advance();
  return 0;
}

std::optional<int32_t> ConditionReader::ReadNested(bool is_live) {
  if (nesting_ == kMaxConditionNesting) {
    diagnostics_.Error(next_.span, "condition-nesting-limit",
                       "this expression nests deeper than the limit of {}", kMaxConditionNesting);
    return std::nullopt;
  }
  const TokenKind kind = Advance().kind;
  ++nesting_;
  const std::optional<int32_t> value =
      kind == kLeftParen ? ReadBinary(1, is_live) : ReadUnary(is_live);
  --nesting_;
  if (!value) return std::nullopt;
  switch (kind) {
    case kPlus: return value;
    case kMinus: return static_cast<int32_t>(-int64_t{*value});
    case kTilde: return ~*value;
    case kBang: return *value == 0;
    default: break;
  }
  if (next_.kind != kRightParen) return Expected("`)`", next_);
  Advance();
  return value;
}

std::optional<int32_t> ConditionReader::ReadNumber() {
  const std::optional<Number> number = ParseNumber(next_, diagnostics_);
  if (!number) return std::nullopt;
  if (number->scalar != Scalar::kInt) return Expected("an integer with no suffix", next_);
  Advance();
  return static_cast<int32_t>(number->integer);
}

std::optional<int32_t> ConditionReader::ReadDefined() {
  if ((next_.flags & kFromMacro) != 0) {
    diagnostics_.Error(next_.span, "defined-from-macro", "`defined` cannot come from a macro");
    return std::nullopt;
  }
  Token name = expander_.NextUnexpanded();
  const bool has_parentheses = name.kind == kLeftParen;
  if (has_parentheses) name = expander_.NextUnexpanded();
  if (name.kind != kIdentifier) return Expected("a macro's name after `defined`", name);
  if (has_parentheses) {
    const Token close = expander_.NextUnexpanded();
    if (close.kind != kRightParen) return Expected("`)`", close);
  }
  Advance();
  return macros_.Find(name.name) != nullptr;
}

std::nullopt_t ConditionReader::Expected(std::string_view what, const Token& found) {
  if (!expander_.gave_up()) ReportExpected(what, found, diagnostics_);
  return std::nullopt;
}

}  // namespace glslang_ext
