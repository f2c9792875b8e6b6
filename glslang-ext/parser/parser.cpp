#include "glslang-ext/parser/parser.h"

#include <algorithm>
#include <string>

namespace glslang_ext {
namespace {

std::string WordsOf(const Pragma& pragma) {
  std::string words;
  for (const Token& token : pragma.tokens) {
    if (token.name) words.append(words.empty() ? "" : " ").append(token.name.text());
  }
  return words;
}

}  // namespace

Parser::Parser(const TokenStream& stream, const LanguageOptions& parse_options, Context& context)
    : Checker(context, parse_options, stream.version),
      tokens_(stream.tokens),
      extension_changes_(stream.extension_changes),
      pragmas_(stream.pragmas) {
  program.named_extensions = stream.named_extensions;
  ApplyDirectives();
}

void Parser::RefuseNesting() {
  WithinLimit(Peek().span, nesting_ + 1, kMaxSyntaxNesting, "the nesting here");
  throw Abandon();
}

void Parser::SetRecorder(NameRecorder& watcher) {
  recorder = &watcher;
  next_stop_ = 0;
}

const Token& Parser::ReportMissing(TokenKind kind) {
  const std::string what = std::string("`").append(ToString(kind)) + '`';
  const bool only_closes = kind == TokenKind::kSemicolon || kind == TokenKind::kRightParen ||
                           kind == TokenKind::kRightBracket || kind == TokenKind::kColon;
  if (recorder != nullptr && only_closes) {
    assumed_before_ = position_;
    ReportExpected(what);
    return Peek();
  }
  if (kind != TokenKind::kSemicolon || position_ == 0) Expected(what);
  // The next token is often lines away from where the semicolon belongs.
  const Span last = tokens_[position_ - 1].span;
  const Token& next = Peek();
  Error({last.end - 1, last.end}, "syntax-error", "expected `;` after this, but found `{}`",
        next.name ? next.name.text() : ToString(next.kind));
  throw SyntaxError();
}

const Token& Parser::ExpectName() {
  if (!AtName() || AtNextStatement()) Expected("a name");
  return Advance();
}

void Parser::ReportExpected(std::string_view what) {
  const Token& token = Peek();
  if (AtWord(WordKind::kReserved)) {
    Error(token.span, "reserved-word", "`{}` is a reserved word", token.name);
  } else if (token.kind == TokenKind::kEnd) {
    Error(position_ > 0 ? tokens_[position_ - 1].span : token.span, "syntax-error",
          "expected {}, but the shader ends here", what);
  } else {
    Error(token.span, "syntax-error", "expected {}, but found `{}`", what,
          token.name ? token.name.text() : ToString(token.kind));
  }
}

void Parser::Expected(std::string_view what) {
  ReportExpected(what);
  if (At(TokenKind::kEnd)) throw Abandon();
  throw SyntaxError();
}

Reported Parser::Missing(std::string_view what) {
  if (recorder == nullptr) Expected(what);
  ReportExpected(what);
  return Failed();
}

void Parser::Resume(BrokenConstruct construct, size_t start) {
  if (diagnostics.is_full() || At(TokenKind::kEnd)) throw Abandon();
  position_ = recorder->Resume(construct, start, position_);
  ApplyDirectives();
}

void Parser::Recover(size_t start) {
  if (recorder != nullptr)
    return Resume(
        symbols.at_global_scope() ? BrokenConstruct::kDeclaration : BrokenConstruct::kStatement,
        start);
  if (diagnostics.is_full()) throw Abandon();
  int braces = 0;
  int parentheses = 0;
  const bool is_loop = tokens_[start].name.text() == "for";
  // Starts over, to count brackets and to mute the names that this might have declared.
  for (size_t at = start;; ++at) {
    const Token& token = tokens_[at];
    if (token.kind == TokenKind::kEnd) throw Abandon();
    const bool is_ahead = at >= position_;
    if (token.kind == TokenKind::kIdentifier) FactsOf(token.name).is_reported = true;
    if (token.kind == TokenKind::kRightBrace && braces == 0 && at > start &&
        !symbols.at_global_scope())
      return;
    braces += token.kind == TokenKind::kLeftBrace    ? 1
              : token.kind == TokenKind::kRightBrace ? -1
                                                     : 0;
    parentheses += token.kind == TokenKind::kLeftParen    ? 1
                   : token.kind == TokenKind::kRightParen ? -1
                                                          : 0;
    if (!is_ahead) continue;
    Advance();
    if (braces > 0 || AtWord(WordKind::kElse)) continue;
    if (token.kind == TokenKind::kSemicolon && (!is_loop || parentheses <= 0)) return;
    // After a body there is no semicolon; after a block or a list, its instance or its end follows.
    const bool goes_on = At(TokenKind::kSemicolon) || At(TokenKind::kComma) ||
                         (symbols.at_global_scope() && AtName() && TypeAt() == nullptr);
    if (token.kind == TokenKind::kRightBrace && !goes_on) return;
  }
}

void Parser::Stop() {
  if (recorder != nullptr) recorder->Take(position_ - 1);
  ApplyDirectives();
}

void Parser::ApplyDirectives() {
  for (; !extension_changes_.empty() && extension_changes_[0].token_index <= position_;
       extension_changes_ = extension_changes_.subspan(1)) {
    SetExtensions(extension_changes_[0].enabled);
  }
  for (; !pragmas_.empty() && pragmas_[0].token_index <= position_; pragmas_ = pragmas_.subspan(1))
    ApplyPragma(*this, WordsOf(pragmas_[0]), pragmas_[0].span);
  if (recorder != nullptr) return;
  next_stop_ =
      std::min<size_t>(extension_changes_.empty() ? SIZE_MAX : extension_changes_[0].token_index,
                       pragmas_.empty() ? SIZE_MAX : pragmas_[0].token_index);
}

void ParseDeclarations(Parser& p) {
  while (!p.At(TokenKind::kEnd) && !p.diagnostics.is_full()) {
    const size_t start = p.position();
    try {
      if (!p.Accept(TokenKind::kSemicolon)) ParseDeclaration(p);
    } catch (const SyntaxError&) {
      p.Recover(start);
    }
  }
}

std::optional<Program> Parse(const TokenStream& stream, const LanguageOptions& options,
                             Context& context) {
  Parser p(stream, options, context);
  try {
    ParseDeclarations(p);
    FinishProgram(p, p.Peek().span);
  } catch (const Abandon&) {
    return std::nullopt;
  }
  if (p.diagnostics.has_errors()) return std::nullopt;
  return std::move(p.program);
}

}  // namespace glslang_ext
