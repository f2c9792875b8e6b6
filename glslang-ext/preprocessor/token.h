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
  kStray,  // A character that GLSL has no use for, which is an error only outside directives.
};

// Whether a token that names no macro goes to the parser as it is.
constexpr bool IsPlain(TokenKind kind) {
  return kind != TokenKind::kEnd && kind != TokenKind::kString && kind < TokenKind::kHash;
}

enum TokenFlag : uint8_t {
  kAfterSpace = 1 << 0,
  kStartsLine = 1 << 1,
  kFromMacro = 1 << 2,
  kNeverExpand = 1 << 3,  // It named a macro during that macro's own expansion.
};

struct Token {
  static constexpr uint32_t kPasted = UINT32_MAX;

  TokenKind kind = TokenKind::kEnd;
  uint8_t flags = 0;  // TokenFlags, the preprocessor's own.
  // For a token from a macro's body, the outermost use of a macro.
  Span span;
  // Where that body has it; kPasted if `##` made it; 0 for any other token.
  uint32_t written_at = 0;
  // The spelling of an identifier or number; a string's contents, with its escapes resolved.
  Name name;
};

// The spelling of punctuation, or words for the other kinds: "an identifier".
std::string_view ToString(TokenKind kind);

// The token as it is written, but a string without its quotes.
inline std::string_view Spelling(const Token& token) {
  return token.name ? token.name.text() : ToString(token.kind);
}

}  // namespace glslang_ext
