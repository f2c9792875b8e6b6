#include <algorithm>

#include "glslang-ext/check/expressions.h"
#include "glslang-ext/check/limits.h"

namespace glslang_ext {
namespace {

Reported ReportArguments(Checker& c, const Type* type, Operands arguments, Span span) {
  std::string list;
  for (const Expr* argument : arguments)
    list.append(list.empty() ? "" : ", ").append(ToString(argument->type));
  return c.Error(span, "bad-constructor", "cannot construct `{}` from `({})`", type, list);
}

Reported ReportPartCount(Checker& c, const Type* type, Operands parts, Span span) {
  return c.Error(span, "wrong-part-count", "`{}` needs {} {}, but gets {}", type, type->PartCount(),
                 type->PartCount() == 1 ? "part" : "parts", parts.size());
}

// The first `count` scalars of the operands.
const Value* Concatenate(Checker& c, Operands operands, size_t count) {
  const std::span values = c.arena.NewArray<Value>(count);
  size_t filled = 0;
  for (const Expr* operand : operands) {
    const size_t taken = std::min<size_t>(operand->type->flat_size, count - filled);
    std::copy_n(operand->values, taken, values.data() + filled);
    filled += taken;
  }
  CHECK(filled == count);
  return values.data();
}

// GLSL 4.60, section 5.4.2.
const Value* FoldBasic(Checker& c, const Type* type, Operands operands) {
  const Expr* first = operands[0];
  if (operands.size() > 1 ||
      !(first->type->IsScalar() || (type->IsMatrix() && first->type->IsMatrix()))) {
    return Concatenate(c, operands, type->flat_size);
  }
  const std::span values = c.arena.NewArray<Value>(type->flat_size);
  for (uint32_t i = 0; i < values.size(); ++i) {
    const uint32_t column = i / type->rows;
    const uint32_t row = i % type->rows;
    if (first->type->IsScalar()) {
      if (!type->IsMatrix() || row == column) values[i] = *first->values;
    } else if (column < first->type->columns && row < first->type->rows) {
      values[i] = first->values[column * first->type->rows + row];
    } else if (row == column) {
      values[i] = Value::Real(type->scalar, 1);
    }
  }
  return values.data();
}

// No count is known, so a vector is taken whole, or built from scalars, or gives its first.
bool CheckSpecializedLengths(Checker& c, const Type* type, Operands arguments, Span span) {
  const bool fits =
      arguments.size() == 1
          ? type->IsScalar() || type->length == arguments[0]->type->length
          : std::ranges::all_of(arguments, [](const Expr* it) { return it->type->IsScalar(); });
  return (fits || ReportArguments(c, type, arguments, span)) &&
         c.WithinLimit(span, arguments.size(), kMaxVectorLength, "the length of a vector");
}

bool CheckComponentCount(Checker& c, const Type* type, Operands arguments, Span span) {
  const Type* first = arguments[0]->type;
  if (arguments.size() == 1 && (first->IsScalar() || (type->IsMatrix() && first->IsMatrix())))
    return true;
  if (type->length.specialized != nullptr || first->length.specialized != nullptr)
    return CheckSpecializedLengths(c, type, arguments, span);
  uint64_t given = 0;
  for (const Expr* argument : arguments) {
    if ((type->IsMatrix() && argument->type->IsMatrix()) ||
        argument->type->length.specialized != nullptr)
      return ReportArguments(c, type, arguments, span);
    if (given >= type->flat_size) {
      return c.Error(argument->span, "too-many-components",
                     "`{}` is complete without this argument", type);
    }
    given += argument->type->flat_size;
  }
  return given >= type->flat_size ||
         c.Error(span, "too-few-components", "`{}` needs {} components, but gets {}", type,
                 type->flat_size, given);
}

const Expr* MakeBasic(Checker& c, const Type* type, Operands arguments, Span span) {
  const std::span operands = c.arena.Copy(arguments);
  const bool only_converts = arguments.size() == 1 && arguments[0]->type->kind == type->kind &&
                             arguments[0]->type->flat_size == type->flat_size;
  for (const Expr* operand : operands) {
    if (!operand->type->IsBasic()) return ReportArguments(c, type, arguments, span);
  }
  if (!CheckComponentCount(c, type, arguments, span) ||
      (!only_converts && !CheckArithmetic(c, type, span)))
    return c.Failed();
  uint64_t needed = type->flat_size;
  for (const Expr*& operand : operands) {
    const uint64_t taken = std::min(needed, operand->type->flat_size);
    needed -= taken;
    // There are no matrices of integers or bools, so the components are picked before conversion.
    // Nor are there cooperative vectors of bools.
    if ((operand->type->IsMatrix() && !type->Contains(kFloats)) ||
        (operand->type->Contains(kCooperativeVectorBit) && type->Contains(kBools))) {
      const Scalar scalar = operand->type->scalar;
      const Extent length =
          type->length.specialized != nullptr ? type->length : Extent{static_cast<uint32_t>(taken)};
      operand =
          MakeBasic(c, length == Extent{1} ? c.types.Basic(scalar) : c.types.Vector(scalar, length),
                    {&operand, 1}, span);
    }
    operand = MakeConversion(c, operand, type->scalar);
  }
  if (AnyIsError(operands)) return c.Failed();
  if (operands[0]->type == type && operands[0] != arguments[0]) return operands[0];
  Expr* expr = NewExpr(c, ExprKind::kConstruct, type, span, operands);
  return CanFold(expr) ? Folded(expr, FoldBasic(c, type, operands), true) : expr;
}

const Expr* MakeCombinedSampler(Checker& c, const Type* type, Operands arguments, Span span) {
  ImageShape shape = type->image;
  shape.is_shadow = false;
  if (arguments.size() != 2 ||
      arguments[0]->type != c.types.Image(TypeKind::kTexture, type->scalar, shape) ||
      !arguments[1]->type->Is(TypeKind::kSampler)) {
    return ReportArguments(c, type, arguments, span);
  }
  Expr* expr = NewExpr(c, ExprKind::kConstruct, type, span, arguments);
  expr->precision = arguments[0]->precision;
  return expr;
}

// An address as a uint64_t or uvec2.
bool IsAddress(Checker& c, const Type* type) {
  return type == c.types.Basic(Scalar::kUint64) || type == c.types.Basic(Scalar::kUint, 2);
}

// From or to a buffer reference.
const Expr* MakeReferenceCast(Checker& c, const Type* type, const Expr* operand, Span span) {
  const Type* other = type->Is(TypeKind::kReference) ? operand->type : type;
  if (!other->Is(TypeKind::kReference) && !IsAddress(c, other))
    return ReportArguments(c, type, {&operand, 1}, span);
  if (type->IsScalar()) return MakeAddressOf(c, operand, span);
  if (other->IsVector() &&
      !c.RequireFeature(span, Under(Extension::kBufferReferenceUvec2), "a reference as a `uvec2`"))
    return c.Failed();
  return NewExpr(c, ExprKind::kConvert, type, span, {operand});
}

const Expr* MakeCooperative(Checker& c, const Type* type, const Expr* operand, Span span) {
  if (operand->type->IsScalarOf(kNumbers | kEncodedFloats)) {
    return NewExpr(c, ExprKind::kConstruct, type, span, {MakeConversion(c, operand, type->scalar)});
  }
  if (!CanConvertCooperative(c, operand->type, type))
    return ReportArguments(c, type, {&operand, 1}, span);
  if (!CheckUseChange(c, operand->type, type, span)) return c.Failed();
  return NewExpr(c, operand->type == type ? ExprKind::kSequence : ExprKind::kConvert, type, span,
                 {operand});
}

}  // namespace

const Expr* MakeAddressOf(Checker& c, const Expr* reference, Span span) {
  const Expr* source = reference;
  while (source->kind == ExprKind::kConvert && source->type->Is(TypeKind::kReference))
    source = source->operands[0];
  if (source->values != nullptr && source->type->IsScalar())
    return MakeConversion(c, source, Scalar::kUint64);
  return NewExpr(c, ExprKind::kConvert, c.types.Basic(Scalar::kUint64), span, {reference});
}

const Type* CompleteSizes(Checker& c, const Type* declared, const Type* actual) {
  if (!declared->IsArray() || !actual->IsArray() || actual->IsUnsizedArray()) return declared;
  return c.types.Array(CompleteSizes(c, declared->element, actual->element),
                       (declared->IsUnsizedArray() ? actual : declared)->length);
}

const Expr* MakeComposite(Checker& c, const Type* type, Operands parts, Span span) {
  CHECK(!parts.empty());
  if (type->IsError() || AnyIsError(parts) || !CheckArithmetic(c, type, span) ||
      !c.WithinLimit(span, parts.size(), kMaxConstituents, "the number of elements")) {
    return c.Failed();
  }
  if (type->IsArray())
    type = CompleteSizes(c, type,
                         c.types.Array(parts[0]->type, {static_cast<uint32_t>(parts.size())}));
  if (type->Contains(kOpaques | kUnsizedArrays) || type->length.specialized != nullptr)
    return ReportArguments(c, type, parts, span);
  if (parts.size() != type->PartCount()) return ReportPartCount(c, type, parts, span);
  const std::span operands = c.arena.Copy(parts);
  for (uint32_t i = 0; i < operands.size(); ++i)
    operands[i] = Coerce(c, parts[i], type->Part(i), "this part");
  if (AnyIsError(operands)) return c.Failed();
  Expr* expr = NewExpr(c, ExprKind::kConstruct, type, span, operands);
  if (!CanFold(expr)) {
    for (size_t i = 0; i < type->members.size(); ++i) {
      if (type->members[i].qualifiers.Has(Qualifier::kPrecise))
        c.flows.push_back({nullptr, operands[i]});
    }
    return expr;
  }
  if (type->IsAggregate() && !ChargeFolding(c, type, span)) return c.Failed();
  return Folded(expr, Concatenate(c, operands, type->flat_size), true);
}

const Type* CheckListType(Checker& c, const Type* type, Span brace) {
  if (!type->IsError() && !type->IsAggregate() && !type->IsVector() && !type->IsMatrix())
    type = c.Error(brace, "list-for-scalar", "`{}` cannot be initialized with a list", type);
  return c.RequireFeature(brace, kPack420, "an initializer list") ? type : c.types.Error();
}

const Expr* MakeList(Checker& c, const Type* type, Operands parts, Span brace, Span span) {
  // A list among the parts that are too many has been given the error type, without a report.
  if (type->IsStruct() && parts.size() > type->members.size())
    return ReportPartCount(c, type, parts, brace);
  return MakeComposite(c, type, parts, span);
}

const Expr* MakeNull(Checker& c, const Type* type, Span span) {
  if (type->IsError() || !c.Require(span, Under(Extension::kNullInitializer), "{}"))
    return c.Failed();
  if (type->Contains(kOpaques | kUnsizedArrays | Bit(TypeKind::kReference) |
                     Bit(TypeKind::kTensorLayout) | Bit(TypeKind::kTensorView))) {
    return c.Error(span, "bad-null-initializer", "`{}` has no null value", type);
  }
  Expr* expr = NewExpr(c, ExprKind::kNull, type, span);
  constexpr uint64_t kMostFolded = 4096;
  if (type->flat_size <= kMostFolded &&
      !type->Contains(kSpecializedArrays | kWithoutLayout | Bit(TypeKind::kSpirv) |
                      kMicroscalingFloats)) {
    expr->constness = Constness::kConstant;
    expr->values = c.arena.NewArray<Value>(type->flat_size).data();
  }
  return expr;
}

const Expr* MakeConstruction(Checker& c, const Type* type, Operands arguments, Span span) {
  if (type->IsError() || AnyIsError(arguments)) return c.Failed();
  if (arguments.empty()) return ReportArguments(c, type, arguments, span);
  if (type->Is(TypeKind::kCombinedSampler)) return MakeCombinedSampler(c, type, arguments, span);
  if (type->IsAggregate()) return MakeComposite(c, type, arguments, span);
  for (const Expr* argument : arguments) {
    if (!CheckValue(c, argument)) return c.Failed();
  }
  if (arguments.size() == 1) {
    const Expr* only = arguments[0];
    if (type->Is(TypeKind::kReference) || only->type->Is(TypeKind::kReference))
      return MakeReferenceCast(c, type, only, span);
    if (type->Is(TypeKind::kCooperativeMatrix)) return MakeCooperative(c, type, only, span);
    if (type->Is(TypeKind::kAccelerationStructure) && IsAddress(c, only->type))
      return NewExpr(c, ExprKind::kConvert, type, span, {only});
  }
  return type->IsBasic() ? MakeBasic(c, type, arguments, span)
                         : ReportArguments(c, type, arguments, span);
}

}  // namespace glslang_ext
