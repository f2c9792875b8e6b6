#include "glslang-ext/preprocessor/lexer.h"

#include <cstring>
#include <tuple>
#include <utility>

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

void Lexer::PassSplices(uint32_t index) {
  for (; splices_passed_ < splices_.size(); ++splices_passed_) {
    const Splice& splice = splices_[splices_passed_];
    if (splice.position > index) {
      next_splice_ = splice.position;
      return;
    }
    removed_ = splice.removed;
  }
  next_splice_ = UINT32_MAX;
}

inline void Lexer::SkipSpace() {
  const char* next = next_;
  uint8_t flags = flags_;
  for (;; flags |= kAfterSpace) {
    const char c = *next;
    if (c == ' ') {
      while (*++next == ' ') {
      }
    } else if (c > '/') {
      break;
    } else if (c == '\n' && !in_directive_) {
      ++next;
      flags |= kStartsLine;
    } else if (c == '\t' || c == '\r' || c == '\v' || c == '\f') {
      ++next;
    } else if (c == '/' && (next_ = next, SkipComment())) {
      next = next_;
    } else {
      break;
    }
  }
  next_ = next;
  flags_ = flags;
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

void Lexer::ReadAny(Token& token) {
  SkipSpace();
  const char* const start = next_;
  const uint32_t begin = OffsetOf(start);
  if (AtEnd()) {
    token = {.span = {begin, begin}};
    return;
  }

  TextHash hash;
  const Lexeme lexeme = StartsIdentifier(*start) ? ScanIdentifier(start, hash) : ScanLexeme(start);
  next_ += lexeme.length;
  token = {lexeme.kind, std::exchange(flags_, 0), {begin, OffsetOf(next_ - 1) + 1}};
  const std::string_view text(start, lexeme.length);
  if (token.kind == TokenKind::kIdentifier && text.size() <= kMaxTokenLength) {
    token.name = context_.names.Intern(text, hash.value());
  } else if (token.kind <= TokenKind::kString || token.kind == TokenKind::kStray) {
    token.name = NameOf(token, text);
  }
}

Name Lexer::NameOf(const Token& token, std::string_view text) {
  if (token.kind == TokenKind::kString) text = text.substr(1, text.size() - 2);
  if (text.size() > kMaxTokenLength) {
    context_.diagnostics.Error(token.span, "token-too-long",
                               "this token is longer than the limit of {} bytes", kMaxTokenLength);
    text = text.substr(0, kMaxTokenLength);
  }
  return context_.names.Intern(text);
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
  const auto start = std::tuple(next_, flags_, splices_passed_, next_splice_, removed_);
  BeginDirective();
  const Span hash = Next().span;
  const Token word = Next();
  if (word.kind == TokenKind::kIdentifier && word.name.text() == name) return Join(hash, word.span);
  std::tie(next_, flags_, splices_passed_, next_splice_, removed_) = start;
  in_directive_ = false;
  return std::nullopt;
}

void Lexer::EndDirective() {
  if (!AtEnd()) SkipLine();
  in_directive_ = false;
}

void Lexer::SkipToDirective() {
  while (!AtLeadingHash() && next_ != end_) {
    // Whole lines with no `#`, comment or string cannot matter.
    const std::string_view plain(next_, std::strcspn(next_, "#/\""));
    const size_t last_break = plain.rfind('\n');
    if (last_break == std::string_view::npos) {
      SkipLine();
    } else {
      next_ += last_break;
    }
  }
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
