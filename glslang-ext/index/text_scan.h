#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "glslang-ext/base/context.h"
#include "glslang-ext/preprocessor/token.h"

namespace glslang_ext::indexing {

// The tokens of one file as they are written: in every `#if` group, and with no macro expanded.
// Spans count from the start of the text, which has no byte order mark.
class TextScan {
 public:
  struct Directive {
    std::string_view name() const { return tokens.size() > 1 ? tokens[1].name.text() : ""; }
    // The first token after its name, if that is an identifier.
    const Token* Subject() const;
    // Whether each of its identifiers can only name a macro.
    bool TestsMacros() const;
    // Of a `#define`.
    std::span<const Token> ParameterList() const;
    const Token* FindParameter(Name parameter) const;

    Span span;                      // To the end of its line.
    std::span<const Token> tokens;  // From the `#`, and without a header's name.
    std::string header;             // Of an `#include`.
    bool is_system = false;
    Span header_span;
  };

  explicit TextScan(std::string text);
  TextScan(const TextScan&) = delete;
  TextScan& operator=(const TextScan&) = delete;

  std::span<const Token> tokens() const { return tokens_; }
  std::span<const Directive> directives() const { return directives_; }

  // These also find what ends at `offset`. Null if there is none.
  const Token* IdentifierAt(uint32_t offset) const;
  const Directive* DirectiveAt(uint32_t offset) const;
  const Directive* FindDirective(std::string_view name) const;

  // Those that start before `offset`.
  std::span<const Token> TokensBefore(uint32_t offset) const;
  bool FollowsDot(const Token& token) const {
    return &token != tokens_.data() && (&token)[-1].kind == TokenKind::kDot;
  }
  // Whether a letter that is typed there would be no part of an identifier.
  bool IsInCommentOrLiteral(uint32_t offset) const;

 private:
  Context context_;
  std::string_view text_;
  std::vector<Token> tokens_;
  std::vector<Directive> directives_;
};

}  // namespace glslang_ext::indexing
