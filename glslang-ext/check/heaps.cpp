#include <algorithm>

#include "glslang-ext/check/declarations.h"
#include "glslang-ext/check/expressions.h"
#include "glslang-ext/check/limits.h"
#include "glslang-ext/check/spirv_intrinsics.h"

namespace glslang_ext {
namespace {

using enum Qualifier;

// OpDecorateId needs SPIR-V 1.2, and OpBufferPointerEXT the StorageBuffer class of 1.3.
bool RaiseTarget(Checker& c, Span span, Qualifier cause) {
  c.PreferVulkan11();
  if (std::exchange(c.program.uses_heaps, true)) return true;
  return c.Require(span, kAlways.FromSpirv(3), ToString(cause));
}

bool CheckStride(Checker& c, const Expr* stride) {
  if (stride->IsError()) return false;
  const bool is_integer = stride->values != nullptr && stride->type->IsScalarOf(kInts);
  if (is_integer && std::has_single_bit(stride->values->bits)) return true;
  return c.Error(stride->span, "bad-descriptor-stride",
                 "`descriptor_stride` must be a constant that is a power of two");
}

// The part of `expr` that could change while the shader runs, if any.
const Expr* FindChangeable(const Expr* expr) {
  std::vector<const Expr*> pending = {expr};
  while (!pending.empty()) {
    const Expr* part = pending.back();
    pending.pop_back();
    if (part->values != nullptr) continue;
    if (part->has_side_effects) return part;
    if (part->kind == ExprKind::kBuiltinCall &&
        part->builtin->function->lowering.form > Form::kIntegerDot)
      return part;
    if (part->IsAccess() || part->kind == ExprKind::kVariable) {
      const Storage memory = MemoryOf(part);
      const bool is_fixed = memory == Storage::kConstant || memory == Storage::kInput ||
                            memory == Storage::kUniform || memory == Storage::kPushConstant ||
                            memory == Storage::kShaderRecord || memory >= Storage::kResourceHeap;
      const Expr* root = RootOf(part);
      const bool is_memory =
          root->kind == ExprKind::kVariable || root->kind == ExprKind::kDereference;
      if (is_memory && !is_fixed && !QualifiersAlong(part).Has(kReadOnly)) return part;
      for (; part != root; part = part->operands[0]) {
        if (part->kind == ExprKind::kIndex) pending.push_back(part->operands[1]);
      }
    }
    pending.insert(pending.end(), part->operands.begin(), part->operands.end());
  }
  return nullptr;
}

// An offset is evaluated at each access, and so are those of the blocks that it reads.
uint32_t CountHeapReads(const Expr* offset) {
  uint32_t count = 0;
  std::vector<const Expr*> pending = {offset};
  while (!pending.empty() && count <= kMaxHeapOffsetReads) {
    const Expr* part = pending.back();
    pending.pop_back();
    if (part->values != nullptr) continue;
    if (part->kind == ExprKind::kVariable && part->variable->IsInHeap())
      count += 1 + part->variable->heap_offset_reads;
    pending.insert(pending.end(), part->operands.begin(), part->operands.end());
  }
  return count;
}

bool CheckHeapOffset(Checker& c, const Expr* offset, uint32_t alignment) {
  if (!CheckValue(c, offset)) return false;
  if (!offset->type->IsScalarOf(kIntegers)) {
    return c.Error(offset->span, "bad-heap-offset", "`heap_offset` must be an integer, not `{}`",
                   offset->type);
  }
  if (offset->IsConstant() && offset->values->bits > UINT32_MAX) {
    return c.Error(offset->span, "bad-heap-offset",
                   "`heap_offset` cannot be negative or past 32 bits");
  }
  if (offset->IsConstant() && offset->values->bits % alignment != 0) {
    return c.Error(offset->span, "misaligned-offset",
                   "the `heap_offset` of this block must be a multiple of {}", alignment);
  }
  const Expr* changeable = FindChangeable(offset);
  return changeable == nullptr ||
         c.Error(changeable->span, "writable-heap-offset",
                 "`heap_offset` must be read-only, but {} can change while the shader runs",
                 Describe(changeable));
}

// Images in a struct are checked only once it is known to lie in a heap.
bool CheckImagesIn(Checker& c, const Type* type, Span span) {
  if (!type->Contains(Bit(TypeKind::kStorageImage))) return true;
  const std::span members = type->Innermost()->members;
  return std::all_of(members.begin(), members.end(), [&](const Member& member) {
    return CheckImageQualifiers(c, {member.qualifiers, span}, {member.name, span, member.type},
                                false) &&
           CheckImagesIn(c, member.type, span);
  });
}

// Explicit offsets may come in any order. The device's descriptor sizes are not known here, so
// overlaps are judged with the smallest conceivable ones.
bool CheckHeapOffsets(Checker& c, const WrittenBlock& block, const Type* type) {
  const HeapStyle style{.is_row_major = type->block->Has(kRowMajor)};
  const HeapFootprint& whole = c.heap_layouts.Of(type, style);
  uint64_t furthest = 0;
  for (size_t i = 0; i < type->members.size(); ++i) {
    const Member& member = type->members[i];
    const HeapSize* start = whole.offsets[i];
    const HeapSize* end = whole.ends[i];
    const Span span =
        member.qualifiers.Has(kOffset) ? block.members[i].qualifiers.SpanOf(kOffset) : member.span;
    const uint64_t alignment =
        c.heap_layouts.Of(member.type, style.OfMember(member)).alignment->minimum;
    if (start->minimum % alignment != 0)
      return c.Error(span, "misaligned-offset", "the `offset` of `{}` must be a multiple of {}",
                     member.name, alignment);
    for (size_t k = 0; k < i && start->minimum < furthest; ++k) {
      const bool may_end_before =
          !member.type->IsRuntimeArray() && end->minimum <= whole.offsets[k]->minimum;
      if (start->minimum < whole.ends[k]->minimum && !may_end_before) {
        return c.Error(span, "offset-overlap", "an `offset` makes `{}` overlap `{}`", member.name,
                       type->members[k].name);
      }
    }
    furthest = std::max(furthest, end->minimum);
  }
  return c.WithinLimit(block.span, furthest, UINT32_MAX, "the size of this block");
}

}  // namespace

void InheritHeapDefault(const Checker& c, WrittenQualifiers& written) {
  if (!written.HasAny({kUniform, kBuffer}) ||
      written.HasAny({kSet, kBinding, kPushConstant, kShaderRecord}))
    return;
  written.Inherit(written.Has(kUniform) ? c.uniform_defaults : c.buffer_defaults,
                  {kDescriptorHeap});
}

bool PlaceInHeap(Checker& c, const WrittenQualifiers& written, Variable& variable) {
  const Span span = written.SpanOf(kDescriptorHeap);
  const Type* element = variable.type->Innermost();
  if (written.HasAny({kSet, kBinding})) {
    return c.Error(span, "heap-with-binding", "`descriptor_heap` cannot be combined with `{}`",
                   written.Has(kBinding) ? kBinding : kSet);
  }
  if (element->Is(TypeKind::kCombinedSampler)) {
    return c.Error(
        span, "combined-sampler-in-heap",
        "`descriptor_heap` cannot hold `{}`: declare a texture and a `sampler`, and combine them",
        element);
  }
  if (element->Is(TypeKind::kSpirv)) {
    return c.Error(span, "wrong-heap",
                   "`{}` is a `spirv_type`, which does not tell its heap or its size",
                   variable.name);
  }
  if (!CheckUndecorated(c, written, "a heap array, which is no variable in SPIR-V")) return false;
  if (!variable.type->IsArray()) {
    return c.Error(span, "heap-not-array",
                   "`descriptor_heap` applies only to an array, which `{}` is not",
                   variable.ShownName());
  }
  if (!CheckSizes(c, {variable.name, variable.span, variable.type}, true) ||
      !RaiseTarget(c, span, kDescriptorHeap))
    return false;
  if (written.Has(kDescriptorStride)) {
    if (!CheckStride(c, written.descriptor_stride)) return false;
    variable.descriptor_stride = MakeConversion(c, written.descriptor_stride, Scalar::kUint);
  }
  if (element->block != nullptr) {
    Type* buffer = c.types.NewHandle(TypeKind::kBuffer, element->name);
    buffer->element = element;
    variable.type = c.types.WithInnermost(variable.type, buffer);
  }
  if (variable.type->IsUnsizedArray()) variable.type->sizing = Sizing::kRuntime;
  variable.storage =
      element->Is(TypeKind::kSampler) ? Storage::kSamplerHeap : Storage::kResourceHeap;
  return true;
}

bool CheckHeapMember(Checker& c, Storage heap, const WrittenMember& member) {
  const Declarator& declarator = member.declarator;
  const Type* innermost = declarator.type->Innermost();
  const Qualifier keyword = heap == Storage::kSamplerHeap ? kSamplerHeap : kResourceHeap;
  constexpr Contents kSamplers = Bit(TypeKind::kSampler);
  constexpr Contents kInNoHeap = Bit(TypeKind::kCombinedSampler) | (kOpaques & ~kDescriptors) |
                                 kWithoutLayout | kSpecializedVectorBit | Bit(TypeKind::kSpirv);
  if (innermost->Contains(kInNoHeap |
                          (keyword == kSamplerHeap ? kDescriptors & ~kSamplers : kSamplers))) {
    return c.Error(declarator.span, "wrong-heap", "`{}` is `{}`, which a `{}` block cannot hold",
                   declarator.name, declarator.type, keyword);
  }
  if (innermost->Contains(Bit(TypeKind::kSubpassInput)) &&
      !c.Require(declarator.span, kAlways.In(kFragmentStage), "subpassInput"))
    return false;

  QualifierSet allowed = kPrecisions | kMatrixOrders | QualifierSet{keyword, kOffset};
  if (innermost->Contains(kDescriptors) && !innermost->IsStruct()) allowed.Add(kDescriptorSize);
  if (innermost->Is(TypeKind::kStorageImage)) allowed.Add(kFormat);
  // On a struct they pass to its images and buffers; plain data is read-only anyway.
  allowed |= innermost->Contains(Bit(TypeKind::kStorageImage) | Bit(TypeKind::kBuffer))
                 ? kMemoryQualifiers
                 : kMemoryQualifiers - QualifierSet{kWriteOnly};
  if (innermost->Is(TypeKind::kBuffer))
    allowed.Add(innermost->element->block->Has(kBuffer) ? kBuffer : kUniform);
  return CheckQualifiers(c, member.qualifiers, allowed,
                         "a heap block's member of type `" + ToString(innermost) + '`') &&
         CheckImageQualifiers(c, member.qualifiers, declarator, false) &&
         CheckImagesIn(c, innermost, declarator.span);
}

bool CheckHeapBlock(Checker& c, const WrittenBlock& block, Variable& variable) {
  const WrittenQualifiers& written = block.qualifiers;
  if (!CheckUndecorated(c, written, "a heap block, which is no variable in SPIR-V")) return false;
  if (!RaiseTarget(c, block.span, (written.set & kStorageQualifiers).First())) return false;
  if (written.Has(kHeapOffset)) {
    if (!CheckHeapOffset(c, written.heap_offset, SmallestAlignment(variable.type))) return false;
    variable.heap_offset_reads = CountHeapReads(written.heap_offset);
    if (!c.WithinLimit(written.heap_offset->span, variable.heap_offset_reads, kMaxHeapOffsetReads,
                       "the number of heap reads in this `heap_offset`"))
      return false;
    variable.heap_offset = MakeConversion(c, written.heap_offset, Scalar::kUint);
  }
  return CheckHeapOffsets(c, block, variable.type);
}

}  // namespace glslang_ext
