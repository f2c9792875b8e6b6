#include <algorithm>

#include "glslang-ext/parser/declarations.h"
#include "glslang-ext/parser/expressions.h"
#include "glslang-ext/parser/limits.h"
#include "glslang-ext/parser/suggestions.h"
#include "glslang-ext/preprocessor/number.h"

namespace glslang_ext {
namespace {

Scalar ScalarOf(NumberKind kind) {
  switch (kind) {
    case NumberKind::kInt: return Scalar::kInt;
    case NumberKind::kUint: return Scalar::kUint;
    case NumberKind::kInt16: return Scalar::kInt16;
    case NumberKind::kUint16: return Scalar::kUint16;
    case NumberKind::kInt64: return Scalar::kInt64;
    case NumberKind::kUint64: return Scalar::kUint64;
    case NumberKind::kFloat16: return Scalar::kFloat16;
    case NumberKind::kFloat: return Scalar::kFloat;
    default: return Scalar::kDouble;
  }
}

// Empty unless it is a variable or a part of one.
std::string PathOf(const Expr* expr) {
  if (expr->kind == ExprKind::kVariable) return std::string(expr->variable->name.text());
  if (!expr->IsAccess() && !expr->IsResourceCast()) return {};
  std::string path = PathOf(expr->operands[0]);
  if (expr->kind == ExprKind::kIndex && !path.empty()) path += "[]";
  if (expr->kind == ExprKind::kMember) {
    path.append(path.empty() ? "" : ".")
        .append(expr->operands[0]->type->members[expr->member].name.text());
  }
  return path;
}

Failure ReportUnknownName(Checker& c, Name name, Span span) {
  if (std::exchange(c.FactsOf(name).is_reported, true) || c.ExplainsAsDisabledWord(span, name))
    return c.Failed();
  c.Error(span, "undeclared-identifier", "`{}` is not declared", name);
  return SuggestDeclared(c, name, span, Symbol::kVariable);
}

}  // namespace

Expr* NewExpr(Checker& c, ExprKind kind, const Type* type, Span span, Operands operands) {
  Expr* expr = c.arena.New<Expr>();
  expr->kind = kind;
  expr->type = type;
  expr->span = span;
  const std::span copies = c.arena.NewUnsetArray<const Expr*>(operands.size());
  expr->operands = copies;
  for (size_t i = 0; i < operands.size(); ++i) {
    const Expr* operand = copies[i] = operands[i];
    const bool is_looped_over = i == 0 && kind == ExprKind::kBinary && operand->kind == kind;
    expr->depth = std::max<int>(expr->depth, operand->depth + (is_looped_over ? 0 : 1));
    expr->precision = std::max(expr->precision, operand->precision);
    expr->is_nonuniform |= operand->is_nonuniform;
    expr->has_side_effects |= operand->has_side_effects;
  }
  if (type->Contains(kBools)) expr->precision = Precision::kNone;
  if (!c.WithinLimit(span, expr->depth, kMaxExpressionDepth, "the depth of this expression")) {
    expr->type = c.types.Error();
  }
  return expr;
}

bool CanFold(const Expr* expr) {
  return !expr->IsError() && expr->type->flat_size <= kMaxConstantScalars &&
         std::all_of(expr->operands.begin(), expr->operands.end(),
                     [](const Expr* operand) { return operand->values != nullptr; });
}

bool ChargeFolding(Checker& c, const Type* type, Span span) {
  c.folded_scalars += type->flat_size;
  return c.WithinLimit(span, c.folded_scalars, kMaxFoldedScalars,
                       "the number of scalars in all constant arrays and structs");
}

const Expr* Folded(Expr* expr, const Value* values, bool is_specializable) {
  if (std::all_of(expr->operands.begin(), expr->operands.end(),
                  [](const Expr* operand) { return operand->IsConstant(); })) {
    expr->kind = ExprKind::kConstant;
    expr->constness = Constness::kConstant;
    expr->operands = {};
    expr->depth = 0;
    expr->values = values;
  } else if (is_specializable) {
    expr->constness = Constness::kSpecialization;
    expr->values = values;
  }
  return expr;
}

Expr* MakeConstant(Checker& c, const Type* type, Span span, const Value* values) {
  Expr* expr = NewExpr(c, ExprKind::kConstant, type, span);
  expr->constness = Constness::kConstant;
  expr->values = values;
  return expr;
}

const Expr* MakeSplat(Checker& c, const Type* type, Span span, Value value) {
  const std::span values = c.arena.NewArray<Value>(type->flat_size);
  std::fill(values.begin(), values.end(), value);
  return MakeConstant(c, type, span, values.data());
}

const Expr* MakeNumber(Checker& c, const Token& token) {
  const std::optional<Number> number = ParseNumber(token, c.diagnostics);
  if (!number) return c.Failed();
  const Scalar scalar = ScalarOf(number->kind);
  if (!c.Require(token.span, ArithmeticOn(scalar), token.name.text())) return c.Failed();
  const Value value = IsFloating(scalar) ? Value::Real(scalar, number->real)
                                         : Value::Integer(scalar, number->integer);
  Expr* literal = MakeConstant(c, c.types.Basic(scalar), token.span, c.arena.New<Value>(value));
  if (scalar == Scalar::kFloat && !number->has_suffix)
    KeepUnsuffixedValue(c, literal, Value::Real(Scalar::kDouble, number->real));
  return literal;
}

std::optional<Value> UnsuffixedValue(const Expr* expr) {
  if (expr->is_unsuffixed) return expr->values[1];
  if (!expr->IsConstant() || !expr->type->IsScalarOf(kIntegers)) return std::nullopt;
  return Convert(*expr->values, expr->type->scalar, Scalar::kDouble);
}

void KeepUnsuffixedValue(Checker& c, Expr* expr, Value as_double) {
  expr->values = c.arena.New<std::array<Value, 2>>(std::array{*expr->values, as_double})->data();
  expr->is_unsuffixed = true;
}

const Expr* MakeVariableUse(Checker& c, Variable* variable, Span span) {
  if (variable->type->IsError()) return c.Failed();
  Expr* expr = NewExpr(c, ExprKind::kVariable, variable->type, span);
  expr->variable = variable;
  expr->precision = PrecisionOf(variable->qualifiers.set);
  expr->is_nonuniform = variable->Has(Qualifier::kNonUniform);
  if (variable->storage == Storage::kConstant) {
    // An alias is the constant that it names, so that arrays sized by either have one type.
    if (variable->initializer->kind == ExprKind::kVariable)
      expr->variable = variable->initializer->variable;
    expr->values = variable->initializer->values;
    expr->constness = variable->Has(Qualifier::kConstantId) ? Constness::kSpecialization
                                                            : variable->initializer->constness;
    if (expr->IsConstant()) expr->kind = ExprKind::kConstant;
  } else if ((c.options.auto_map_bindings && LacksBinding(*variable)) ||
             (variable->builtin != nullptr && IsPerSample(*variable->builtin))) {
    c.mentions.emplace_back(c.function, variable);
  }
  return expr;
}

const Expr* MakeName(Checker& c, Name name, Span span) {
  const Symbol* symbol = c.symbols.Find(name);
  if (symbol == nullptr && name.text().starts_with("gl_")) {
    if (const Expr* value = MakeBuiltinValue(c, name, span)) return value;
    symbol = DeclareBuiltinVariable(c, name, span);
  }
  if (symbol == nullptr) return ReportUnknownName(c, name, span);
  switch (symbol->kind) {
    case Symbol::kVariable: return MakeVariableUse(c, symbol->variable, span);
    case Symbol::kBlockMember:
      return MakeMember(c, MakeVariableUse(c, symbol->variable, span), symbol->member, span);
    default: return c.Error(span, "not-a-value", "`{}` is a function, not a value", name);
  }
}

Precision PrecisionOf(QualifierSet qualifiers) {
  if (qualifiers.HasAny(kRelaxedPrecisions)) return Precision::kRelaxed;
  return qualifiers.Has(Qualifier::kHighp) ? Precision::kHigh : Precision::kNone;
}

bool AnyIsError(Operands operands) {
  return std::any_of(operands.begin(), operands.end(),
                     [](const Expr* operand) { return operand->IsError(); });
}

std::string Describe(const Expr* expr) {
  const std::string path = PathOf(expr);
  return path.empty() ? "the expression" : '`' + path + '`';
}

}  // namespace glslang_ext
