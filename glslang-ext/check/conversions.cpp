#include "glslang-ext/check/expressions.h"
#include "glslang-ext/check/spirv_intrinsics.h"

namespace glslang_ext {
namespace {

constexpr ExtensionSet kExplicitTypes = {Extension::kShaderExplicitArithmeticTypes,
                                         Extension::kShaderExplicitArithmeticTypesInt8,
                                         Extension::kShaderExplicitArithmeticTypesInt16,
                                         Extension::kShaderExplicitArithmeticTypesInt32,
                                         Extension::kShaderExplicitArithmeticTypesInt64,
                                         Extension::kShaderExplicitArithmeticTypesFloat16,
                                         Extension::kShaderExplicitArithmeticTypesFloat32,
                                         Extension::kShaderExplicitArithmeticTypesFloat64,
                                         Extension::kGpuShaderHalfFloat,
                                         Extension::kGpuShaderInt16};
constexpr Availability kConversions =
    Since(120, 0).Or(kExplicitTypes).Or(Extension::kShaderImplicitConversions);
constexpr Availability kSignChanges =
    Since(400, 0).Or(kConversions.extensions).Or(Extension::kArbGpuShader5);

bool IsStorageOnly(const Checker& c, Scalar scalar) {
  return (Bit(scalar) & kSmallScalars) != 0 && !c.IsEnabled(ArithmeticOn(scalar)) &&
         !IsSpeltOut(c, scalar);
}

// The 32-bit scalar of the same kind.
Scalar Widened(Scalar scalar) {
  return IsFloating(scalar) ? Scalar::kFloat : IntegerOf(32, IsSigned(scalar));
}

// A scale alone is no number, so it converts only on request.
bool CanWidenEncoded(const Checker& c, Scalar from, Scalar to) {
  return IsEncoded(from) && from != Scalar::kFloatUe8m0 && IsFloating(to) &&
         (Bit(to) & kMicroscalingFloats) == 0 && WidthOf(to) > WidthOf(from) &&
         !IsStorageOnly(c, to);
}

// Null if the conversion is an instruction like any other.
const Expr* ConvertEncoded(Checker& c, const Expr* expr, Scalar scalar) {
  const ScalarSet from = Bit(expr->type->scalar);
  if (((from | Bit(scalar)) & kBools) != 0) {
    return c.Error(expr->span, "bad-conversion", "`{}` cannot be converted to `{}`", expr->type,
                   c.types.Basic(scalar));
  }
  if ((Bit(scalar) & kMicroscalingFloats) != 0 && !expr->IsConstant()) {
    return c.Error(expr->span, "bad-conversion", "only a constant can be converted to `{}`",
                   c.types.Basic(scalar));
  }
  // Vulkan has no conversion from these to an integer.
  if ((from & kMicroscalingFloats) == 0 || !IsInteger(scalar)) return nullptr;
  return MakeConversion(c, MakeConversion(c, expr, Scalar::kFloat), scalar);
}

}  // namespace

// GLSL 4.60, section 4.1.10, and GL_EXT_shader_explicit_arithmetic_types.
bool CanConvertImplicitly(const Checker& c, Scalar from, Scalar to) {
  if (from == to) return true;
  if (from == Scalar::kBool || to == Scalar::kBool) return false;
  if (((Bit(from) | Bit(to)) & kEncodedFloats) != 0) return CanWidenEncoded(c, from, to);
  if (((Bit(from) | Bit(to)) & kSmallScalars) != 0 && !c.extensions.HasAny(kExplicitTypes))
    return false;
  if (!c.IsEnabled(to == Scalar::kUint ? kSignChanges : kConversions)) return false;
  if (IsFloating(from)) return IsFloating(to) && WidthOf(to) > WidthOf(from);
  if (IsFloating(to)) return WidthOf(to) >= WidthOf(from);
  return WidthOf(to) > WidthOf(from) || (WidthOf(to) == WidthOf(from) && IsUnsigned(to));
}

bool CanConvertImplicitly(const Checker& c, const Type* from, const Type* to) {
  if (from == to) return true;
  return HaveOneShape(from, to) && !from->Contains(kCooperativeVectorBit) &&
         CanConvertImplicitly(c, from->scalar, to->scalar);
}

bool CanConvertCooperative(const Checker& c, const Type* from, const Type* to) {
  if (!from->Is(TypeKind::kCooperativeMatrix)) return false;
  constexpr Extent kAccumulator{spv::CooperativeMatrixUseMatrixAccumulatorKHR};
  CooperativeShape shape = *from->cooperative;
  const Extent use = to->cooperative->use;
  const bool may_change_use = c.IsEnabled(kMatrixMaintenance)
                                  ? shape.use == kAccumulator || use == kAccumulator
                                  : shape.use == kAccumulator && c.IsEnabled(kTensors);
  if (may_change_use) shape.use = use;
  return shape == *to->cooperative;
}

bool CheckUseChange(Checker& c, const Type* from, const Type* to, Span span) {
  return !to->Is(TypeKind::kCooperativeMatrix) || from->cooperative->use == to->cooperative->use ||
         c.IsEnabled(kMatrixMaintenance) ||
         c.RequireFeature(span, kTensors, "a change of a cooperative matrix's use");
}

const Expr* MakeConversion(Checker& c, const Expr* expr, Scalar scalar) {
  const Scalar from = expr->type->scalar;
  if (from == scalar || expr->IsError()) return expr;
  CHECK(expr->type->IsBasic() || expr->type->Is(TypeKind::kCooperativeMatrix));
  if (((Bit(from) | Bit(scalar)) & kEncodedFloats) != 0) {
    if (const Expr* converted = ConvertEncoded(c, expr, scalar)) return converted;
  }
  if (expr->type->IsBasic() && !expr->type->Contains(kCooperativeVectorBit)) {
    // With storage alone, SPIR-V can only change the width.
    if (IsStorageOnly(c, from) && scalar != Widened(from))
      return MakeConversion(c, MakeConversion(c, expr, Widened(from)), scalar);
    if (IsStorageOnly(c, scalar) && from != Widened(scalar))
      return MakeConversion(c, MakeConversion(c, expr, Widened(scalar)), scalar);
  }
  Expr* converted =
      NewExpr(c, ExprKind::kConvert, c.types.WithScalar(expr->type, scalar), expr->span, {expr});
  if ((Bit(scalar) & (kInts | kSingles)) == 0) converted->precision = Precision::kNone;
  if (!CanFold(converted) || IsStorageOnly(c, scalar)) return converted;
  const std::span values = c.arena.NewArray<Value>(expr->type->flat_size);
  for (size_t i = 0; i < values.size(); ++i) values[i] = Convert(expr->values[i], from, scalar);
  // By the specification it is a float, but glslang keeps the digits and shipped shaders need them.
  if (expr->is_unsuffixed && scalar == Scalar::kDouble) values[0] = *UnsuffixedValue(expr);
  return Folded(converted, values.data(),
                IsFloating(from) == IsFloating(scalar) && !expr->type->IsMatrix());
}

const Expr* Coerce(Checker& c, const Expr* expr, const Type* type, std::string_view purpose) {
  if (type->IsError() || !CheckValue(c, expr)) return c.Failed();
  if (expr->type == type) return expr;
  if (CanConvertImplicitly(c, expr->type, type)) return MakeConversion(c, expr, type->scalar);
  return c.Error(expr->span, "type-mismatch", "{} must be `{}`, but {} is `{}`", purpose, type,
                 Describe(expr), expr->type);
}

bool UnifyScalars(Checker& c, const Expr*& left, const Expr*& right) {
  if (left->type->scalar == right->type->scalar) return true;
  const auto may_convert = [&](const Type* from, const Type* to) {
    return !from->Contains(kCooperativeVectorBit) &&
           CanConvertImplicitly(c, from->scalar, to->scalar);
  };
  if (may_convert(right->type, left->type)) {
    right = MakeConversion(c, right, left->type->scalar);
  } else if (may_convert(left->type, right->type)) {
    left = MakeConversion(c, left, right->type->scalar);
  }
  return left->type->scalar == right->type->scalar;
}

bool CheckSmallScalars(Checker& c, const Type* type, Span span) {
  for (ScalarSet small = type->contents & kSmallScalars; small != 0; small &= small - 1) {
    const Scalar scalar = FirstOf(small);
    if (IsStorageOnly(c, scalar)) {
      return c.RequireFeature(span, ArithmeticOn(scalar),
                              "this use of `" + ToString(c.types.Basic(scalar)) + '`');
    }
  }
  return true;
}

}  // namespace glslang_ext
