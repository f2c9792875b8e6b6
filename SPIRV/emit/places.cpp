#include <algorithm>

#include "SPIRV/emit/emitter.h"
#include "SPIRV/emit/emulated_heaps.h"

namespace glslang_ext::spirv {
namespace {

// Behind a buffer reference, `offset` bytes further on.
void Advance(Place& place, uint64_t offset) {
  if (offset != 0)
    place.alignment = std::min<uint64_t>(place.alignment, uint64_t{1} << std::countr_zero(offset));
}

Place Step(Emitter& e, Place place, const Type* type, Id index) {
  place.type = type;
  place.indices = e.arena.New<IndexLink>(index, place.indices);
  return place;
}

// Only memory can be indexed at run time. A constant needs no copy in each invocation of a
// function.
Place Spill(Emitter& e, const Place& value) {
  if (!value.is_constant) {
    const Place temporary = NewTemporary(e, value.type);
    Store(e, temporary, value.base);
    return temporary;
  }
  Id& table = e.constant_tables[value.base];
  if (table == 0) {
    table = e.builder.AddGlobal(spv::OpVariable,
                                PointerId(e, spv::StorageClassPrivate, TypeId(e, value.type)),
                                {spv::StorageClassPrivate, value.base});
    if (e.AtLeast(4)) e.interface.push_back(table);
  }
  return {.type = value.type, .base = table, .storage = spv::StorageClassPrivate};
}

Place SelectSwizzle(Emitter& e, Place place, Swizzle swizzle) {
  if (place.type->IsScalar()) {
    if (swizzle.count == 1) return place;
    const Type* vector = e.types.Basic(place.type->scalar, swizzle.count);
    return Place::OfValue(vector, Widen(e, {place.type, Load(e, place)}, vector));
  }
  if (swizzle.count == 1) return SelectPart(e, place, swizzle.components[0]);
  if (place.swizzle.count != 0) {
    for (uint8_t& component : swizzle.components) component = place.swizzle.components[component];
  }
  place.swizzle = swizzle;
  return place;
}

Place FollowReference(Emitter& e, const Expr* reference) {
  const Type* block = reference->type->element;
  Place place{.type = block,
              .base = EmitValue(e, reference),
              .storage = spv::StorageClassPhysicalStorageBuffer,
              .memory = QualifiersThrough(reference) - block->block->set,
              .alignment = block->block->Get(Qualifier::kBufferReferenceAlign)};
  // Without the Vulkan memory model only a member's decoration can say these, so the address is
  // taken as one of a block that has them.
  if (!place.memory.empty() && !e.program.uses_vulkan_memory_model) {
    const Id qualified = PointerId(e, place.storage, PayloadId(e, block, place.memory, false));
    place.base = e.Op(spv::OpBitcast, qualified, {place.base});
  }
  return place;
}

bool IsBound(const Place& place) {
  return !place.is_in_heap && (place.storage == spv::StorageClassUniformConstant ||
                               place.storage == spv::StorageClassUniform ||
                               place.storage == spv::StorageClassStorageBuffer);
}

// Vulkan, "Capabilities": what indexing an array of one kind of descriptor at run time asks for.
struct IndexingCapabilities {
  spv::Capability nonuniform;
  spv::Capability dynamic = spv::CapabilityShader;
};

IndexingCapabilities CapabilitiesToIndex(const Type* resource) {
  if (resource->IsStruct()) {
    return {resource->block->Has(Qualifier::kBuffer)
                ? spv::CapabilityStorageBufferArrayNonUniformIndexing
                : spv::CapabilityUniformBufferArrayNonUniformIndexing};
  }
  const bool is_texel_buffer = resource->image.dimension == Dimension::kBuffer;
  switch (resource->kind) {
    case TypeKind::kAccelerationStructure: return {spv::CapabilityShader};
    case TypeKind::kSubpassInput:
      return {spv::CapabilityInputAttachmentArrayNonUniformIndexing,
              spv::CapabilityInputAttachmentArrayDynamicIndexing};
    case TypeKind::kStorageImage:
      if (!is_texel_buffer) return {spv::CapabilityStorageImageArrayNonUniformIndexing};
      return {spv::CapabilityStorageTexelBufferArrayNonUniformIndexing,
              spv::CapabilityStorageTexelBufferArrayDynamicIndexing};
    default:
      if (!is_texel_buffer) return {spv::CapabilitySampledImageArrayNonUniformIndexing};
      return {spv::CapabilityUniformTexelBufferArrayNonUniformIndexing,
              spv::CapabilityUniformTexelBufferArrayDynamicIndexing};
  }
}

Place SelectVariably(Emitter& e, Place place, Operand index, bool is_nonuniform) {
  if (place.address != nullptr) {
    place.is_nonuniform |= is_nonuniform;
    return SelectElement(e, place, EmitConversion(e, index, e.types.Uint()));
  }
  if (IsBound(place) && place.indices == nullptr && place.type->IsArray()) {
    if (is_nonuniform || place.is_nonuniform) {
      index.id = MarkNonUniform(e, e.Op(spv::OpCopyObject, TypeId(e, index.type), {index.id}));
      place = AsNonUniform(e, place);
    } else {
      e.builder.Require(CapabilitiesToIndex(place.type->element).dynamic);
    }
  }
  return SelectElement(e, place, index.id);
}

Place Follow(Emitter& e, Place place, const Path& path, size_t first_step) {
  for (const Path::Step& step : std::span(path.steps).subspan(first_step)) {
    if (place.type->Is(TypeKind::kBuffer)) place = EnterBuffer(e, place);
    place = step.index == 0
                ? SelectPart(e, place, step.member)
                : SelectVariably(e, place, {e.types.Uint(), step.index}, path.is_nonuniform);
  }
  return place;
}

// Whether this member is plain data that a parameter has its own copy of.
bool IsInCopy(const Emitter& e, const Expr* member) {
  if (!member->operands[0]->type->Contains(kOpaques) || member->type->Contains(kOpaques))
    return false;
  const Path* path = e.bindings[RootVariableOf(member)->index].path;
  return path != nullptr && path->copy.type != nullptr;
}

// A buffer of an emulated heap has a type for each set of memory qualifiers.
Id PointeeId(Emitter& e, const Place& place) {
  if (place.is_in_heap && place.type->IsStruct() && place.type->block != nullptr)
    return PayloadId(e, place.type, place.memory, /*is_in_heap=*/false);
  return TypeId(e, place.type, place.layout, place.format);
}

Place EmitIndex(Emitter& e, const Expr* base, const Expr* index) {
  const Place place = EmitPlace(e, base);
  if (index->IsConstant() && index->values->bits <= INT32_MAX)
    return SelectPart(e, place, index->values->bits);
  // An index into a heap may diverge without saying so.
  const bool is_nonuniform =
      place.address != nullptr ? !IsProvablyUniform(e, index) : index->is_nonuniform;
  return SelectVariably(e, place, {index->type, EmitValue(e, index)}, is_nonuniform);
}

}  // namespace

Place SelectPart(Emitter& e, Place place, uint32_t part) {
  if (place.swizzle.count != 0) part = std::exchange(place.swizzle, {}).components[part];
  const Type* type = place.type;
  if (place.is_value && type->length.specialized == nullptr)
    return Place::OfValue(type->Part(part), Extract(e, {type, place.base}, part));
  if (place.address != nullptr) return SelectEmulatedPart(e, place, part);
  if (!type->IsStruct()) return SelectElement(e, place, UintId(e, part));

  CHECK(part < type->members.size());
  const Member& member = type->members[part];
  if (type->block != nullptr) place.layout = Layout::OfBlock(*type->block);
  if (place.alignment != 0) Advance(place, e.layouts.Of(type, place.layout).offsets[part]);
  if (member.builtin != nullptr) RequireBuiltin(e, *member.builtin);
  place.layout = place.layout.OfMember(member);
  place.memory |= member.qualifiers.set & kMemoryQualifiers;
  place.format = member.qualifiers.Get(Qualifier::kFormat);
  return Step(e, place, member.type, UintId(e, part));
}

Place SelectElement(Emitter& e, Place place, Id index) {
  const Type* type = place.type;
  if (place.swizzle.count != 0) {
    const Swizzle swizzle = std::exchange(place.swizzle, {});
    std::array<Value, 4> components;
    std::transform(swizzle.components.begin(), swizzle.components.end(), components.begin(),
                   [](uint8_t component) { return Value{component}; });
    const Id table =
        ConstantId(e, {e.types.Basic(Scalar::kUint, swizzle.count), components.data()});
    index = e.Op(spv::OpVectorExtractDynamic, BasicId(e, Scalar::kUint), {table, index});
  }
  if (place.address != nullptr) return SelectEmulatedElement(e, place, index);
  if (place.is_value && type->IsVector())
    return Place::OfValue(type->element, e.Op(spv::OpVectorExtractDynamic, TypeId(e, type->element),
                                              {place.base, index}));
  if (place.is_value) place = Spill(e, place);
  place.is_strided_column = type->IsMatrix() && place.layout.is_row_major;
  if (place.alignment != 0)
    Advance(place, type->IsVector() || place.is_strided_column
                       ? WidthOf(type->scalar) / 8
                       : e.layouts.Of(type, place.layout).stride);
  return Step(e, place, type->element, index);
}

Place AsNonUniform(Emitter& e, Place place) {
  const Type* resource = place.type->Innermost();
  const bool is_lone_block = place.type->IsStruct() && place.indices == nullptr;
  if (!IsBound(place) || is_lone_block) return place;
  e.builder.Require(CapabilitiesToIndex(resource).nonuniform);
  place.is_nonuniform = true;
  return place;
}

Id PointerTo(Emitter& e, const Place& place) {
  CHECK(!place.is_value && place.base != 0);
  if (place.indices == nullptr) return place.base;
  const bool is_untyped = place.untyped_base_type != 0;
  const Id type = is_untyped ? UntypedPointerId(e, place.storage)
                             : PointerId(e, place.storage, PointeeId(e, place));
  WordList operands;
  for (const IndexLink* link = place.indices; link != nullptr; link = link->previous)
    operands.push_back(link->index);
  operands.push_back(place.base);
  if (is_untyped) operands.push_back(place.untyped_base_type);
  std::reverse(operands.begin(), operands.end());
  const Id pointer =
      e.Op(is_untyped ? spv::OpUntypedAccessChainKHR : spv::OpAccessChain, type, operands);
  return place.is_nonuniform ? MarkNonUniform(e, pointer) : pointer;
}

Place EmitPlace(Emitter& e, const Expr* expr) {
  if (expr->values != nullptr && !(e.is_specializing && expr->IsAccess())) {
    Place place = Place::OfValue(expr->type, EmitValue(e, expr));
    place.is_constant = true;
    return place;
  }
  const Expr* base = expr->operands.empty() ? nullptr : expr->operands[0];
  switch (expr->kind) {
    case ExprKind::kVariable: return PlaceOf(e, *expr->variable);
    case ExprKind::kMember:
      return SelectPart(e,
                        IsInCopy(e, expr) ? PlainPlaceOf(e, EmitPath(e, base)) : EmitPlace(e, base),
                        expr->member);
    case ExprKind::kIndex: return EmitIndex(e, base, expr->operands[1]);
    case ExprKind::kSwizzle: return SelectSwizzle(e, EmitPlace(e, base), expr->swizzle);
    case ExprKind::kDereference:
      return base->type->Is(TypeKind::kReference) ? FollowReference(e, base)
                                                  : EnterBuffer(e, EmitPlace(e, base));
    case ExprKind::kNonUniform:
      return expr->IsResourceCast() ? AsNonUniform(e, EmitPlace(e, base)) : EmitPlace(e, base);
    default: return Place::OfValue(expr->type, EmitValue(e, expr));
  }
}

Path EmitPath(Emitter& e, const Expr* expr) {
  if (expr->kind == ExprKind::kVariable) {
    const Path* outer = e.bindings[expr->variable->index].path;
    Path path = outer != nullptr ? *outer : Path{expr->variable};
    path.is_nonuniform |= expr->is_nonuniform;
    return path;
  }
  CHECK(expr->IsAccess() || expr->IsResourceCast());
  Path path = EmitPath(e, expr->operands[0]);
  path.is_nonuniform |= expr->is_nonuniform;
  if (expr->kind == ExprKind::kMember) path.steps.push_back({.member = expr->member});
  // Only `spirv_by_reference` leads to a component.
  if (expr->kind == ExprKind::kSwizzle && expr->operands[0]->type->IsVector())
    path.steps.push_back({.member = expr->swizzle.components[0]});
  if (expr->kind == ExprKind::kIndex) {
    const Expr* index = expr->operands[1];
    if (e.emulates_heaps && path.root->IsInHeap())
      path.is_nonuniform |= !IsProvablyUniform(e, index);
    path.steps.push_back(
        {.index = EmitConversion(e, {index->type, EmitValue(e, index)}, e.types.Uint())});
  }
  return path;
}

Place PlaceOf(Emitter& e, const Path& path) { return Follow(e, PlaceOf(e, *path.root), path, 0); }

Place PlainPlaceOf(Emitter& e, const Path& path) {
  return path.copy.type != nullptr ? Follow(e, path.copy, path, path.copied_steps)
                                   : PlaceOf(e, path);
}

}  // namespace glslang_ext::spirv
