#include <algorithm>
#include <spirv/unified1/spirv.hpp>

#include "glslang-ext/builtins/variables.h"
#include "glslang-ext/check/expressions.h"
#include "glslang-ext/check/suggestions.h"

namespace glslang_ext {
namespace {

constexpr Availability kDescriptorIndexing = Under(Extension::kNonuniformQualifier);

// A part of `base` keeps its precision, whatever the index's.
Expr* NewAccess(Checker& c, ExprKind kind, const Type* type, Span span,
                std::initializer_list<const Expr*> operands) {
  Expr* expr = NewExpr(c, kind, type, span, operands);
  expr->precision = expr->operands[0]->precision;
  return expr;
}

bool IsBoundResourceArray(const Expr* array) {
  return array->kind == ExprKind::kVariable && array->variable->IsBound();
}

// What a sequence or an assignment hands on.
const Expr* YieldedBy(const Expr* expr) {
  while (expr->kind == ExprKind::kSequence ||
         (expr->kind == ExprKind::kAssign && expr->op == Operator::kNone)) {
    expr = expr->operands.back();
  }
  return expr;
}

// SPIR-V forbids a negative constant as an index, whether or not GLSL calls it a constant.
bool CheckIndexSign(Checker& c, const Expr* base, const Expr* index) {
  const Expr* yielded = YieldedBy(index);
  if (!yielded->IsConstant() || !IsSigned(index->type->scalar) || yielded->values->integer() >= 0)
    return true;
  return c.Error(index->span, "index-out-of-range", "the index {} of {} is negative",
                 yielded->values->integer(), Describe(base));
}

bool CheckConstantIndex(Checker& c, const Expr* base, const Expr* index) {
  const Type* type = base->type;
  const Value value = *index->values;
  // A size that is computed from specialization constants is not held to its default.
  const Expr* size = type->length.specialized;
  const bool is_computed =
      size != nullptr && (type->IsVector() || IsComputedFromSpecialization(size));
  const bool is_bounded =
      !type->IsUnsizedArray() && !is_computed && !type->Is(TypeKind::kCooperativeMatrix);
  if (!type->IsRuntimeArray() && value.bits >= (is_bounded ? type->PartCount() : INT32_MAX)) {
    return c.Error(index->span, "index-out-of-range", "the index {} is past the end of {}, a `{}`",
                   value.bits, Describe(base), type);
  }
  if (type->IsArray() && type->sizing == Sizing::kImplicit) {
    type->length.value = std::max<uint32_t>(type->length.value, value.bits + 1);
  }
  return true;
}

bool IsSampleMask(const Expr* expr) {
  return expr->kind == ExprKind::kVariable && expr->variable->builtin != nullptr &&
         expr->variable->builtin->built_in == spv::BuiltInSampleMask;
}

// GL_EXT_shader_64bit_indexing: nothing else reaches 4 GB.
bool MayBeHuge(const Expr* array) {
  return array->type->IsRuntimeArray() && array->kind == ExprKind::kMember &&
         MemoryOf(array) == Storage::kBuffer;
}

bool EndsUniformBlock(const Expr* array) {
  if (array->kind != ExprKind::kMember) return false;
  const Type* whole = array->operands[0]->type;
  return whole->block != nullptr && MemoryOf(array) == Storage::kUniform &&
         array->member + 1 == whole->members.size();
}

bool CheckRuntimeIndex(Checker& c, const Expr* base, const Expr* index) {
  const Type* type = base->type;
  if (type->IsArray() && type->sizing == Sizing::kImplicit && !IsSampleMask(base)) {
    const bool is_uniform_data =
        EndsUniformBlock(base) && c.extensions.Has(Extension::kUniformBufferUnsizedArray);
    if (!is_uniform_data && !IsBoundResourceArray(base)) {
      return c.Error(index->span, "variable-index-of-unsized-array",
                     "{} needs a size before it is indexed with a variable", Describe(base));
    }
    if (!is_uniform_data && !c.RequireFeature(index->span, kDescriptorIndexing,
                                              "a variable index of the unsized " + Describe(base)))
      return false;
    type->sizing = Sizing::kRuntime;
  }
  if (c.IsEs() && type->IsArray() && base->kind == ExprKind::kVariable &&
      index->values == nullptr) {
    const bool is_fragment_output = base->variable->storage == Storage::kOutput &&
                                    c.InStage(kFragmentStage) && !IsSampleMask(base);
    const Availability needed = is_fragment_output           ? Since(140, 0)
                                : IsBoundResourceArray(base) ? kGpuShader5
                                                             : kAlways;
    if (!c.RequireFeature(index->span, needed, "a variable index of " + Describe(base)))
      return false;
  }
  if (Variable* root = RootVariableOf(base); root != nullptr && !type->IsVector())
    root->needs_address = true;
  return true;
}

const Expr* MakeSwizzle(Checker& c, const Expr* base, Name field, Span span) {
  const std::string_view letters = field.text();
  std::string_view set = "xyzw";
  for (const std::string_view other : {"rgba", "stpq"}) {
    if (other.find(letters[0]) != std::string_view::npos) set = other;
  }
  set = set.substr(0, base->type->rows);
  if (letters.size() > 4 || letters.find_first_not_of(set) != std::string_view::npos) {
    return c.Error(span, "bad-swizzle", "`{}` is not a swizzle of `{}`", field, base->type);
  }
  if (base->type->IsScalar() && !c.RequireFeature(span, kPack420, "a swizzle of a scalar"))
    return c.Failed();
  if (letters.size() > 1 && !CheckArithmetic(c, base->type, span)) return c.Failed();
  Swizzle swizzle{static_cast<uint8_t>(letters.size()), {}};
  for (size_t i = 0; i < letters.size(); ++i) swizzle.components[i] = set.find(letters[i]);

  Expr* expr = NewAccess(c, ExprKind::kSwizzle, c.types.Basic(base->type->scalar, swizzle.count),
                         Join(base->span, span), {base});
  expr->swizzle = swizzle;
  if (!CanFold(expr)) return expr;
  const std::span values = c.arena.NewArray<Value>(swizzle.count);
  for (size_t i = 0; i < values.size(); ++i) values[i] = base->values[swizzle.components[i]];
  return Folded(expr, values.data(), true);
}

const Expr* MakeDereference(Checker& c, const Expr* base) {
  if (base->type->element == nullptr) {
    return c.Error(base->span, "incomplete-reference", "the members of `{}` are not declared yet",
                   base->type);
  }
  if (base->type->Is(TypeKind::kReference)) {
    if (!CheckReadable(c, base)) return c.Failed();
    // No decoration can say these.
    c.program.uses_vulkan_memory_model |=
        QualifiersThrough(base).HasAny({Qualifier::kDeviceCoherent, Qualifier::kNonPrivate});
  }
  return NewExpr(c, ExprKind::kDereference, base->type->element, base->span, {base});
}

}  // namespace

const Expr* MakeIndex(Checker& c, const Expr* base, const Expr* index, Span span) {
  if (base->IsError() || !CheckValue(c, index) || !CheckArithmetic(c, index->type, index->span))
    return c.Failed();
  const Type* type = base->type;
  if (type->Is(TypeKind::kReference)) return MakeBinary(c, Operator::kAdd, base, index, span);
  if (!type->IsArray() && !type->IsVector() && !type->IsMatrix() &&
      !type->Is(TypeKind::kCooperativeMatrix)) {
    return c.Error(span, "not-indexable", "{} is `{}`, which cannot be indexed", Describe(base),
                   type);
  }
  if (!index->type->IsScalarOf(kIntegers) ||
      (index->type->Contains(kLongs) && !c.Has(kWideIndexing))) {
    return c.Error(index->span, "index-not-integer",
                   "an index must be an integer of 32 bits or fewer, not `{}`", index->type);
  }
  if (!CheckIndexSign(c, base, index) || !(index->IsConstant() ? CheckConstantIndex(c, base, index)
                                                               : CheckRuntimeIndex(c, base, index)))
    return c.Failed();
  // SPIR-V takes an index as signed, so a narrow one must be widened by its own signedness first.
  if (WidthOf(index->type->scalar) != 32 && !(index->type->Contains(kLongs) && MayBeHuge(base)))
    index = MakeConversion(c, index, Scalar::kInt);
  if (c.promotes_indices && index->type->scalar == Scalar::kUint && MayBeHuge(base))
    index = MakeConversion(c, index, Scalar::kUint64);
  Expr* expr = NewAccess(c, ExprKind::kIndex, type->element, span, {base, index});
  if (!CanFold(expr) || !index->IsConstant()) return expr;
  return Folded(expr, base->constant().Part(index->values->bits).values, true);
}

const Expr* MakeMember(Checker& c, const Expr* base, uint32_t member, Span span) {
  if (base->IsError()) return base;
  CHECK(member < base->type->members.size());
  const Member& declared = base->type->members[member];
  Expr* expr = NewExpr(c, ExprKind::kMember, declared.type, Join(base->span, span), {base});
  expr->member = member;
  expr->precision = PrecisionOf(declared.qualifiers.set);
  return CanFold(expr) ? Folded(expr, base->constant().Part(member).values, true) : expr;
}

uint32_t FindMember(Checker& c, const Type* type, Name name) {
  constexpr size_t kMostScanned = 64;
  const std::span members = type->members;
  if (members.size() <= kMostScanned) {
    return std::find_if(members.begin(), members.end(),
                        [name](const Member& member) { return member.name == name; }) -
           members.begin();
  }
  auto& numbers = c.member_numbers[type];
  if (numbers.empty()) {
    for (uint32_t i = 0; i < members.size(); ++i) numbers.emplace(members[i].name.index(), i);
  }
  const auto found = numbers.find(name.index());
  return found != numbers.end() ? found->second : members.size();
}

const Expr* MakeField(Checker& c, const Expr* base, Name field, Span span) {
  if (base->type->Is(TypeKind::kReference) || base->type->Is(TypeKind::kBuffer))
    base = MakeDereference(c, base);
  if (base->IsError()) return c.Failed();
  if (base->type->IsScalarOrVector() && !base->type->IsLongVector())
    return MakeSwizzle(c, base, field, span);
  const std::span members = base->type->members;
  if (const uint32_t member = FindMember(c, base->type, field); member < members.size())
    return MakeMember(c, base, member, span);
  c.Error(span, "no-such-member", "`{}` has no member `{}`", base->type, field);
  NearestName nearest(field.text());
  for (const Member& member : members) nearest.Consider(member.name.text());
  return nearest.Suggest(c, span);
}

const Expr* MakeLength(Checker& c, const Expr* base, Span span) {
  if (base->IsError()) return base;
  const Type* type = base->type;
  if (type->Is(TypeKind::kCooperativeMatrix)) {
    // Only the device knows it, but it knows before the pipeline runs.
    Expr* expr = NewExpr(c, ExprKind::kLength, c.types.Int(), span, {base});
    expr->constness = Constness::kSpecialization;
    expr->values = c.arena.New<Value>(Value{1});
    return expr;
  }
  if (type->IsRuntimeArray() && base->kind == ExprKind::kMember &&
      MemoryOf(base) == Storage::kBuffer && RootOf(base)->kind != ExprKind::kDereference) {
    Expr* expr = NewExpr(c, ExprKind::kLength, c.types.Int(), span, {base});
    expr->precision = Precision::kHigh;
    return expr;
  }
  if (type->IsUnsizedArray() || !(type->IsArray() || type->IsVector() || type->IsMatrix())) {
    return c.Error(span, "no-length", "{} is `{}`, which has no `length()`", Describe(base), type);
  }
  if (type->length.specialized != nullptr)
    return MakeConversion(c, type->length.specialized, Scalar::kInt);
  return MakeSplat(c, c.types.Int(), span, {type->PartCount()});
}

const Expr* MakeWideLength(Checker& c, const Expr* base, Span span) {
  if (base->IsError() || !c.Require(span, kWideIndexing, "length64()")) return c.Failed();
  const Expr* length = MakeLength(c, base, span);
  if (length->IsError() || !base->type->IsRuntimeArray())
    return MakeConversion(c, length, Scalar::kInt64);
  return NewExpr(c, ExprKind::kLength, c.types.Basic(Scalar::kInt64), span, {base});
}

const Expr* MakeNonUniform(Checker& c, const Expr* operand, Span span) {
  const Type* type = operand->type;
  const bool is_resource = type->Contains(kDescriptors) || (type->Innermost()->block != nullptr &&
                                                            MemoryOf(operand) != Storage::kOutput);
  // A block may end in a runtime array, and so cannot be read whole.
  if (type->IsError() || (!is_resource && !CheckValue(c, operand)) ||
      (is_resource && type->IsUnsizedArray() && !CheckReadable(c, operand)))
    return c.Failed();
  Expr* expr = NewExpr(c, ExprKind::kNonUniform, operand->type, span, {operand});
  expr->is_nonuniform = true;
  return expr;
}

}  // namespace glslang_ext
