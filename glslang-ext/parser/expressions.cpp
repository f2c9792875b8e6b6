#include "glslang-ext/check/expressions.h"

#include <vector>

#include "glslang-ext/parser/parser.h"
#include "glslang-ext/preprocessor/number.h"

namespace glslang_ext {
namespace {

using enum TokenKind;

struct BinaryOperator {
  Operator op = Operator::kNone;
  int precedence = 0;
};

constexpr int kLoosest = 1;
constexpr int kShiftPrecedence = 9;

// GLSL 4.60, section 5.1.
BinaryOperator BinaryOperatorOf(TokenKind kind) {
  switch (kind) {
    case kOrOr: return {Operator::kOr, 1};
    case kXorXor: return {Operator::kXor, 2};
    case kAndAnd: return {Operator::kAnd, 3};
    case kBar: return {Operator::kBitOr, 4};
    case kCaret: return {Operator::kBitXor, 5};
    case kAmpersand: return {Operator::kBitAnd, 6};
    case kEqualEqual: return {Operator::kEqual, 7};
    case kNotEqual: return {Operator::kNotEqual, 7};
    case kLess: return {Operator::kLess, 8};
    case kGreater: return {Operator::kGreater, 8};
    case kLessEqual: return {Operator::kLessEqual, 8};
    case kGreaterEqual: return {Operator::kGreaterEqual, 8};
    case kShiftLeft: return {Operator::kShiftLeft, 9};
    case kShiftRight: return {Operator::kShiftRight, 9};
    case kPlus: return {Operator::kAdd, 10};
    case kMinus: return {Operator::kSubtract, 10};
    case kStar: return {Operator::kMultiply, 11};
    case kSlash: return {Operator::kDivide, 11};
    case kPercent: return {Operator::kRemainder, 11};
    default: return {};
  }
}

std::optional<Operator> AssignmentOperatorOf(TokenKind kind) {
  switch (kind) {
    case kAssign: return Operator::kNone;
    case kPlusAssign: return Operator::kAdd;
    case kMinusAssign: return Operator::kSubtract;
    case kStarAssign: return Operator::kMultiply;
    case kSlashAssign: return Operator::kDivide;
    case kPercentAssign: return Operator::kRemainder;
    case kShiftLeftAssign: return Operator::kShiftLeft;
    case kShiftRightAssign: return Operator::kShiftRight;
    case kAmpersandAssign: return Operator::kBitAnd;
    case kBarAssign: return Operator::kBitOr;
    case kCaretAssign: return Operator::kBitXor;
    default: return std::nullopt;
  }
}

using Arguments = SmallVector<const Expr*, 4>;

Arguments ParseArguments(Parser& p) {
  Arguments arguments;
  const size_t open = p.position();
  p.Expect(kLeftParen);
  if (p.Peek(1).kind == kRightParen && p.TypeAt() == p.types.Void()) p.Advance();
  if (p.Accept(kRightParen)) return arguments;
  do {
    const Expr* argument = ParseAssignment(p);
    arguments.push_back(argument);
    if (p.recorder != nullptr) p.recorder->Pass(open, argument);
  } while (p.Accept(kComma));
  p.Expect(kRightParen);
  return arguments;
}

const Expr* ParseWord(Parser& p) {
  const Token& token = p.Peek();
  const Word word = p.WordAt();
  if (word.kind == WordKind::kTrue || word.kind == WordKind::kFalse) {
    return MakeSplat(p, p.types.Bool(), p.Advance().span,
                     Value::Bool(word.kind == WordKind::kTrue));
  }
  if (word.kind == WordKind::kQualifier && word.qualifier == Qualifier::kNonUniform) {
    p.Advance();
    const Expr* operand = ParseParenthesized(p);
    return MakeNonUniform(p, operand, p.SpanFrom(token.span));
  }
  if (IsTemplate(word.kind) || p.TypeOf(token.name, word) != nullptr) {
    if (p.AtNextStatement()) return p.Missing("an expression");
    const Type* type = ParseType(p);
    const Arguments arguments = ParseArguments(p);
    return MakeConstruction(p, type, arguments, p.SpanFrom(token.span));
  }
  if (word.kind != WordKind::kIdentifier) {
    if (word.kind != WordKind::kSpirvDecorate) return p.Missing("an expression");
    return ParseDecoratedValue(p);
  }
  p.Advance();
  if (!p.At(kLeftParen)) return MakeName(p, token.name, token.span);
  const Arguments arguments = ParseArguments(p);
  const Expr* call = MakeCall(p, token.name, arguments, p.SpanFrom(token.span));
  if (p.recorder != nullptr) p.recorder->Call(token.span, call);
  return call;
}

const Expr* ParseLiteral(Parser& p) {
  const Token& token = p.Advance();
  const std::optional<Number> number = ParseNumber(token, p.diagnostics);
  return number ? MakeNumber(p, *number, token.name, token.span) : p.Failed();
}

const Expr* ParsePrimary(Parser& p) {
  switch (p.Peek().kind) {
    case kIdentifier: return ParseWord(p);
    case kNumber: return ParseLiteral(p);
    case kLeftParen: return ParseParenthesized(p);
    case kString: {
      const Token& token = p.Advance();
      return MakeString(p, token.name, token.span);
    }
    default: return p.Missing("an expression");
  }
}

const Expr* ParseSelection(Parser& p, const Expr* base, Span start) {
  if (p.recorder != nullptr) p.recorder->Select(base);
  if (!p.At(kIdentifier) || p.AtNextStatement()) return p.Missing("the name of a member");
  const Token& field = p.Advance();
  const bool is_wide = field.name.text() == "length64";
  if ((field.name.text() != "length" && !is_wide) || !p.Accept(kLeftParen))
    return MakeField(p, base, field.name, field.span);
  p.Expect(kRightParen);
  return (is_wide ? MakeWideLength : MakeLength)(p, base, p.SpanFrom(start));
}

const Expr* ParsePostfix(Parser& p) {
  const Span start = p.Peek().span;
  const Expr* expr = ParsePrimary(p);
  while (true) {
    if (p.Accept(kDot)) {
      expr = ParseSelection(p, expr, start);
    } else if (p.Accept(kLeftBracket)) {
      const Expr* index = ParseExpression(p);
      p.Expect(kRightBracket);
      expr = MakeIndex(p, expr, index, p.SpanFrom(start));
    } else if (p.At(kIncrement) || p.At(kDecrement)) {
      const Operator op = p.Advance().kind == kIncrement ? Operator::kAdd : Operator::kSubtract;
      expr = MakeIncrement(p, ExprKind::kPostfixAssign, op, expr, p.SpanFrom(start));
    } else {
      return expr;
    }
  }
}

const Expr* ParseUnary(Parser& p) {
  const Token& token = p.Peek();
  Operator op = Operator::kAdd;
  switch (token.kind) {
    case kPlus:
    case kIncrement: break;
    case kDecrement: op = Operator::kSubtract; break;
    case kMinus: op = Operator::kNegate; break;
    case kBang: op = Operator::kNot; break;
    case kTilde: op = Operator::kComplement; break;
    default: return ParsePostfix(p);
  }
  const Parser::Nesting nesting(p);
  p.Advance();
  const Expr* operand = ParseUnary(p);
  if (token.kind == kIncrement || token.kind == kDecrement)
    return MakeIncrement(p, ExprKind::kAssign, op, operand, p.SpanFrom(token.span));
  return MakeUnary(p, op, operand, p.SpanFrom(token.span));
}

const Expr* ParseBinary(Parser& p, int loosest) {
  const Span start = p.Peek().span;
  const Expr* left = ParseUnary(p);
  for (BinaryOperator next; (next = BinaryOperatorOf(p.Peek().kind)).precedence >= loosest;) {
    p.Advance();
    const Expr* right = ParseBinary(p, next.precedence + 1);
    left = MakeBinary(p, next.op, left, right, p.SpanFrom(start));
  }
  return left;
}

}  // namespace

const Expr* ParseConditional(Parser& p) {
  const Parser::Nesting nesting(p);
  const Span start = p.Peek().span;
  const Expr* condition = ParseBinary(p, kLoosest);
  if (!p.Accept(kQuestion)) return condition;
  const Expr* yes = ParseExpression(p);
  p.Expect(kColon);
  const Expr* no = ParseAssignment(p);
  return MakeConditional(p, condition, yes, no, p.SpanFrom(start));
}

const Expr* ParseAssignment(Parser& p) {
  // Tables of constants are mostly this, and need no descent through the grammar.
  if (p.At(kNumber) && p.Peek(1).kind == kComma) return ParseLiteral(p);
  const Span start = p.Peek().span;
  const Expr* target = ParseConditional(p);
  const std::optional<Operator> op = AssignmentOperatorOf(p.Peek().kind);
  if (!op) return target;
  const Parser::Nesting nesting(p);
  p.Advance();
  const Expr* value = ParseAssignment(p);
  return MakeAssignment(p, *op, target, value, p.SpanFrom(start));
}

const Expr* ParseExpression(Parser& p) {
  const Expr* first = ParseAssignment(p);
  if (!p.At(kComma)) return first;
  std::vector<const Expr*> operands = {first};
  while (p.Accept(kComma)) operands.push_back(ParseAssignment(p));
  return MakeSequence(p, operands, p.SpanFrom(first->span));
}

const Expr* ParseParenthesized(Parser& p) {
  p.Expect(kLeftParen);
  const Expr* inner = ParseExpression(p);
  p.Expect(kRightParen);
  return inner;
}

const Expr* ParseTypeArgument(Parser& p) {
  const Parser::Nesting nesting(p);
  return ParseBinary(p, kShiftPrecedence);
}

const Expr* ParseInitializer(Parser& p, const Type* type) {
  if (!p.At(kLeftBrace)) return ParseAssignment(p);
  const Parser::Nesting nesting(p);
  const Span start = p.Advance().span;
  if (p.Accept(kRightBrace)) return MakeNull(p, type, p.SpanFrom(start));
  type = CheckListType(p, type, start);
  std::vector<const Expr*> parts;
  do {
    const bool has_part =
        !type->IsError() && (!type->IsStruct() || parts.size() < type->members.size());
    parts.push_back(ParseInitializer(p, has_part ? type->Part(parts.size()) : p.types.Error()));
  } while (p.Accept(kComma) && !p.At(kRightBrace));
  p.Expect(kRightBrace);
  return MakeList(p, type, parts, start, p.SpanFrom(start));
}

}  // namespace glslang_ext
