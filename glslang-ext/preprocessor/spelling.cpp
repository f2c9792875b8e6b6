#include "glslang-ext/preprocessor/spelling.h"

#include <charconv>

namespace glslang_ext {
namespace {

using enum TokenKind;

constexpr std::string_view kEscapeLetters = "abfnrtv\\\"'?";
constexpr std::string_view kEscapeValues = "\a\b\f\n\r\t\v\\\"'?";

size_t SkipWord(const char* text, size_t at) {
  while (IsWordCharacter(text[at])) ++at;
  return at;
}

size_t SkipDigits(const char* text, size_t at) {
  while (IsDigit(text[at])) ++at;
  return at;
}

// Narrower than C's preprocessing number: `0xe+1` is a sum, and `1.0.x` a swizzle. Hexadecimal
// digits pass as a suffix, and ParseNumber judges them.
Lexeme ScanNumber(const char* text) {
  size_t at = SkipDigits(text, 0);
  if (text[at] == '.') at = SkipDigits(text, at + 1);
  if ((text[at] == 'e' || text[at] == 'E') && (text[at + 1] == '+' || text[at + 1] == '-')) at += 2;
  return {kNumber, SkipWord(text, at)};
}

Lexeme ScanString(const char* text) {
  bool is_escaped = false;
  size_t at = 1;
  for (; text[at] != '\n' && text[at] != '\0'; ++at) {
    if (text[at] == '"' && !is_escaped) return {kString, at + 1};
    is_escaped = text[at] == '\\' && !is_escaped;
  }
  return {kStray, at};
}

// A run of non-ASCII bytes is one mistake, and its message splits no character.
Lexeme ScanStray(const char* text) {
  const auto is_ascii = [&](size_t at) { return (text[at] & 0x80) == 0; };
  size_t length = 1;
  while (!is_ascii(0) && !is_ascii(length)) ++length;
  return {kStray, length};
}

Lexeme ScanOperator(const char* text, TokenKind alone, TokenKind with_equals) {
  return text[1] == '=' ? Lexeme{with_equals, 2} : Lexeme{alone, 1};
}

Lexeme ScanOperator(const char* text, TokenKind alone, TokenKind with_equals, TokenKind doubled) {
  return text[1] == text[0] ? Lexeme{doubled, 2} : ScanOperator(text, alone, with_equals);
}

}  // namespace

Lexeme ScanLexeme(const char* text) {
  if (IsWordCharacter(text[0])) {
    return IsDigit(text[0]) ? ScanNumber(text) : Lexeme{kIdentifier, SkipWord(text, 1)};
  }
  if (const TokenKind kind = LonePunctuation(text[0]); kind != kEnd) return {kind, 1};
  switch (text[0]) {
    case '"': return ScanString(text);
    case '.': return IsDigit(text[1]) ? ScanNumber(text) : Lexeme{kDot, 1};
    case '#': return text[1] == '#' ? Lexeme{kHashHash, 2} : Lexeme{kHash, 1};
    case '*': return ScanOperator(text, kStar, kStarAssign);
    case '/': return ScanOperator(text, kSlash, kSlashAssign);
    case '%': return ScanOperator(text, kPercent, kPercentAssign);
    case '!': return ScanOperator(text, kBang, kNotEqual);
    case '=': return ScanOperator(text, kAssign, kEqualEqual);
    case '+': return ScanOperator(text, kPlus, kPlusAssign, kIncrement);
    case '-': return ScanOperator(text, kMinus, kMinusAssign, kDecrement);
    case '&': return ScanOperator(text, kAmpersand, kAmpersandAssign, kAndAnd);
    case '|': return ScanOperator(text, kBar, kBarAssign, kOrOr);
    case '^': return ScanOperator(text, kCaret, kCaretAssign, kXorXor);
    case '<':
      if (text[1] == '<' && text[2] == '=') return {kShiftLeftAssign, 3};
      return ScanOperator(text, kLess, kLessEqual, kShiftLeft);
    case '>':
      if (text[1] == '>' && text[2] == '=') return {kShiftRightAssign, 3};
      return ScanOperator(text, kGreater, kGreaterEqual, kShiftRight);
    default: return ScanStray(text);
  }
}

std::string Spell(std::span<const Token> tokens) {
  std::string text;
  for (const Token& token : tokens) {
    if (!text.empty() && (token.flags & kAfterSpace) != 0) text += ' ';
    const std::string_view quote = token.kind == kString ? "\"" : "";
    text.append(quote).append(Spelling(token)).append(quote);
  }
  return text;
}

std::optional<std::string> Unescape(std::string_view text) {
  std::string value;
  for (size_t at = text.find('\\'); at != std::string_view::npos; at = text.find('\\')) {
    value += text.substr(0, at);
    text.remove_prefix(at + 1);
    if (text.empty()) return std::nullopt;
    if (const size_t simple = kEscapeLetters.find(text[0]); simple != std::string_view::npos) {
      value += kEscapeValues[simple];
      text.remove_prefix(1);
      continue;
    }
    const bool is_hex = text[0] == 'x';
    const std::string_view digits = is_hex ? text.substr(1) : text.substr(0, 3);
    uint8_t code = 0;
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), code, is_hex ? 16 : 8);
    if (error != std::errc()) return std::nullopt;
    value += static_cast<char>(code);
    text.remove_prefix(end - text.data());
  }
  value += text;
  return value;
}

std::string Escape(std::string_view value) {
  std::string text;
  for (const char c : value) {
    const auto code = static_cast<unsigned char>(c);
    if (code >= ' ' && c != '"' && c != '\\') {
      text += c;
    } else if (const size_t simple = kEscapeValues.find(c); simple != std::string_view::npos) {
      text += {'\\', kEscapeLetters[simple]};
    } else {
      text += {'\\', '0', static_cast<char>('0' + code / 8), static_cast<char>('0' + code % 8)};
    }
  }
  return text;
}

}  // namespace glslang_ext
