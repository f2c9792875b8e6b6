#include "glslang-ext/check/declarations.h"
#include "glslang-ext/check/expressions.h"
#include "glslang-ext/check/spirv_intrinsics.h"

namespace glslang_ext {
namespace {

using enum Qualifier;

bool IsBlock(const Variable& variable) { return variable.type->Innermost()->block != nullptr; }

bool CheckOpaqueUniform(Checker& c, const WrittenQualifiers& written, const Variable& variable) {
  const Type* element = variable.type->Innermost();
  QualifierSet allowed =
      kPrecisions | QualifierSet{kUniform, kSet, kBinding, kDescriptorHeap, kDescriptorStride};
  if (element->Is(TypeKind::kStorageImage)) allowed |= kMemoryQualifiers | QualifierSet{kFormat};
  if (element->Is(TypeKind::kSubpassInput)) allowed.Add(kInputAttachmentIndex);
  allowed.Add(kNonPrivate);
  if (!written.Has(kDescriptorHeap)) allowed.Add(kLocation);  // OpenGL's; it means nothing here.
  if (!CheckQualifiers(c, written, allowed, "a uniform `" + ToString(element) + '`',
                       kInertOutsideInterface))
    return false;
  if (element->Is(TypeKind::kBuffer) || (element->IsStruct() && element->Contains(kDescriptors))) {
    return c.Error(
        variable.span, "uniform-outside-block",
        "`{}` is `{}`; under Vulkan only a `resourceheap` or `samplerheap` block can hold that",
        variable.name, variable.type);
  }
  if (!element->Contains(kDescriptors) && !element->Is(TypeKind::kSpirv)) {
    return c.Error(variable.span, "uniform-outside-block",
                   "`{}` is `{}`; under Vulkan such a uniform must be in a block", variable.name,
                   variable.type);
  }
  if (element->Is(TypeKind::kSubpassInput)) {
    if (!c.Require(variable.span, kAlways.In(kFragmentStage), ToString(element))) return false;
    if (c.program.named_extensions.Has(Extension::kShaderTileImage)) {
      return c.Error(variable.span, "type-not-allowed",
                     "`{}` is `{}`, which cannot be used with GL_EXT_shader_tile_image",
                     variable.name, variable.type);
    }
    const bool is_index_optional =
        !variable.type->IsArray() && c.extensions.Has(Extension::kOptionalInputAttachmentIndex);
    if (!is_index_optional && !written.HasAny({kInputAttachmentIndex, kDescriptorHeap})) {
      return c.Error(variable.span, "missing-attachment-index",
                     "`{}` needs `layout(input_attachment_index = ...)`", variable.name);
    }
  }
  return CheckImageQualifiers(c, written, {variable.name, variable.span, variable.type}, false);
}

bool CheckBound(Checker& c, const WrittenQualifiers& written, const Variable& variable) {
  if (written.Has(kDescriptorStride)) {
    return c.Error(written.SpanOf(kDescriptorStride), "stride-without-heap",
                   "`descriptor_stride` needs `descriptor_heap`");
  }
  if (variable.type->IsArray() && variable.type->element->IsArray()) {
    return c.Error(variable.span, "resource-array-of-arrays",
                   "Vulkan binds only arrays of one dimension, but `{}` has more", variable.name);
  }
  if (!written.Has(kBinding) && !c.options.auto_map_bindings && c.Has(kDescriptorHeaps)) {
    c.diagnostics.Warning(
        variable.span, "missing-binding",
        "`{}` has neither `descriptor_heap` nor a `binding`, so it gets binding 0",
        variable.ShownName());
  } else if (!written.Has(kBinding) && !c.options.auto_map_bindings) {
    return c.Error(variable.span, "missing-binding",
                   "`{}` needs `layout(binding = ...)`, or the flag `--auto-map-bindings`",
                   variable.ShownName());
  }
  return CheckSizes(c, {variable.name, variable.span, variable.type},
                    !c.IsEs() || c.extensions.Has(Extension::kNonuniformQualifier));
}

// Shared memory, and what the mesh and ray stages pass to each other.
bool CheckExchanged(Checker& c, const WrittenQualifiers& written, const Variable& variable) {
  const Qualifier storage = (written.set & kStorageQualifiers).First();
  const bool is_located =
      variable.storage >= Storage::kRayPayload && variable.storage != Storage::kHitAttribute;
  QualifierSet allowed = kPrecisions | QualifierSet{storage, kPrecise};
  if (is_located) allowed.Add(kLocation);
  const bool is_spelt_out = variable.storage == Storage::kSpirv;
  if (is_spelt_out) allowed |= kMemoryQualifiers | QualifierSet{kSet, kBinding};
  if (variable.storage == Storage::kShared)
    allowed |= kMemoryQualifiers - QualifierSet{kReadOnly, kWriteOnly};
  if (!IsBlock(variable) &&
      !CheckQualifiers(c, written, allowed,
                       std::string("a `").append(ToString(storage)) + "` variable",
                       kInertOutsideInterface))
    return false;
  if (variable.type->Contains(kOpaques | kWithoutLayout |
                              (variable.storage == Storage::kShared ? 0 : kLongVectorBit))) {
    return c.Error(variable.span, "type-not-allowed", "`{}` cannot be `{}`, as it is `{}`",
                   variable.name, storage, variable.type);
  }
  if (!IsBlock(variable) && !CheckArithmetic(c, variable.type, variable.span)) return false;
  if (variable.Has(kLocation) && !is_spelt_out) {
    const uint64_t key =
        uint64_t{static_cast<uint8_t>(OutgoingOf(variable.storage))} << 40 | written.Get(kLocation);
    if (!c.claims.locations.emplace(key, InterfaceClaims::Slot{.owner = &variable}).second) {
      return c.Error(written.SpanOf(kLocation), "location-overlap",
                     "`location = {}` of `{}` is used already", written.Get(kLocation),
                     variable.ShownName());
    }
  }
  return CheckSizes(c, {variable.name, variable.span, variable.type},
                    !c.IsEs() && variable.storage == Storage::kShared);
}

bool CheckMemberOffset(Checker& c, const WrittenQualifiers& written, const Type* block) {
  if (!written.Has(kMemberOffset)) return true;
  const Member& first = block->members[0];
  const uint32_t alignment =
      c.layouts.Of(first.type, Layout::OfBlock(*block->block).OfMember(first)).alignment;
  return written.Get(kMemberOffset) % alignment == 0 ||
         c.Error(written.SpanOf(kMemberOffset), "misaligned-member-offset",
                 "`member_offset` must be a multiple of {}, the alignment of `{}`", alignment,
                 first.name);
}

// Some kinds of storage hold one variable only, and shared memory is all blocks or has none.
bool CheckCompany(Checker& c, const WrittenQualifiers& written, const Variable& variable) {
  const Variable* first =
      c.claims.first_of_storage.emplace(variable.storage, &variable).first->second;
  if (first == &variable || first->type->IsError()) return true;
  const auto report_second = [&](Qualifier kind) {
    return c.Error(variable.span, "only-one-allowed",
                   "`{}` and `{}` are both `{}`, of which a shader can have only one",
                   variable.ShownName(), first->ShownName(), kind);
  };
  switch (variable.storage) {
    case Storage::kShared:
      return IsBlock(*first) == IsBlock(variable) ||
             c.Error(variable.span, "mixed-shared-memory",
                     "`{}` and `{}` must both be blocks, or neither", variable.ShownName(),
                     first->ShownName());
    case Storage::kPushConstant:
      return c.extensions.Has(Extension::kPushConstantBank) || report_second(kPushConstant);
    case Storage::kShaderRecord: return report_second(kShaderRecord);
    case Storage::kTaskPayload:
    case Storage::kRayPayloadIn:
    case Storage::kHitAttribute:
    case Storage::kCallableDataIn: return report_second((written.set & kStorageQualifiers).First());
    default: return true;
  }
}

}  // namespace

bool CheckResource(Checker& c, const WrittenQualifiers& written, Variable& variable) {
  const QualifierSet block_only = written.set & QualifierSet{kBuffer, kPushConstant, kShaderRecord,
                                                             kResourceHeap, kSamplerHeap};
  if (!IsBlock(variable) && !block_only.empty()) {
    return c.Error(written.SpanOf(block_only.First()), "needs-block",
                   "`{}` applies only to a block, which `{}` is not", block_only.First(),
                   variable.name);
  }
  if (!CheckCompany(c, written, variable)) return false;
  switch (variable.storage) {
    case Storage::kUniform:
    case Storage::kBuffer:
      if (!IsBlock(variable) && !CheckOpaqueUniform(c, written, variable)) return false;
      return written.Has(kDescriptorHeap) ? PlaceInHeap(c, written, variable)
                                          : CheckBound(c, written, variable);
    case Storage::kPushConstant: return CheckMemberOffset(c, written, variable.type);
    case Storage::kShaderRecord: return true;
    case Storage::kTileImage: return CheckTileImage(c, written, variable);
    default: return CheckExchanged(c, written, variable);
  }
}

}  // namespace glslang_ext
