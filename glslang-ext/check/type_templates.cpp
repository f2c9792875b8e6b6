// The types that take parameters in angle brackets.

#include "glslang-ext/check/declarations.h"
#include "glslang-ext/check/expressions.h"

namespace glslang_ext {
namespace {

bool IsOutside(Extent extent, uint32_t low, uint32_t high) {
  return extent.specialized == nullptr && (extent.value < low || extent.value > high);
}

// Fills as many of `extents` as there are arguments.
bool ReadExtents(Checker& c, Operands arguments, std::span<Extent> extents) {
  bool are_sound = true;
  for (size_t i = 0; i < std::min(arguments.size(), extents.size()); ++i) {
    const std::optional<Extent> extent = ExtentOf(c, arguments[i], 0, "a parameter of a type");
    are_sound &= extent.has_value();
    extents[i] = extent.value_or(Extent{});
  }
  return are_sound;
}

bool IsPermutation(std::span<const Extent> order) {
  uint32_t seen = 0;
  for (const Extent place : order) {
    if (place.specialized != nullptr) continue;
    if (place.value >= order.size() || (seen >> place.value & 1) != 0) return false;
    seen |= 1U << place.value;
  }
  return true;
}

}  // namespace

const Type* MakeCooperativeMatrixType(Checker& c, const Type* component, Operands arguments,
                                      Span keyword, Span span) {
  std::array<Extent, 4> extents;
  if (!ReadExtents(c, arguments, extents) || component->IsError() ||
      !c.Require(keyword, kCooperativeMatrices.FromSpirv(3), "coopmat")) {
    return c.Failed();
  }
  const CooperativeShape shape{extents[0], extents[1], extents[2], extents[3]};
  if (arguments.size() != extents.size() ||
      !component->IsScalarOf(kNumbers | (kEncodedFloats & ~kMicroscalingFloats)) ||
      shape.use.specialized != nullptr || IsOutside(shape.use, 0, 2) ||
      IsOutside(shape.scope, 2, 3) || IsOutside(shape.rows, 1, INT32_MAX) ||
      IsOutside(shape.columns, 1, INT32_MAX)) {
    return c.Error(span, "bad-cooperative-matrix",
                   "`coopmat` takes a numeric scalar, a subgroup or workgroup scope, rows, columns "
                   "and a `gl_MatrixUse*`");
  }
  c.program.uses_vulkan_memory_model = true;
  return c.types.CooperativeMatrix(component->scalar, shape);
}

const Type* MakeVectorType(Checker& c, const Type* component, Operands arguments,
                           bool is_cooperative, Span span) {
  Extent length;
  if (!ReadExtents(c, arguments, {&length, 1}) || component->IsError()) return c.Failed();
  if (arguments.size() != 1 || !component->IsScalar() || IsOutside(length, 1, INT32_MAX) ||
      (is_cooperative && component->Contains(kBools | kMicroscalingFloats))) {
    return c.Error(span, "bad-vector-type", "`{}` takes a {}scalar and a positive length",
                   is_cooperative ? "coopvecNV" : "vector", is_cooperative ? "numeric " : "");
  }
  if (!c.WithinLimit(span, length.value, kMaxVectorLength, "the length of a vector"))
    return c.Failed();
  c.program.uses_vulkan_memory_model |= is_cooperative;
  return c.types.Vector(component->scalar, length, is_cooperative);
}

const Type* MakeTensorLayoutType(Checker& c, Operands arguments, Span span) {
  constexpr uint32_t kLastClampMode = 4;
  std::array<Extent, 2> extents;
  if (!ReadExtents(c, arguments, extents) || !c.Require(span, kTensors, "tensorLayoutNV"))
    return c.Failed();
  if (arguments.size() > extents.size() || IsOutside(extents[0], 1, TensorShape::kMaxDimensions) ||
      IsOutside(extents[1], 0, kLastClampMode)) {
    return c.Error(span, "bad-tensor-type",
                   "a tensor layout takes 1 to {} dimensions, and perhaps a clamp mode",
                   TensorShape::kMaxDimensions);
  }
  return c.types.Tensor(TypeKind::kTensorLayout, {extents[0], extents[1]});
}

const Type* MakeTensorViewType(Checker& c, Operands arguments, Span span) {
  if (AnyIsError(arguments) || !c.Require(span, kTensors, "tensorViewNV")) return c.Failed();
  TensorShape shape;
  const Operands order = arguments.subspan(std::min<size_t>(arguments.size(), 2));
  for (uint32_t i = 0; i < shape.permutation.size(); ++i) shape.permutation[i] = {i};
  if (!ReadExtents(c, arguments, {&shape.dimensions, 1}) ||
      !ReadExtents(c, order, shape.permutation))
    return c.Failed();
  const uint32_t count = shape.dimensions.value;
  const bool has_flag = arguments.size() > 1;
  if (count < 1 || count > TensorShape::kMaxDimensions || order.size() > count ||
      (has_flag && (!arguments[1]->IsConstant() || arguments[1]->type != c.types.Bool())) ||
      !IsPermutation(std::span(shape.permutation).first(count))) {
    return c.Error(span, "bad-tensor-type",
                   "a tensor view takes 1 to {} dimensions, and perhaps a constant `bool` and an "
                   "order of the dimensions",
                   TensorShape::kMaxDimensions);
  }
  if (has_flag) shape.mode.value = arguments[1]->values->bits;
  return c.types.Tensor(TypeKind::kTensorView, shape);
}

}  // namespace glslang_ext
