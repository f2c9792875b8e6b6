#include <algorithm>

#include "glslang-ext/check/declarations.h"
#include "glslang-ext/check/expressions.h"
#include "glslang-ext/check/limits.h"
#include "glslang-ext/check/suggestions.h"
#include "glslang-ext/preprocessor/number.h"

namespace glslang_ext {
namespace {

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

Reported ReportUnknownName(Checker& c, Name name, Span span) {
  if (std::exchange(c.FactsOf(name).is_reported, true) || c.ExplainsAsDisabledWord(span, name))
    return c.Failed();
  c.Error(span, "undeclared-identifier", "`{}` is not declared", name);
  return SuggestDeclared(c, name, span, Symbol::kVariable);
}

// NewExpr without operands, which is half of all nodes.
inline Expr* NewLeaf(Checker& c, ExprKind kind, const Type* type, Span span) {
  Expr* expr = c.arena.New<Expr>();
  expr->kind = kind;
  expr->type = type;
  expr->span = span;
  return expr;
}

}  // namespace

Expr* NewExpr(Checker& c, ExprKind kind, const Type* type, Span span, Operands operands) {
  SLOW_CHECK(type != nullptr && std::count(operands.begin(), operands.end(), nullptr) == 0);
  const std::span copies = c.arena.NewUnsetArray<const Expr*>(operands.size());
  // A walk loops over the left operands of kBinary.
  const bool is_chain = kind == ExprKind::kBinary && operands[0]->kind == kind;
  int depth = 0;
  Precision precision = Precision::kNone;
  bool is_nonuniform = false;
  bool has_side_effects = false;
  for (size_t i = 0, step = is_chain ? 0 : 1; i < operands.size(); ++i, step = 1) {
    const Expr* operand = copies[i] = operands[i];
    depth = std::max<int>(depth, operand->depth + step);
    precision = std::max(precision, operand->precision);
    is_nonuniform |= operand->is_nonuniform;
    has_side_effects |= operand->has_side_effects;
  }
  Expr* expr = NewLeaf(c, kind, type, span);
  expr->operands = copies;
  expr->depth = depth;
  expr->precision = type->Contains(kBools) ? Precision::kNone : precision;
  expr->is_nonuniform = is_nonuniform;
  expr->has_side_effects = has_side_effects;
  if (!c.WithinLimit(span, expr->depth, kMaxExpressionDepth, "the depth of this expression")) {
    expr->type = c.types.Error();
  }
  return expr;
}

bool ChargeFolding(Checker& c, const Type* type, Span span) {
  c.folded_scalars += type->flat_size;
  return c.WithinLimit(span, c.folded_scalars, kMaxFoldedScalars,
                       "the number of scalars in all constant arrays and structs");
}

const Expr* Folded(Expr* expr, const Value* values, bool is_specializable) {
  SLOW_CHECK(values != nullptr && CanFold(expr));
  bool is_constant = true;
  for (const Expr* operand : expr->operands) is_constant &= operand->IsConstant();
  if (is_constant) {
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
  Expr* expr = NewLeaf(c, ExprKind::kConstant, type, span);
  expr->constness = Constness::kConstant;
  expr->values = values;
  return expr;
}

const Expr* MakeSplat(Checker& c, const Type* type, Span span, Value value) {
  const std::span values = c.arena.NewArray<Value>(type->flat_size);
  std::fill(values.begin(), values.end(), value);
  return MakeConstant(c, type, span, values.data());
}

const Expr* MakeNumber(Checker& c, const Number& number, Name spelling, Span span) {
  const Scalar scalar = number.scalar;
  const bool is_core = (Bit(scalar) & (kInts | kSingles)) != 0;
  if (!is_core && !c.Require(span, ArithmeticOn(scalar), spelling.text())) return c.Failed();
  const Value value = IsFloating(scalar) ? Value::Real(scalar, number.real)
                                         : Value::Integer(scalar, number.integer);
  Expr* literal = MakeConstant(c, c.types.Basic(scalar), span, c.arena.New<Value>(value));
  if (scalar == Scalar::kFloat && !number.has_suffix)
    KeepUnsuffixedValue(c, literal, {std::bit_cast<uint64_t>(number.real)});
  return literal;
}

const Expr* MakeString(Checker& c, Name text, Span span) {
  Expr* string = NewLeaf(c, ExprKind::kString, c.types.Simple(TypeKind::kString), span);
  string->text = c.arena.New<Name>(text);
  return string;
}

std::optional<Value> UnsuffixedValue(const Expr* expr) {
  if (expr->is_unsuffixed) return expr->values[1];
  if (!expr->IsConstant() || !expr->type->IsScalarOf(kIntegers)) return std::nullopt;
  return Convert(*expr->values, expr->type->scalar, Scalar::kDouble);
}

void KeepUnsuffixedValue(Checker& c, Expr* expr, Value as_double) {
  SLOW_CHECK(expr->IsConstant() && expr->type == c.types.Float());
  expr->values = c.arena.New<std::array<Value, 2>>(std::array{*expr->values, as_double})->data();
  expr->is_unsuffixed = true;
}

const Expr* MakeVariableUse(Checker& c, Variable* variable, Span span) {
  if (variable->type->IsError()) return c.Failed();
  Expr* expr = NewLeaf(c, ExprKind::kVariable, variable->type, span);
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
    default: break;
  }
  if (symbol->kind != Symbol::kFunction || !c.IsEnabled(kTensors.Or(kMatrixMaintenance.extensions)))
    return c.Error(span, "not-a-value", "`{}` is a function, not a value", name);
  Expr* expr = NewLeaf(c, ExprKind::kFunctionName, c.types.Simple(TypeKind::kFunction), span);
  expr->function = c.FactsOf(name).overloads;
  return expr;
}

Precision PrecisionOf(QualifierSet qualifiers) {
  if (qualifiers.HasAny(kRelaxedPrecisions)) return Precision::kRelaxed;
  return qualifiers.Has(Qualifier::kHighp) ? Precision::kHigh : Precision::kNone;
}

std::string Describe(const Expr* expr) {
  const std::string path = PathOf(expr);
  return path.empty() ? "the expression" : '`' + path + '`';
}

}  // namespace glslang_ext
