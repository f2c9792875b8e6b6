#pragma once

#include <cstdint>
#include <string_view>

#include "glslang-ext/base/name.h"
#include "glslang-ext/base/span.h"

namespace glslang_ext {

enum class TokenKind : uint8_t {
  kEnd,
  kIdentifier,  // Keywords too: which words are reserved depends on version and extensions.
  kNumber,
  kString,
  kLeftParen,
  kRightParen,
  kLeftBracket,
  kRightBracket,
  kLeftBrace,
  kRightBrace,
  kDot,
  kComma,
  kColon,
  kSemicolon,
  kQuestion,
  kPlus,
  kMinus,
  kStar,
  kSlash,
  kPercent,
  kShiftLeft,
  kShiftRight,
  kAmpersand,
  kBar,
  kCaret,
  kTilde,
  kBang,
  kIncrement,
  kDecrement,
  kLess,
  kGreater,
  kLessEqual,
  kGreaterEqual,
  kEqualEqual,
  kNotEqual,
  kAndAnd,
  kOrOr,
  kXorXor,
  kAssign,
  kPlusAssign,
  kMinusAssign,
  kStarAssign,
  kSlashAssign,
  kPercentAssign,
  kShiftLeftAssign,
  kShiftRightAssign,
  kAmpersandAssign,
  kBarAssign,
  kCaretAssign,
  // The kinds below never leave the preprocessor.
  kHash,
  kHashHash,
};

struct Token {
  TokenKind kind = TokenKind::kEnd;
  uint8_t flags = 0;  // The preprocessor's own.
  // For a token from a macro's body, the outermost use of a macro.
  Span span;
  // The spelling of an identifier or number; a string's contents, with its escapes resolved.
  Name name;
};

// The spelling of punctuation, or words for the other kinds: "an identifier".
std::string_view ToString(TokenKind kind);

}  // namespace glslang_ext
