#include "glslang-ext/check/expressions.h"
#include "glslang-ext/parser/parser.h"

namespace glslang_ext {
namespace {

using enum TokenKind;

// Counts one enclosing construct for as long as it lives.
class Inside {
 public:
  explicit Inside(uint32_t& depth) : depth_(++depth) {}
  ~Inside() { --depth_; }
  Inside(const Inside&) = delete;
  Inside& operator=(const Inside&) = delete;

 private:
  uint32_t& depth_;
};

Stmt* ParseStatement(Parser& p);

// Takes the keyword that starts the statement.
Stmt* Begin(Parser& p, StmtKind kind, ControlHints hints = {}) {
  return p.arena.New<Stmt>(Stmt{.kind = kind, .span = p.Advance().span, .hints = hints});
}

// A declaration after a half-typed `if (` or `for (` belongs to the enclosing scope.
Stmt* ParseControlledStatement(Parser& p) {
  return p.FollowsAssumedToken() && AtDeclaration(p) ? nullptr : ParseStatement(p);
}

Stmt* ParseScopedStatement(Parser& p) {
  const SymbolTable::Scope scope(p.symbols);
  return ParseControlledStatement(p);
}

Stmt* ParseOrRecover(Parser& p) {
  if (p.diagnostics.is_full()) throw Abandon();
  const size_t start = p.position();
  try {
    Stmt* stmt = ParseStatement(p);
    // With a recorder, all the parts of a statement may be missing.
    if (p.position() == start) p.Recover(start);
    return stmt;
  } catch (const SyntaxError&) {
    p.Recover(start);
    return nullptr;
  }
}

// A chain of `else if` is a loop here, so that its length costs no stack.
Stmt* ParseIf(Parser& p, ControlHints hints) {
  const Inside inside(p.control_depth);
  Stmt* first = Begin(p, StmtKind::kIf, hints);
  for (Stmt* link = first;;) {
    link->expr = AsCondition(p, ParseParenthesized(p));
    link->body = ParseScopedStatement(p);
    if (!p.AcceptWord(WordKind::kElse)) return first;
    if (!p.AtWord(WordKind::kIf)) {
      link->otherwise = ParseScopedStatement(p);
      return first;
    }
    Stmt* next = Begin(p, StmtKind::kIf);
    link->otherwise = next;
    link = next;
  }
}

Stmt* ParseCase(Parser& p, SwitchLabels& labels) {
  const bool is_default = p.AtWord(WordKind::kDefault);
  Stmt* label = Begin(p, StmtKind::kCase);
  const Expr* value = is_default ? nullptr : ParseExpression(p);
  p.Expect(kColon);
  labels.Add(*label, value);
  return label;
}

Stmt* ParseSwitch(Parser& p, ControlHints hints) {
  const Inside inside(p.control_depth);
  const Inside breakable(p.switch_depth);
  Stmt* stmt = Begin(p, StmtKind::kSwitch, hints);
  SwitchLabels labels(p, *stmt, ParseParenthesized(p));
  const SymbolTable::Scope scope(p.symbols);
  StatementList body;
  const Stmt* open_label = nullptr;
  for (p.Expect(kLeftBrace); !p.Accept(kRightBrace);) {
    if (p.AtWord(WordKind::kCase) || p.AtWord(WordKind::kDefault)) {
      Stmt* label = ParseCase(p, labels);
      body.Append(label);
      open_label = label;
    } else {
      if (body.first() == nullptr && !p.At(kSemicolon)) p.Missing("`case` or `default`");
      body.Append(ParseOrRecover(p));
      open_label = nullptr;
    }
  }
  labels.Finish(open_label);
  stmt->body = body.first();
  return stmt;
}

// It may declare a variable: `while (bool more = next())`.
void ParseLoopCondition(Parser& p, Stmt* loop) {
  if (!AtDeclaration(p) || (p.FollowsAssumedToken() && p.AtNextStatement())) {
    loop->expr = AsCondition(p, ParseExpression(p));
    return;
  }
  const WrittenQualifiers written = ParseQualifiers(p);
  const Declarator declarator = ParseDeclarator(p, ParseType(p));
  p.Expect(kAssign);
  const Variable* variable =
      DeclareVariable(p, written, declarator, ParseInitializer(p, declarator.type));
  loop->prelude = p.arena.New<Stmt>(
      Stmt{.kind = StmtKind::kDeclaration, .span = declarator.span, .variable = variable});
  loop->expr = AsCondition(p, MakeName(p, declarator.name, declarator.span));
}

Stmt* ParseExpressionStatement(Parser& p) {
  const Expr* expr = ParseExpression(p);
  p.Expect(kSemicolon);
  return p.arena.New<Stmt>(Stmt{.kind = StmtKind::kExpression, .span = expr->span, .expr = expr});
}

Stmt* ParseLoop(Parser& p, ControlHints hints) {
  const bool is_for = p.AtWord(WordKind::kFor);
  const SymbolTable::Scope scope(p.symbols);
  const Inside inside(p.control_depth);
  Stmt* loop = Begin(p, StmtKind::kLoop, hints);
  StatementList list;
  p.Expect(kLeftParen);
  if (is_for && !p.Accept(kSemicolon))
    list.Append(AtDeclaration(p) ? ParseDeclaration(p) : ParseExpressionStatement(p));
  if (!is_for || !p.At(kSemicolon)) ParseLoopCondition(p, loop);
  if (is_for) p.Expect(kSemicolon);
  const Expr* ending_call = p.last_ending_call;
  if (is_for && !p.At(kRightParen)) loop->step = ParseExpression(p);
  CheckLoopGoesOn(p, ending_call);
  p.Expect(kRightParen);
  const Inside breakable(p.loop_depth);
  // The body shares the scope of the loop's variables.
  loop->body = p.At(kLeftBrace) ? ParseStatementsInBraces(p) : ParseControlledStatement(p);
  list.Append(loop);
  return p.arena.New<Stmt>(Stmt{.span = loop->span, .body = list.first()});
}

Stmt* ParseDoWhile(Parser& p, ControlHints hints) {
  const Inside inside(p.control_depth);
  const Inside breakable(p.loop_depth);
  Stmt* loop = Begin(p, StmtKind::kDoWhile, hints);
  loop->body = ParseScopedStatement(p);
  if (!p.AcceptWord(WordKind::kWhile)) p.Expected("`while`");
  const Expr* ending_call = p.last_ending_call;
  loop->expr = AsCondition(p, ParseParenthesized(p));
  CheckLoopGoesOn(p, ending_call);
  p.Expect(kSemicolon);
  return loop;
}

Stmt* ParseReturn(Parser& p) {
  Stmt* stmt = Begin(p, StmtKind::kReturn);
  const Expr* value = p.At(kSemicolon) ? nullptr : ParseExpression(p);
  p.Expect(kSemicolon);
  CheckReturn(p, *stmt, value);
  return stmt;
}

Stmt* ParseJump(Parser& p, StmtKind kind) {
  const Name keyword = p.Peek().name;
  Stmt* stmt = Begin(p, kind);
  CheckJump(p, *stmt, keyword);
  p.Expect(kSemicolon);
  return stmt;
}

Stmt* ParseStatement(Parser& p) {
  const Parser::Nesting nesting(p);
  const ControlHints hints = ParseAttributes(p).hints;
  if (p.Accept(kSemicolon)) return nullptr;
  if (p.At(kLeftBrace)) {
    const SymbolTable::Scope scope(p.symbols);
    return ParseStatementsInBraces(p);
  }
  switch (p.WordAt().kind) {
    case WordKind::kIf: return ParseIf(p, hints);
    case WordKind::kSwitch: return ParseSwitch(p, hints);
    case WordKind::kFor:
    case WordKind::kWhile: return ParseLoop(p, hints);
    case WordKind::kDo: return ParseDoWhile(p, hints);
    case WordKind::kReturn: return ParseReturn(p);
    case WordKind::kBreak: return ParseJump(p, StmtKind::kBreak);
    case WordKind::kContinue: return ParseJump(p, StmtKind::kContinue);
    case WordKind::kDiscard: return ParseJump(p, StmtKind::kDiscard);
    case WordKind::kDemote: return ParseJump(p, StmtKind::kDemote);
    case WordKind::kTerminateInvocation: return ParseJump(p, StmtKind::kTerminateInvocation);
    case WordKind::kIgnoreIntersection: return ParseJump(p, StmtKind::kIgnoreIntersection);
    case WordKind::kTerminateRay: return ParseJump(p, StmtKind::kTerminateRay);
    case WordKind::kCase:
    case WordKind::kDefault:
      p.Error(p.Peek().span, "misplaced-case", "`{}` must be directly inside a `switch`",
              p.Peek().name);
      throw SyntaxError();
    default: return AtDeclaration(p) ? ParseDeclaration(p) : ParseExpressionStatement(p);
  }
}

}  // namespace

Stmt* ParseStatementsInBraces(Parser& p) {
  StatementList list;
  const Span start = p.Expect(kLeftBrace).span;
  while (!p.Accept(kRightBrace)) {
    if (p.At(kEnd)) p.Expected("`}`");
    list.Append(ParseOrRecover(p));
  }
  return p.arena.New<Stmt>(Stmt{.span = p.SpanFrom(start), .body = list.first()});
}

}  // namespace glslang_ext
