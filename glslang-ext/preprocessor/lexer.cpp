#include "glslang-ext/preprocessor/lexer.h"

#include <cstring>
#include <tuple>
#include <utility>

#include "glslang-ext/preprocessor/limits.h"
#include "glslang-ext/preprocessor/spelling.h"

namespace glslang_ext {

Lexer::Lexer(const SourceFile& file, Context& context)
    : context_(context), file_begin_(file.begin()) {
  SpliceLines(file.text());
  const std::string& text = splices_.empty() ? file.text() : spliced_;
  begin_ = next_ = text.c_str();
  end_ = begin_ + text.size();
}

void Lexer::SpliceLines(std::string_view text) {
  size_t copied = 0;
  for (size_t at = text.find('\\'); at != std::string_view::npos; at = text.find('\\', at + 1)) {
    const std::string_view rest = text.substr(at + 1);
    if (!rest.starts_with('\n') && !rest.starts_with('\r')) continue;
    if (splices_.empty()) spliced_.reserve(text.size());
    spliced_ += text.substr(copied, at - copied);
    copied = text.find('\n', at) + 1;
    splices_.push_back(
        {static_cast<uint32_t>(spliced_.size()), static_cast<uint32_t>(copied - spliced_.size())});
  }
  if (!splices_.empty()) spliced_ += text.substr(copied);
}

uint32_t Lexer::OffsetOf(const char* position) {
  const auto index = static_cast<uint32_t>(position - begin_);
  while (splices_passed_ < splices_.size() && splices_[splices_passed_].position <= index) {
    removed_ = splices_[splices_passed_++].removed;
  }
  return file_begin_ + index + removed_;
}

inline void Lexer::SkipSpace() {
  for (;;) {
    const char c = *next_;
    if (c == ' ' || c == '\t' || c == '\r' || c == '\v' || c == '\f') {
      ++next_;
    } else if (c == '\n' && !in_directive_) {
      ++next_;
      flags_ |= kStartsLine;
    } else if (c != '/' || !SkipComment()) {
      return;
    }
    flags_ |= kAfterSpace;
  }
}

// At a slash. A line comment's line break stays.
bool Lexer::SkipComment() {
  const bool is_block = next_[1] == '*';
  if (!is_block && next_[1] != '/') return false;
  const std::string_view rest(next_, end_);
  if (!is_block) {
    next_ += std::min(rest.find('\n'), rest.size());
    return true;
  }
  // Banner comments are full of stars, so it is quicker to look for the slash.
  size_t slash = rest.find('/', 3);
  while (slash != std::string_view::npos && rest[slash - 1] != '*') {
    slash = rest.find('/', slash + 1);
  }
  if (slash == std::string_view::npos) {
    const uint32_t begin = offset();
    context_.diagnostics.Error({begin, begin + 2}, "unterminated-comment",
                               "this comment has no closing `*/`");
    slash = rest.size() - 1;
  }
  next_ += slash + 1;
  return true;
}

Token Lexer::Next() {
  SkipSpace();
  const uint32_t begin = offset();
  if (AtEnd()) return {.span = {begin, begin}};

  const Lexeme lexeme = ScanLexeme(next_);
  std::string_view text(next_, lexeme.length);
  next_ += lexeme.length;
  Token token{lexeme.kind, std::exchange(flags_, 0), {begin, OffsetOf(next_ - 1) + 1}};
  switch (token.kind) {
    case TokenKind::kString: text = text.substr(1, text.size() - 2); break;
    case TokenKind::kIdentifier:
    case TokenKind::kNumber:
    case TokenKind::kStray: break;
    default: return token;
  }
  if (text.size() > kMaxTokenLength) {
    context_.diagnostics.Error(token.span, "token-too-long",
                               "this token is longer than the limit of {} bytes", kMaxTokenLength);
    text = text.substr(0, kMaxTokenLength);
  }
  token.name = context_.names.Intern(text);
  return token;
}

char Lexer::Peek() {
  SkipSpace();
  return *next_;
}

// Stops at the line break. Comments may hide one, and strings may hide the start of a comment.
void Lexer::SkipLine() {
  for (;;) {
    next_ += std::strcspn(next_, "\n/\"");
    if (AtEnd()) return;
    if (*next_ == '"') {
      next_ += ScanLexeme(next_).length;
    } else if (*next_ != '/' || !SkipComment()) {
      ++next_;
    }
  }
}

std::optional<Span> Lexer::TakeDirective(std::string_view name) {
  if (!AtDirective()) return std::nullopt;
  const auto start = std::tuple(next_, flags_, splices_passed_, removed_);
  BeginDirective();
  const Span hash = Next().span;
  const Token word = Next();
  if (word.kind == TokenKind::kIdentifier && word.name.text() == name) return Join(hash, word.span);
  std::tie(next_, flags_, splices_passed_, removed_) = start;
  in_directive_ = false;
  return std::nullopt;
}

void Lexer::EndDirective() {
  if (!AtEnd()) SkipLine();
  in_directive_ = false;
}

void Lexer::SkipToDirective() {
  while (!AtDirective() && next_ != end_) SkipLine();
}

std::optional<HeaderName> Lexer::NextHeaderName() {
  const char open = Peek();
  if (open != '"' && open != '<') return std::nullopt;
  const bool is_system = open == '<';
  const std::string_view text(next_ + 1, std::strcspn(next_ + 1, is_system ? ">\n" : "\"\n"));
  const char* close = text.data() + text.size();
  if (*close == '\n' || *close == '\0') return std::nullopt;
  const uint32_t begin = offset();
  next_ = close + 1;
  return HeaderName{text, is_system, {begin, OffsetOf(close) + 1}};
}

}  // namespace glslang_ext
