#include <algorithm>

#include "glslang-ext/base/hash.h"
#include "glslang-ext/check/declarations.h"
#include "glslang-ext/check/expressions.h"
#include "glslang-ext/check/limits.h"
#include "glslang-ext/check/suggestions.h"

namespace glslang_ext {
namespace {

// Whether two specialization expressions are spelt alike, and so equal under any specialization.
bool AreSame(const Expr* a, const Expr* b) {
  for (; a != b; a = a->operands[0], b = b->operands[0]) {
    if (a->kind != b->kind || a->op != b->op || a->type != b->type ||
        a->operands.size() != b->operands.size())
      return false;
    switch (a->kind) {
      case ExprKind::kVariable: return a->variable == b->variable;
      case ExprKind::kLength: return a->operands[0]->type == b->operands[0]->type;
      case ExprKind::kNull:
      case ExprKind::kConstant:
        return std::equal(a->values, a->values + a->type->flat_size, b->values,
                          [](Value x, Value y) { return x.bits == y.bits; });
      case ExprKind::kMember:
        if (a->member != b->member) return false;
        break;
      case ExprKind::kSwizzle:
        if (a->swizzle.components != b->swizzle.components) return false;
        break;
      default: break;
    }
    if (!std::equal(a->operands.begin() + 1, a->operands.end(), b->operands.begin() + 1, AreSame))
      return false;
  }
  return true;
}

// Equal for those that AreSame. It reads only the top of the tree, which may share its branches.
uint64_t HashOf(const Expr* expr, int depth = 4) {
  if (expr->kind == ExprKind::kVariable) return expr->variable->index;
  if (expr->kind == ExprKind::kLength) return expr->operands[0]->type->index;
  uint64_t hash = expr->values != nullptr ? expr->values->bits : 0;
  constexpr size_t kMostOperands = 3;
  for (size_t i = 0; depth > 0 && i < std::min(expr->operands.size(), kMostOperands); ++i)
    hash = MixHash(hash, HashOf(expr->operands[i], depth - 1));
  return hash;
}

}  // namespace

const Type* UseType(Checker& c, const Type* type, Span span) {
  if (type->image.dimension != Dimension::kRect) return type;
  return c.Error(span, "type-not-allowed", "Vulkan has no rectangle images, so there is no `{}`",
                 type);
}

Reported ReportUnknownType(Checker& c, Name name, Span span) {
  if (std::exchange(c.FactsOf(name).is_reported, true) || c.ExplainsAsDisabledWord(span, name))
    return c.Failed();
  c.Error(span, "unknown-type", "`{}` is not a type", name);
  return SuggestDeclared(c, name, span, Symbol::kType);
}

std::optional<Extent> ExtentOf(Checker& c, const Expr* expr, int64_t minimum,
                               std::string_view what) {
  if (expr->IsError()) return std::nullopt;
  if (expr->values == nullptr || !expr->type->IsScalarOf(kIntegers & ~kLongs)) {
    c.Error(expr->span, "size-not-constant", "{} must be a constant `int` or `uint`", what);
    return std::nullopt;
  }
  // The default of a computed size need not be one that any pipeline uses.
  const bool is_computed = IsComputedFromSpecialization(expr);
  const int64_t value = is_computed
                            ? std::clamp<int64_t>(expr->values->integer(), minimum, INT32_MAX)
                            : expr->values->integer();
  if (value < minimum || value > INT32_MAX) {
    c.Error(expr->span, "size-out-of-range", "{} must be from {} to {}", what, minimum, INT32_MAX);
    return std::nullopt;
  }
  if (expr->IsConstant()) return Extent{static_cast<uint32_t>(value)};
  if (WidthOf(expr->type->scalar) != 32) expr = MakeConversion(c, expr, Scalar::kUint);
  return Extent{static_cast<uint32_t>(value), SharedConstant(c, expr)};
}

const Expr* SharedConstant(Checker& c, const Expr* expr) {
  std::vector<const Expr*>& alike = c.extents[HashOf(expr)];
  const auto known = std::find_if(alike.begin(), alike.end(),
                                  [&](const Expr* other) { return AreSame(other, expr); });
  return known != alike.end() ? *known : alike.emplace_back(expr);
}

const Type* MakeArrayType(Checker& c, const Type* element, std::optional<Extent> length,
                          Span span) {
  if (element->IsArray() && !c.RequireFeature(span, Since(430, 310), "an array of arrays"))
    return c.Failed();
  if (element->IsError() ||
      !c.WithinLimit(span, element->depth + 1, kMaxTypeDepth, "the nesting of this type"))
    return c.Failed();
  return length ? c.types.Array(element, *length) : c.types.NewUnsizedArray(element);
}

}  // namespace glslang_ext
