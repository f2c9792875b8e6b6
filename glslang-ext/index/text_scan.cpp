#include "glslang-ext/index/text_scan.h"

#include <algorithm>

#include "glslang-ext/preprocessor/lexer.h"

namespace glslang_ext::indexing {

using enum TokenKind;

const Token* TextScan::Directive::Subject() const {
  return tokens.size() > 2 && tokens[2].kind == kIdentifier ? &tokens[2] : nullptr;
}

bool TextScan::Directive::TestsMacros() const {
  const std::string_view word = name();
  return word == "if" || word == "elif" || word == "ifdef" || word == "ifndef" || word == "undef";
}

std::span<const Token> TextScan::Directive::ParameterList() const {
  if (name() != "define" || tokens.size() < 4 || tokens[3].kind != kLeftParen ||
      (tokens[3].flags & kAfterSpace) != 0) {
    return {};
  }
  const auto is_close = [](const Token& token) { return token.kind == kRightParen; };
  return {tokens.begin() + 4, std::find_if(tokens.begin() + 4, tokens.end(), is_close)};
}

const Token* TextScan::Directive::FindParameter(Name parameter) const {
  for (const Token& token : ParameterList()) {
    if (token.name == parameter) return &token;
  }
  return nullptr;
}

TextScan::TextScan(std::string text) {
  if (text.size() > kMaxSourceBytes) return;
  const SourceFile& file = context_.sources.Add("", std::move(text));
  text_ = file.text();
  Lexer lexer(file, context_);
  const auto in_text = [&](Span span) {
    return Span{span.begin - file.begin(), span.end - file.begin()};
  };
  const auto take = [&] {
    Token token = lexer.Next();
    if (token.kind == kEnd || tokens_.size() == kMaxTokens) return false;
    token.span = in_text(token.span);
    tokens_.push_back(token);
    return true;
  };

  std::vector<std::pair<size_t, size_t>> runs;  // The tokens of each directive.
  for (;;) {
    const bool is_directive = lexer.AtLeadingHash();
    if (is_directive) lexer.BeginDirective();
    if (!take()) break;
    if (!is_directive) continue;
    const size_t first = tokens_.size() - 1;
    Directive& directive = directives_.emplace_back();
    const bool includes = take() && tokens_.back().name.text() == "include";
    if (const std::optional<HeaderName> header = includes ? lexer.NextHeaderName() : std::nullopt) {
      directive.header = header->text;
      directive.is_system = header->is_system;
      directive.header_span = in_text(header->span);
    }
    while (take()) {
    }
    lexer.EndDirective();
    directive.span = {tokens_[first].span.begin, lexer.offset() - file.begin()};
    runs.emplace_back(first, tokens_.size() - first);
  }
  for (size_t i = 0; i < runs.size(); ++i)
    directives_[i].tokens = tokens().subspan(runs[i].first, runs[i].second);
}

std::span<const Token> TextScan::TokensBefore(uint32_t offset) const {
  return {tokens_.begin(),
          std::partition_point(tokens_.begin(), tokens_.end(),
                               [&](const Token& token) { return token.span.begin < offset; })};
}

const Token* TextScan::IdentifierAt(uint32_t offset) const {
  const std::span before = TokensBefore(offset + 1);
  for (size_t i = before.size(); i-- > 0 && before[i].span.end >= offset;) {
    if (before[i].kind == kIdentifier) return &before[i];
  }
  return nullptr;
}

const TextScan::Directive* TextScan::DirectiveAt(uint32_t offset) const {
  const auto found =
      std::partition_point(directives_.begin(), directives_.end(),
                           [&](const Directive& it) { return it.span.end < offset; });
  return found != directives_.end() && found->span.begin < offset ? &*found : nullptr;
}

const TextScan::Directive* TextScan::FindDirective(std::string_view name) const {
  for (const Directive& directive : directives_) {
    if (directive.name() == name) return &directive;
  }
  return nullptr;
}

bool TextScan::IsInCommentOrLiteral(uint32_t offset) const {
  if (offset > text_.size()) return true;
  const std::span before = TokensBefore(offset);
  uint32_t at = 0;
  if (!before.empty()) {
    const Token& last = before.back();
    at = last.span.end;
    if (last.kind == kString && offset < at) return true;
    if (offset <= at) return last.kind == kNumber || last.name.text().starts_with('"');
  }
  // Between two tokens there are only spaces and comments.
  for (std::string_view gap = text_.substr(at, offset - at);;) {
    const size_t slash = gap.find('/');
    if (slash == std::string_view::npos) return false;
    const bool is_block = gap.substr(slash).starts_with("/*");
    const size_t end = is_block ? gap.find("*/", slash + 2) : gap.find('\n', slash);
    if (end == std::string_view::npos) return true;
    gap.remove_prefix(end + (is_block ? 2 : 1));
  }
}

}  // namespace glslang_ext::indexing
