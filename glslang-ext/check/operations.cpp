#include "glslang-ext/check/expressions.h"
#include "glslang-ext/check/statements.h"

namespace glslang_ext {
namespace {

constexpr Availability kReferenceArithmetic = Under(Extension::kBufferReference2);

bool IsReference(const Expr* expr) { return expr->type->Is(TypeKind::kReference); }
bool IsCooperative(const Type* type) { return type->Is(TypeKind::kCooperativeMatrix); }
bool HasOperators(const Type* type) { return type->IsBasic() && !type->Contains(kEncodedFloats); }
bool IsOperand(Checker& c, const Expr* expr) {
  return CheckValue(c, expr) && CheckArithmetic(c, expr->type, expr->span);
}

// GL_KHR_vulkan_glsl: operations on integers and bools specialize; those on floats do not.
bool IsSpecializable(const Type* operand) {
  return operand->IsScalarOrVector() && !operand->Contains(kFloats | kCooperativeVectorBit);
}

const Type* ProductType(Checker& c, const Type* left, const Type* right) {
  if ((left->IsMatrix() ? left->columns : left->rows) != right->rows) return nullptr;
  if (!left->IsMatrix()) return c.types.Basic(left->scalar, right->columns);
  return c.types.Basic(left->scalar, left->rows, right->columns);
}

const Type* CooperativeType(Operator op, const Type* left, const Type* right) {
  if (!IsArithmetic(op)) return nullptr;
  if (left == right) return left;
  const Type* matrix = IsCooperative(left) ? left : right;
  return op == Operator::kMultiply && (left == matrix->element || right == matrix->element)
             ? matrix
             : nullptr;
}

// GL_EXT_long_vector and GL_NV_cooperative_vector. At least one of the operands is such a vector.
const Type* LongVectorType(Checker& c, Operator op, const Type* left, const Type* right) {
  const Type* vector = left->IsLongVector() ? left : right;
  const Type* other = left->IsLongVector() ? right : left;
  if (vector->Contains(kCooperativeVectorBit)) {
    const bool is_defined = other->IsScalar() ? op == Operator::kMultiply
                                              : op != Operator::kRemainder && op < Operator::kLess;
    if (!is_defined) return nullptr;
  }
  if (IsEquality(op)) return left == right ? c.types.Bool() : nullptr;
  if (op >= Operator::kLess || !vector->Contains(IsArithmetic(op) ? kNumbers : kIntegers) ||
      !(other->IsScalar() || HaveOneShape(left, right))) {
    return nullptr;
  }
  const bool fits =
      IsShift(op) ? left == vector && IsInteger(right->scalar) : left->scalar == right->scalar;
  return fits ? vector : nullptr;
}

// GLSL 4.60, section 5.9, for operands that are converted already. Null if they do not fit.
const Type* ResultType(Checker& c, Operator op, const Type* left, const Type* right) {
  constexpr Contents kUnusual = kWithoutLayout | kEncodedFloats | kLongVectorBit;
  if (const Contents unusual = (left->contents | right->contents) & kUnusual; unusual != 0) {
    if ((unusual & kEncodedFloats) != 0) return nullptr;
    if (IsCooperative(left) || IsCooperative(right)) return CooperativeType(op, left, right);
    if (left->IsLongVector() || right->IsLongVector()) return LongVectorType(c, op, left, right);
  }
  if (IsEquality(op)) {
    constexpr Contents kIncomparable =
        Bit(TypeKind::kReference) | kWithoutLayout | Bit(TypeKind::kSpirv) | kSpecializedArrays;
    return left == right && !left->Contains(kIncomparable) ? c.types.Bool() : nullptr;
  }
  if (!left->IsBasic() || !right->IsBasic()) return nullptr;
  if (IsShift(op)) {
    const bool fits = IsInteger(left->scalar) && IsInteger(right->scalar) &&
                      (right->IsScalar() || right->rows == left->rows);
    return fits ? left : nullptr;
  }
  if (left->scalar != right->scalar || IsLogical(op) != (left->scalar == Scalar::kBool))
    return nullptr;
  if (IsLogical(op) || IsOrdering(op))
    return left->IsScalar() && right->IsScalar() ? c.types.Bool() : nullptr;
  if (!IsArithmetic(op) && !IsInteger(left->scalar)) return nullptr;
  if (op == Operator::kMultiply && IsMatrixProduct(left, right)) return ProductType(c, left, right);
  if (left == right || right->IsScalar()) return left;
  return left->IsScalar() ? right : nullptr;
}

// GLSL leaves `%` of negative numbers undefined. A default value has to be what OpSMod gives.
void TakeSignOfDivisor(Constant divisor, std::span<Value> remainders) {
  for (size_t i = 0; i < remainders.size() && IsSigned(divisor.type->scalar); ++i) {
    const Value by = divisor.Component(i);
    if (remainders[i].bits != 0 && (remainders[i].integer() < 0) != (by.integer() < 0))
      remainders[i].bits += by.bits;
  }
}

Reported ReportOperands(Checker& c, Span span, std::string_view op, const Type* left,
                        const Type* right) {
  return c.Error(span, "bad-operands", "`{}` cannot take `{}` and `{}`", op, left, right);
}

// The distance from one block to the next, as an int64_t.
const Expr* MakeReferentSize(Checker& c, const Type* reference, Span span) {
  if (!c.RequireFeature(span, kReferenceArithmetic, "arithmetic on `" + ToString(reference) + '`'))
    return c.Failed();
  const Type* block = reference->element;
  if (block != nullptr && block->IsError()) return c.Failed();
  if (block == nullptr || block->Contains(kUnsizedArrays)) {
    return c.Error(span, "unsized-referent", "`{}` has no fixed size, so it allows no arithmetic",
                   reference);
  }
  const Layout layout = Layout::OfBlock(*block->block);
  const Member& last = block->members.back();
  const uint64_t end = c.layouts.Of(block, layout).offsets.back() +
                       c.layouts.Of(last.type, layout.OfMember(last)).size;
  return MakeSplat(c, c.types.Basic(Scalar::kInt64), span,
                   {RoundUp(end, block->block->Get(Qualifier::kBufferReferenceAlign))});
}

const Expr* MakeByteOffset(Checker& c, const Type* reference, const Expr* count, Span span) {
  return MakeBinary(c, Operator::kMultiply, MakeConversion(c, count, Scalar::kInt64),
                    MakeReferentSize(c, reference, span), span);
}

// GL_EXT_buffer_reference2, in terms of 64-bit integers.
const Expr* MakeReferenceArithmetic(Checker& c, Operator op, const Expr* left, const Expr* right,
                                    Span span) {
  const auto address = [&](const Expr* reference) {
    return MakeConversion(c, MakeAddressOf(c, reference, span), Scalar::kInt64);
  };
  if (op == Operator::kSubtract && left->type == right->type) {
    const Expr* bytes = MakeBinary(c, op, address(left), address(right), span);
    return MakeBinary(c, Operator::kDivide, bytes, MakeReferentSize(c, left->type, span), span);
  }
  const bool is_reversed = !IsReference(left);
  const Type* reference = (is_reversed ? right : left)->type;
  const Expr* count = is_reversed ? left : right;
  if (!count->type->IsScalarOf(kIntegers) ||
      (op != Operator::kAdd && (op != Operator::kSubtract || is_reversed))) {
    return ReportOperands(c, span, ToString(op), left->type, right->type);
  }
  const Expr* offset = MakeByteOffset(c, reference, count, span);
  const Expr* sum = is_reversed ? MakeBinary(c, op, offset, address(right), span)
                                : MakeBinary(c, op, address(left), offset, span);
  if (sum->IsError()) return sum;
  Expr* moved = NewExpr(c, ExprKind::kConvert, reference, span, {sum});
  moved->moved_reference = is_reversed ? right : left;
  return moved;
}

const Expr* NewAssignment(Checker& c, ExprKind kind, Operator op, const Expr* target,
                          const Expr* value, Span span) {
  if (value->IsError()) return value;
  Expr* expr = NewExpr(c, kind, target->type, span, {target, value});
  expr->op = op;
  expr->has_side_effects = true;
  c.flows.push_back({target, expr});
  return expr;
}

}  // namespace

const Expr* MakeUnary(Checker& c, Operator op, const Expr* operand, Span span) {
  if (!IsOperand(c, operand)) return c.Failed();
  const Type* type = operand->type;
  const bool fits = op == Operator::kNot ? type == c.types.Bool()
                    : op == Operator::kComplement
                        ? type->IsBasic() && IsInteger(type->scalar)
                        : (type->IsBasic() || IsCooperative(type)) && type->Contains(kNumbers);
  if (!fits) return c.Error(span, "bad-operands", "`{}` cannot take `{}`", op, type);
  // Unary plus does nothing, but its result is no l-value.
  if (op == Operator::kAdd)
    return operand->values != nullptr ? operand
                                      : NewExpr(c, ExprKind::kSequence, type, span, {operand});
  Expr* expr = NewExpr(c, ExprKind::kUnary, type, span, {operand});
  expr->op = op;
  if (!CanFold(expr)) return expr;
  const std::span values = c.arena.NewArray<Value>(type->flat_size);
  for (size_t i = 0; i < values.size(); ++i)
    values[i] = FoldComponent(op, type->scalar, operand->values[i]);
  Folded(expr, values.data(), IsSpecializable(type));
  if (operand->is_unsuffixed)
    KeepUnsuffixedValue(c, expr, FoldComponent(op, Scalar::kDouble, *UnsuffixedValue(operand)));
  return expr;
}

const Expr* MakeBinary(Checker& c, Operator op, const Expr* left, const Expr* right, Span span) {
  if (!IsOperand(c, left) || !IsOperand(c, right)) return c.Failed();
  if (IsReference(left) || IsReference(right))
    return MakeReferenceArithmetic(c, op, left, right, span);
  const Expr* written_left = left;
  const Expr* written_right = right;
  if (!IsShift(op) && HasOperators(left->type) && HasOperators(right->type))
    UnifyScalars(c, left, right);
  const Type* type = ResultType(c, op, left->type, right->type);
  if (type == nullptr)
    return ReportOperands(c, span, ToString(op), written_left->type, written_right->type);

  Expr* expr = NewExpr(c, ExprKind::kBinary, type, span, {left, right});
  expr->op = op;
  if (IsShift(op)) expr->precision = left->precision;
  if (!CanFold(expr)) return expr;
  if (left->type->IsAggregate() && !ChargeFolding(c, left->type, span)) return c.Failed();
  const std::span values = c.arena.NewArray<Value>(type->flat_size);
  FoldBinary(op, left->constant(), right->constant(), values);
  if (op == Operator::kRemainder && !(left->IsConstant() && right->IsConstant()))
    TakeSignOfDivisor(right->constant(), values);
  Folded(expr, values.data(), IsSpecializable(left->type));
  if (type == c.types.Float()) {
    const std::optional<Value> a = UnsuffixedValue(written_left);
    const std::optional<Value> b = UnsuffixedValue(written_right);
    if (a && b) KeepUnsuffixedValue(c, expr, FoldComponent(op, Scalar::kDouble, *a, *b));
  }
  return expr;
}

const Expr* MakeAssignment(Checker& c, Operator op, const Expr* target, const Expr* value,
                           Span span) {
  if (!CheckWritable(c, target)) return c.Failed();
  const Type* type = target->type;
  if (op == Operator::kNone) {
    if (type->IsAggregate() && !CheckArithmetic(c, type, span)) return c.Failed();
    if (value->type != type && !value->IsError() && !CanConvertImplicitly(c, value->type, type)) {
      return c.Error(span, "type-mismatch", "cannot assign `{}` to {}, which is `{}`", value->type,
                     Describe(target), type);
    }
    return NewAssignment(c, ExprKind::kAssign, op, target, Coerce(c, value, type, "the value"),
                         span);
  }
  TolerateRead(c, target);
  if (!IsOperand(c, target) || !IsOperand(c, value)) return c.Failed();
  if (IsReference(target) && value->type->IsScalarOf(kIntegers) &&
      (op == Operator::kAdd || op == Operator::kSubtract)) {
    return NewAssignment(c, ExprKind::kAssign, op, target, MakeByteOffset(c, type, value, span),
                         span);
  }
  const Type* written = value->type;
  if (!IsShift(op) && HasOperators(type) && written->IsBasic() &&
      !written->Contains(kCooperativeVectorBit) &&
      CanConvertImplicitly(c, written->scalar, type->scalar)) {
    value = MakeConversion(c, value, type->scalar);
  }
  if (ResultType(c, op, type, value->type) != type)
    return ReportOperands(c, span, std::string(ToString(op)) + '=', type, written);
  return NewAssignment(c, ExprKind::kAssign, op, target, value, span);
}

const Expr* MakeIncrement(Checker& c, ExprKind kind, Operator op, const Expr* target, Span span) {
  if (!CheckWritable(c, target) || !IsOperand(c, target)) return c.Failed();
  const Type* type = target->type;
  if (!type->IsBasic() || !type->Contains(kNumbers)) {
    return c.Error(span, "bad-operands", "`{}{}` cannot take `{}`", op, op, type);
  }
  const Expr* one = MakeSplat(c, type, span, Convert({1}, Scalar::kInt, type->scalar));
  return NewAssignment(c, kind, op, target, one, span);
}

const Expr* MakeConditional(Checker& c, const Expr* condition, const Expr* yes, const Expr* no,
                            Span span) {
  condition = AsCondition(c, condition);
  const bool is_void = yes->type == c.types.Void() && no->type == c.types.Void();
  if (condition->IsError() || (!is_void && (!IsOperand(c, yes) || !IsOperand(c, no))))
    return c.Failed();
  const Type* written_yes = yes->type;
  const Type* written_no = no->type;
  if (yes->type->IsBasic() && no->type->IsBasic()) UnifyScalars(c, yes, no);
  if (yes->type != no->type) return ReportOperands(c, span, "?:", written_yes, written_no);
  if (IsReference(yes) && condition->IsConstant() && yes->kind == ExprKind::kConvert &&
      no->kind == ExprKind::kConvert) {
    return condition->values->bits != 0 ? yes : no;
  }
  Expr* expr = NewExpr(c, ExprKind::kConditional, yes->type, span, {condition, yes, no});
  if (!CanFold(expr)) return expr;
  const Expr* chosen = condition->values->bits != 0 ? yes : no;
  Folded(expr, chosen->values, yes->type->IsScalarOrVector() && !yes->type->IsLongVector());
  expr->is_unsuffixed = chosen->is_unsuffixed && expr->IsConstant();
  return expr;
}

const Expr* MakeSequence(Checker& c, Operands operands, Span span) {
  const Expr* last = operands.back();
  if (AnyIsError(operands) || (last->type != c.types.Void() && !CheckValue(c, last)))
    return c.Failed();
  Expr* expr = NewExpr(c, ExprKind::kSequence, last->type, span, operands);
  expr->precision = last->precision;
  return expr;
}

}  // namespace glslang_ext
