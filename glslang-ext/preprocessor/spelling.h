#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "glslang-ext/preprocessor/token.h"

// What characters make which token. No function here knows of sources, comments or lines.
namespace glslang_ext {

inline constexpr auto kWordCharacters = [] {
  std::array<bool, 256> table{};
  for (char c = 'a'; c <= 'z'; ++c) table[c] = table[c - 'a' + 'A'] = true;
  for (char c = '0'; c <= '9'; ++c) table[c] = true;
  table['_'] = true;
  return table;
}();

constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool IsWordCharacter(char c) { return kWordCharacters[static_cast<unsigned char>(c)]; }
constexpr bool StartsIdentifier(char c) { return IsWordCharacter(c) && !IsDigit(c); }

// The tokens of one character that start no longer one; kEnd for any other character.
inline constexpr auto kLonePunctuation = [] {
  using enum TokenKind;
  std::array<TokenKind, 256> table{};
  table['('] = kLeftParen;
  table[')'] = kRightParen;
  table['['] = kLeftBracket;
  table[']'] = kRightBracket;
  table['{'] = kLeftBrace;
  table['}'] = kRightBrace;
  table[','] = kComma;
  table[':'] = kColon;
  table[';'] = kSemicolon;
  table['?'] = kQuestion;
  table['~'] = kTilde;
  return table;
}();

constexpr TokenKind LonePunctuation(char c) {
  return kLonePunctuation[static_cast<unsigned char>(c)];
}

struct Lexeme {
  TokenKind kind;
  size_t length;
};

// The longest token at the start of `text`, which a NUL ends. A quote that is not closed on its
// line is kStray.
Lexeme ScanLexeme(const char* text);

// The same where StartsIdentifier holds. Also adds the identifier to `hash`.
inline Lexeme ScanIdentifier(const char* text, TextHash& hash) {
  const char* end = text;
  do {
    hash.Add(*end);
  } while (IsWordCharacter(*++end));
  return {TokenKind::kIdentifier, static_cast<size_t>(end - text)};
}

// Tokens as they were written, with one space for any space between two of them. Strings must
// still have their escapes.
std::string Spell(std::span<const Token> tokens);

// The value of the text between a string's quotes; nothing if it has an unknown escape.
std::optional<std::string> Unescape(std::string_view text);

// Text that Unescape turns into `value`.
std::string Escape(std::string_view value);

}  // namespace glslang_ext
