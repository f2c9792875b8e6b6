#pragma once

#include <vector>

#include "glslang-ext/check/declarations.h"
#include "glslang-ext/check/limits.h"
#include "glslang-ext/check/recorder.h"
#include "glslang-ext/check/statements.h"
#include "glslang-ext/preprocessor/preprocessor.h"

namespace glslang_ext {

// Thrown once a syntax error is reported, up to the statement or declaration that holds it.
struct SyntaxError {};
// Thrown when parsing on would be of no use.
struct Abandon {};

// A Checker that also has a place in the tokens. The grammar is free functions, which hand what
// they read to the checks.
class Parser : public Checker {
 public:
  Parser(const TokenStream& stream, const LanguageOptions& options, Context& context);

  // Counts one level of nesting for as long as it lives.
  class Nesting {
   public:
    explicit Nesting(Parser& parser) : parser_(parser) {
      if (parser.nesting_ == kMaxSyntaxNesting) parser.RefuseNesting();
      ++parser.nesting_;
    }
    ~Nesting() { --parser_.nesting_; }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;

   private:
    Parser& parser_;
  };

  const Token& Peek() const { return tokens_[position_]; }
  const Token& Peek(size_t ahead) const {
    return tokens_[std::min(position_ + ahead, tokens_.size() - 1)];
  }
  bool At(TokenKind kind) const { return tokens_[position_].kind == kind; }
  const Token& Advance() {
    const Token& token = tokens_[position_];
    if (token.kind != TokenKind::kEnd && ++position_ >= next_stop_) Stop();
    return token;
  }
  bool Accept(TokenKind kind) { return At(kind) && (Advance(), true); }
  const Token& Expect(TokenKind kind) {
    if (!At(kind)) [[unlikely]]
      return ReportMissing(kind);
    return Advance();
  }
  // Takes an identifier that names nothing, such as a layout qualifier.
  const Token& AdvanceWord() {
    const Token& token = Advance();
    if (recorder != nullptr) recorder->TakeAsWord();
    return token;
  }

  // What a token means here; kIdentifier also for a token that is no word at all.
  const Word& WordOf(const Token& token) {
    if (token.kind != TokenKind::kIdentifier) return kNoWord;
    const Word& word = FactsOf(token.name).word;
    return word.availability == nullptr || IsEnabled(*word.availability) ? word : kNoWord;
  }
  Word WordAt() { return WordOf(Peek()); }
  bool AtWord(WordKind kind) { return WordOf(Peek()).kind == kind; }
  bool AcceptWord(WordKind kind) { return AtWord(kind) && (Advance(), true); }
  // An identifier that is no keyword.
  bool IsName(const Token& token) {
    return token.kind == TokenKind::kIdentifier && WordOf(token).kind == WordKind::kIdentifier;
  }
  bool AtName() { return IsName(Peek()); }
  const Token& ExpectName();
  // The built-in or declared type that the next token names, or null.
  const Type* TypeAt() {
    return At(TokenKind::kIdentifier) ? TypeOf(Peek().name, WordOf(Peek())) : nullptr;
  }
  const Type* TypeOf(Name name, const Word& word) const {
    if (word.kind != WordKind::kIdentifier) return word.type;
    const Symbol* symbol = symbols.Find(name);
    return symbol != nullptr ? symbol->type : nullptr;
  }

  // From `start` to the last token taken.
  Span SpanFrom(Span start) const { return Join(start, tokens_[position_ - 1].span); }
  [[noreturn]] void Expected(std::string_view what);
  // The same in a compile. With a recorder it returns, and the caller does without.
  Reported Missing(std::string_view what);
  // Only with a recorder: whether two words start a line, so that the line before is unfinished.
  bool AtNextStatement() const {
    return recorder != nullptr && At(TokenKind::kIdentifier) &&
           Peek(1).kind == TokenKind::kIdentifier && recorder->StartsLine(position_);
  }
  // Only with a recorder: whether a closing token was missing here, and has been taken as read.
  bool FollowsAssumedToken() const { return position_ == assumed_before_; }

  // Before the first token is taken.
  void SetRecorder(NameRecorder& watcher);

  size_t position() const { return position_; }
  // After a SyntaxError in the statement or declaration that began at `start`, skips the rest of
  // it.
  void Recover(size_t start);
  // The same for any construct. It needs a recorder.
  void Resume(BrokenConstruct construct, size_t start);

 private:
  static constexpr Word kNoWord{};

  [[noreturn]] void RefuseNesting();
  void ReportExpected(std::string_view what);
  const Token& ReportMissing(TokenKind kind);
  void Stop();
  void ApplyDirectives();

  std::span<const Token> tokens_;
  std::span<const ExtensionChange> extension_changes_;
  std::span<const Pragma> pragmas_;
  size_t position_ = 0;
  size_t next_stop_ = 0;  // The position of the next directive; 0 if a recorder sees every token.
  size_t assumed_before_ = SIZE_MAX;
  uint32_t nesting_ = 0;
};

// Appends to a list of statements.
class StatementList {
 public:
  void Append(Stmt* stmt) {
    if (stmt == nullptr) return;
    (last_ != nullptr ? last_->next : first_) = stmt;
    for (last_ = stmt; last_->next != nullptr;) last_ = last_->next;
  }
  Stmt* first() const { return first_; }

 private:
  Stmt* first_ = nullptr;
  Stmt* last_ = nullptr;
};

// parser.cpp

// To the end of the shader, or until it throws Abandon.
void ParseDeclarations(Parser& p);

// expressions.cpp

const Expr* ParseExpression(Parser& p);
const Expr* ParseAssignment(Parser& p);
const Expr* ParseConditional(Parser& p);
const Expr* ParseParenthesized(Parser& p);
// An expression that a `>` would end.
const Expr* ParseTypeArgument(Parser& p);
const Expr* ParseInitializer(Parser& p, const Type* type);

// qualifiers.cpp

bool AtQualifier(Parser& p);
WrittenQualifiers ParseQualifiers(Parser& p);

// types.cpp

// With any array dimensions after it.
const Type* ParseType(Parser& p);
// Wraps `element` in the dimensions that follow, if any.
const Type* ParseDimensions(Parser& p, const Type* element);
Declarator ParseDeclarator(Parser& p, const Type* type);
// From the opening brace to the closing one.
std::vector<WrittenMember> ParseMembers(Parser& p, bool is_heap_block);

// declarations.cpp

bool AtDeclaration(Parser& p);
// The statements that declare its variables.
Stmt* ParseDeclaration(Parser& p);

// spirv_intrinsics.cpp

// At any `spirv_` keyword that takes parentheses.
SpirvForm& ParseSpirvForm(Parser& p);
const Expr* ParseDecoratedValue(Parser& p);

// attributes.cpp

// At a `[`.
// Gives `attributes` with those of the lists added.
Attributes ParseAttributeLists(Parser& p, Attributes attributes = {});
inline Attributes ParseAttributes(Parser& p) {
  return p.At(TokenKind::kLeftBracket) ? ParseAttributeLists(p) : Attributes{};
}

// statements.cpp

// From the opening brace to the closing one, in the current scope.
Stmt* ParseStatementsInBraces(Parser& p);

}  // namespace glslang_ext
