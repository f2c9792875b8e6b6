#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "glslang-ext/base/compiler.h"
#include "glslang-ext/base/context.h"
#include "glslang-ext/preprocessor/limits.h"
#include "glslang-ext/preprocessor/spelling.h"
#include "glslang-ext/preprocessor/token.h"

namespace glslang_ext {

struct HeaderName {
  std::string_view text;  // Without its quotes or brackets.
  bool is_system;         // It was in angle brackets.
  Span span;
};

// Splits one file into tokens. A string's escapes are left as they are written.
class Lexer {
 public:
  Lexer(const SourceFile& file, Context& context);
  Lexer(const Lexer&) = delete;
  Lexer& operator=(const Lexer&) = delete;

  // kEnd at the end of the file or of a directive, however often it is asked.
  Token Next() {
    Token token;
    Read(token);
    return token;
  }
  // The same, straight into the token's final place.
  void Read(Token& token) {
    // A third of all tokens are one character that follows no space.
    const TokenKind kind = LonePunctuation(*next_);
    if (kind == TokenKind::kEnd) return ReadAny(token);
    const uint32_t begin = OffsetOf(next_++);
    token = {kind, std::exchange(flags_, 0), {begin, begin + 1}};
  }
  // Appends at most `most` tokens, as Read would but faster. It stops before any that is not
  // IsPlain or that `takes` refuses, and may stop before any other. What `takes` accepts is
  // appended.
  template <typename Predicate>
  void ReadPlainTokens(std::vector<Token>& tokens, size_t most, Predicate takes);
  // The first character of the next token.
  char Peek();
  bool AtDirective() { return AtLeadingHash() && next_[1] != '#'; }
  bool AtLeadingHash() { return Peek() == '#' && (flags_ & kStartsLine) != 0; }

  // From now until EndDirective, a line break ends the input.
  void BeginDirective() { in_directive_ = true; }
  // If the directive `name` is next, begins it and reads its `#` and name; else reads nothing.
  std::optional<Span> TakeDirective(std::string_view name);
  // Drops what is left of the line.
  void EndDirective();

  // Moves to the next `#` that starts a line, or to the end, without making tokens.
  void SkipToDirective();
  // The `"name"` or `<name>` of an `#include`.
  std::optional<HeaderName> NextHeaderName();

  // Where the lexer stands, in the address space of Spans.
  uint32_t offset() { return OffsetOf(next_); }

 private:
  // From `position` in the spliced text on, `removed` bytes of the file are missing before it.
  struct Splice {
    uint32_t position;
    uint32_t removed;
  };

  void ReadAny(Token& token);
  void SpliceLines(std::string_view text);
  // Positions must not decrease between calls.
  uint32_t OffsetOf(const char* position) {
    const auto index = static_cast<uint32_t>(position - begin_);
    if (index >= next_splice_) PassSplices(index);
    return file_begin_ + index + removed_;
  }
  void PassSplices(uint32_t index);
  Name NameOf(const Token& token, std::string_view text);
  void SkipSpace();
  bool SkipComment();
  void SkipLine();
  bool AtEnd() const { return next_ == end_ || *next_ == '\n'; }

  Context& context_;
  uint32_t file_begin_;
  // The file without its line continuations, if it has any: nothing else then has to expect one.
  std::string spliced_;
  std::vector<Splice> splices_;
  size_t splices_passed_ = 0;
  uint32_t next_splice_ = 0;  // No splice that is still to pass lies before it.
  uint32_t removed_ = 0;

  const char* begin_;
  const char* next_;
  const char* end_;  // Points at a NUL.
  uint8_t flags_ = kStartsLine;
  bool in_directive_ = false;
};

template <typename Predicate>
GLSLANG_EXT_FLATTEN void Lexer::ReadPlainTokens(std::vector<Token>& tokens, size_t most,
                                                Predicate takes) {
  const char* next = next_;
  uint8_t flags = flags_;
  // Up to the next splice, offsets run in step with the text. Each token has a byte at least.
  const char* const last = std::min(begin_ + std::min<size_t>(next_splice_, end_ - begin_),
                                    next + std::min<size_t>(most, end_ - next));
  const char* const begin = begin_;
  const uint32_t first_offset = file_begin_ + removed_;
  for (;; flags = 0) {
    for (; *next <= ' '; ++next, flags |= kAfterSpace) {
      if (*next == '\n' && !in_directive_) {
        flags |= kStartsLine;
      } else if (*next != ' ' && *next != '\t' && *next != '\r') {
        break;
      }
    }
    Lexeme lexeme{LonePunctuation(*next), 1};
    Name name;
    if (StartsIdentifier(*next)) {
      TextHash hash;
      lexeme = ScanIdentifier(next, hash);
      if (lexeme.length > kMaxTokenLength) break;
      name = context_.names.Intern({next, lexeme.length}, hash.value());
    } else if (lexeme.kind == TokenKind::kEnd) {
      if (*next == '/' && (next[1] == '/' || next[1] == '*')) break;
      lexeme = ScanLexeme(next);
      if (!IsPlain(lexeme.kind) || lexeme.length > kMaxTokenLength) break;
      if (lexeme.kind == TokenKind::kNumber) name = context_.names.Intern({next, lexeme.length});
    }
    if (next + lexeme.length > last) break;
    const uint32_t offset = first_offset + (next - begin);
    const uint32_t length = lexeme.length;
    const Token token{lexeme.kind, flags, {offset, offset + length}, 0, name};
    if (!takes(token)) break;
    tokens.push_back(token);
    next += length;
  }
  next_ = next;
  flags_ = flags;
}

}  // namespace glslang_ext
