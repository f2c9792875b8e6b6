#include <spirv/unified1/spirv.hpp>

#include "glslang-ext/builtins/variables.h"
#include "glslang-ext/check/expressions.h"

namespace glslang_ext {
namespace {

bool RepeatsComponent(Swizzle swizzle) {
  uint32_t seen = 0;
  for (uint32_t i = 0; i < swizzle.count; ++i) seen |= 1U << swizzle.components[i];
  return std::popcount(seen) != swizzle.count;
}

// On a variable of the shader's own, `readonly` and `writeonly` are about what its references
// lead to. In a buffer they are about the stored address.
bool IsOwnVariable(const Expr* root) {
  return root->kind == ExprKind::kVariable && root->variable->storage <= Storage::kPrivate;
}

// Whether the last reference on the way to `access` is in a variable that has `qualifier`.
bool IsBehindReference(const Expr* access, Qualifier qualifier) {
  const Expr* root = RootOf(access);
  return root->kind == ExprKind::kDereference &&
         PromisesOfReference(root->operands[0]).Has(qualifier);
}

// On an image, the qualifier is about its texels.
bool IsWriteOnlyData(const Expr* expr) {
  return expr->IsAccess() && !expr->type->Contains(kOpaques) &&
         (QualifiersAlong(expr).Has(Qualifier::kWriteOnly)
              ? MemoryOf(expr) == Storage::kBuffer || !IsOwnVariable(RootOf(expr))
              : IsBehindReference(expr, Qualifier::kWriteOnly));
}

// Why memory of this kind cannot be written; empty if it can.
std::string_view WhyReadOnly(const Checker& c, Storage storage) {
  switch (storage) {
    case Storage::kConstant: return "a constant";
    case Storage::kInput: return "a stage input";
    case Storage::kUniform: return "a uniform";
    case Storage::kPushConstant: return "a push constant";
    case Storage::kShaderRecord: return "in a shader record";
    case Storage::kResourceHeap:
    case Storage::kSamplerHeap: return "in a heap, which is read-only";
    case Storage::kTaskPayload: return c.InStage(kTaskStage) ? "" : "the task payload";
    case Storage::kHitAttribute:
      return c.InStage(Bit(Stage::kIntersection)) ? "" : "a hit attribute";
    default: return "";
  }
}

// GLSL 4.60, section 4.3.6: an invocation writes only its own vertex.
bool CheckOwnVertex(Checker& c, const Expr* expr) {
  for (; expr->IsAccess(); expr = expr->operands[0]) {
    if (expr->kind != ExprKind::kIndex || expr->operands[0]->kind != ExprKind::kVariable) continue;
    const Expr* index = expr->operands[1];
    if (expr->operands[0]->variable->Has(Qualifier::kPatch)) return true;
    if (index->kind == ExprKind::kVariable && index->variable->builtin != nullptr &&
        index->variable->builtin->built_in == spv::BuiltInInvocationId) {
      return true;
    }
    return c.Error(index->span, "write-to-other-vertex",
                   "{} can be written only at `[gl_InvocationID]`", Describe(expr->operands[0]));
  }
  return true;
}

}  // namespace

Storage MemoryOf(const Expr* expr) {
  for (; expr->IsAccess() || expr->IsResourceCast(); expr = expr->operands[0]) {
    if (expr->kind == ExprKind::kDereference) {
      return expr->type->block->Has(Qualifier::kUniform) ? Storage::kUniform : Storage::kBuffer;
    }
  }
  if (expr->kind == ExprKind::kConstant) return Storage::kConstant;
  return expr->kind == ExprKind::kVariable ? expr->variable->storage : Storage::kLocal;
}

QualifierSet QualifiersAlong(const Expr* expr) {
  QualifierSet along;
  for (const Expr* root = RootOf(expr); expr != root; expr = expr->operands[0]) {
    if (expr->kind == ExprKind::kMember)
      along |= expr->operands[0]->type->members[expr->member].qualifiers.set;
  }
  return expr->kind == ExprKind::kVariable ? along | expr->variable->qualifiers.set : along;
}

QualifierSet PromisesOfReference(const Expr* reference) {
  const Expr* root = RootOf(reference);
  return IsOwnVariable(root) ? root->variable->qualifiers.set &
                                   QualifierSet{Qualifier::kReadOnly, Qualifier::kWriteOnly}
                             : QualifierSet{};
}

uint32_t FormatOf(const Expr* image) {
  while (image->kind == ExprKind::kIndex || image->kind == ExprKind::kNonUniform)
    image = image->operands[0];
  if (image->kind == ExprKind::kVariable)
    return image->variable->qualifiers.Get(Qualifier::kFormat);
  CHECK(image->kind == ExprKind::kMember);
  return image->operands[0]->type->members[image->member].qualifiers.Get(Qualifier::kFormat);
}

bool CheckReadable(Checker& c, const Expr* expr) {
  if (expr->IsError()) return false;
  if (expr->type->Contains(kUnsizedArrays)) {
    return c.Error(expr->span, "unsized-array-as-value",
                   "{} cannot be used whole, as `{}` has no fixed size", Describe(expr),
                   expr->type);
  }
  if (c.InStage(kMeshStage) && MemoryOf(expr) == Storage::kOutput) {
    return c.Error(expr->span, "read-of-mesh-output",
                   "cannot read {}, which is an output of a mesh shader", Describe(expr));
  }
  if (IsWriteOnlyData(expr) && expr != c.tolerated_read) {
    return c.Error(expr->span, "read-of-writeonly", "cannot read {}, which is `writeonly`",
                   Describe(expr));
  }
  return true;
}

void TolerateRead(Checker& c, const Expr* expr) {
  if (expr->IsError() || !IsWriteOnlyData(expr)) return;
  if (const Variable* root = RootVariableOf(expr); root != nullptr && !root->IsBound()) return;
  c.tolerated_read = expr;
}

bool CheckAnyValue(Checker& c, const Expr* expr) {
  if (!CheckReadable(c, expr)) return false;
  if (expr->type->IsAggregate() && expr->type->Contains(kOpaques)) {
    return c.Error(
        expr->span, "not-a-value",
        "{} is `{}`, which holds descriptors: it can be passed to a function, but not copied",
        Describe(expr), expr->type);
  }
  if (expr->type->Contains(kOpaques | Bit(TypeKind::kVoid) | Bit(TypeKind::kString) |
                           Bit(TypeKind::kFunction)) ||
      expr->type->Innermost()->block != nullptr) {
    return c.Error(expr->span, "not-a-value", "{} is of type `{}`, which cannot be used as a value",
                   Describe(expr), expr->type);
  }
  return true;
}

bool CheckWritable(Checker& c, const Expr* expr) {
  if (expr->IsError()) return false;
  const Expr* root = RootOf(expr);
  const Storage memory = MemoryOf(expr);
  const QualifierSet along = QualifiersAlong(expr);
  std::string_view reason = WhyReadOnly(c, memory);

  // `const` is about a descriptor, not about the buffer behind it.
  if (along.Has(Qualifier::kConst) && memory != Storage::kBuffer) reason = "`const`";
  if (along.Has(Qualifier::kReadOnly) && (memory == Storage::kBuffer || !IsOwnVariable(root)))
    reason = "`readonly`";
  if (reason.empty() && root->kind != ExprKind::kVariable && root->kind != ExprKind::kDereference)
    reason = "not a variable";
  if (reason.empty() && expr->type->Contains(kOpaques)) reason = "opaque";
  if (reason.empty() && expr->type->Contains(kUnsizedArrays)) reason = "not of a fixed size";
  if (reason.empty() && expr->type->Innermost()->block != nullptr) reason = "a whole block";
  for (const Expr* step = expr; step != root; step = step->operands[0]) {
    if (step->kind == ExprKind::kSwizzle && RepeatsComponent(step->swizzle))
      reason = "a swizzle that repeats a component";
  }
  if (!reason.empty())
    return c.Error(expr->span, "not-writable", "cannot write to {}: it is {}", Describe(expr),
                   reason);
  // glslang lets this pass.
  if (root->kind == ExprKind::kDereference && IsBehindReference(expr, Qualifier::kReadOnly)) {
    c.diagnostics.Warning(expr->span, "write-through-readonly",
                          "{} is written through a reference that is `readonly`", Describe(expr));
  }
  if (root->kind == ExprKind::kVariable && memory != Storage::kBuffer)
    root->variable->is_written_twice = std::exchange(root->variable->is_written, true);
  return memory != Storage::kOutput || !c.InStage(kControlStage) || CheckOwnVertex(c, expr);
}

}  // namespace glslang_ext
