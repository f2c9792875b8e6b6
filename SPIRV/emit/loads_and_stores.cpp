#include "SPIRV/emit/emitter.h"
#include "SPIRV/emit/emulated_heaps.h"

namespace glslang_ext::spirv {
namespace {

using enum Qualifier;

constexpr uint32_t kMostUnrolled = 64;

bool IsLaidOutAggregate(const Place& place) {
  return place.layout.packing != Packing::kNone && place.type->IsAggregate();
}
bool IsLaidOutBool(const Place& place) {
  return place.layout.packing != Packing::kNone && place.type->Contains(kBools);
}

// A bool changes its type with the layout, and a heap has types of its own.
bool CanCopyLogically(const Emitter& e, const Place& place) {
  return e.AtLeast(4) && !place.type->Contains(kBools) && place.untyped_base_type == 0;
}

bool MayHaveMemoryOperands(const Emitter& e, const Place& place) {
  return place.alignment != 0 || e.program.uses_vulkan_memory_model ||
         place.memory.Has(kNontemporal);
}

Id LoadAsIs(Emitter& e, const Place& place) {
  const Id type = TypeId(e, place.type, place.layout, place.format);
  const Id pointer = PointerTo(e, place);
  if (!MayHaveMemoryOperands(e, place)) return e.Op(spv::OpLoad, type, {pointer});
  WordList operands = {pointer};
  AddMemoryOperands(e, place, false, operands);
  return e.Op(spv::OpLoad, type, operands);
}

void StoreAsIs(Emitter& e, const Place& place, Id value) {
  const Id pointer = PointerTo(e, place);
  if (!MayHaveMemoryOperands(e, place)) return e.builder.Do(spv::OpStore, {pointer, value});
  WordList operands = {pointer, value};
  AddMemoryOperands(e, place, true, operands);
  e.builder.Do(spv::OpStore, operands);
}

void CopyElements(Emitter& e, const Place& to, const Place& from) {
  EmitForEachElement(e, to.type, [&](Id index) {
    const Id element = Load(e, SelectElement(e, from, index));
    Store(e, SelectElement(e, to, index), element);
  });
}

Id LoadByParts(Emitter& e, const Place& place) {
  if (NeedsLoop(place.type)) {
    const Place copy = NewTemporary(e, place.type);
    CopyElements(e, copy, place);
    return Load(e, copy);
  }
  RequireArithmetic(e, place.type);
  std::vector<Id> parts(place.type->PartCount());
  for (uint32_t i = 0; i < parts.size(); ++i) parts[i] = Load(e, SelectPart(e, place, i));
  return e.Op(spv::OpCompositeConstruct, TypeId(e, place.type), parts);
}

void StorePart(Emitter& e, const Place& place, Operand whole, uint32_t index) {
  const Id part = Extract(e, whole, index);
  Store(e, SelectPart(e, place, index), part);
}

void StoreByParts(Emitter& e, const Place& place, Id value) {
  if (NeedsLoop(place.type)) {
    const Place copy = NewTemporary(e, place.type);
    Store(e, copy, value);
    return CopyElements(e, place, copy);
  }
  for (uint32_t i = 0; i < place.type->PartCount(); ++i)
    StorePart(e, place, {place.type, value}, i);
}

Id LoadUnswizzled(Emitter& e, Place place) {
  place.swizzle = {};
  if (place.is_value) return place.base;
  if (place.address != nullptr)
    return place.type->IsAggregate() ? LoadByParts(e, place) : LoadEmulatedData(e, place);
  if (IsLaidOutAggregate(place)) {
    if (!CanCopyLogically(e, place)) return LoadByParts(e, place);
    RequireArithmetic(e, place.type);
    const Id laid_out = LoadAsIs(e, place);
    return e.Op(spv::OpCopyLogical, TypeId(e, place.type), {laid_out});
  }
  // Through an untyped pointer, lavapipe takes such a column to be contiguous.
  if (place.is_strided_column && place.untyped_base_type != 0) return LoadByParts(e, place);
  // The storage capabilities let only a scalar, vector or matrix of a stage's input be loaded.
  if (place.type->IsAggregate()) RequireArithmetic(e, place.type);
  const Id value = LoadAsIs(e, place);
  if (place.is_nonuniform && place.type->Contains(kDescriptors)) MarkNonUniform(e, value);
  return IsLaidOutBool(place)
             ? EmitConversion(e, {e.types.WithScalar(place.type, Scalar::kUint), value}, place.type)
             : value;
}

}  // namespace

bool NeedsLoop(const Type* type) {
  return type->IsArray() && (type->length.specialized != nullptr ||
                             (type->length.value > 1 && type->flat_size > kMostUnrolled));
}

void EmitForEachElement(Emitter& e, const Type* array, const std::function<void(Id index)>& body) {
  Builder& builder = e.builder;
  const Id uint_type = BasicId(e, Scalar::kUint);
  const Place counter = NewTemporary(e, e.types.Uint());
  const Id header = builder.NewId();
  const Id work = builder.NewId();
  const Id latch = builder.NewId();
  const Id merge = builder.NewId();
  Store(e, counter, UintId(e, 0));
  builder.EndBlock(spv::OpBranch, {header});
  builder.BeginBlock(header);
  const Id index = Load(e, counter);
  const Id length = ExtentId(e, array->length);
  const Id is_inside = e.Op(spv::OpULessThan, BasicId(e, Scalar::kBool), {index, length});
  builder.Do(spv::OpLoopMerge, {merge, latch, spv::LoopControlMaskNone});
  builder.EndBlock(spv::OpBranchConditional, {is_inside, work, merge});
  builder.BeginBlock(work);
  body(index);
  builder.EndBlock(spv::OpBranch, {latch});
  builder.BeginBlock(latch);
  Store(e, counter, e.Op(spv::OpIAdd, uint_type, {index, UintId(e, 1)}));
  builder.EndBlock(spv::OpBranch, {header});
  builder.BeginBlock(merge);
}

Id ScopeId(Emitter& e, uint32_t scope) {
  if (scope == spv::ScopeDevice && e.program.uses_vulkan_memory_model)
    e.builder.Require(spv::CapabilityVulkanMemoryModelDeviceScope);
  return UintId(e, scope);
}

Id CoherenceScope(Emitter& e, QualifierSet memory) {
  if (!e.program.uses_vulkan_memory_model) return 0;
  if (memory.Has(kDeviceCoherent)) return ScopeId(e, spv::ScopeDevice);
  if (memory.HasAny({kCoherent, kQueueFamilyCoherent, kVolatile}))
    return ScopeId(e, spv::ScopeQueueFamily);
  if (memory.Has(kWorkgroupCoherent))
    return ScopeId(e, e.InStage(kWorkgroupStages | kControlStage) ? spv::ScopeWorkgroup
                                                                  : spv::ScopeQueueFamily);
  if (memory.Has(kShaderCallCoherent))
    return ScopeId(e, e.InStage(kRayStages) ? spv::ScopeShaderCallKHR : spv::ScopeQueueFamily);
  return memory.Has(kSubgroupCoherent) ? ScopeId(e, spv::ScopeSubgroup) : 0;
}

void AddMemoryOperands(Emitter& e, const Place& place, bool is_store, WordList& operands) {
  const spv::StorageClass storage = place.storage;
  const bool is_shared =
      storage == spv::StorageClassUniform || storage == spv::StorageClassStorageBuffer ||
      storage == spv::StorageClassWorkgroup || storage == spv::StorageClassPhysicalStorageBuffer;
  const Id scope = is_shared ? CoherenceScope(e, place.memory) : 0;
  uint32_t mask = 0;
  if (place.alignment != 0) mask |= spv::MemoryAccessAlignedMask;
  if (is_shared && place.memory.Has(kNontemporal)) mask |= spv::MemoryAccessNontemporalMask;
  if (scope != 0)
    mask |= is_store ? spv::MemoryAccessMakePointerAvailableMask
                     : spv::MemoryAccessMakePointerVisibleMask;
  if (e.program.uses_vulkan_memory_model) {
    if (scope != 0 || (is_shared && place.memory.Has(kNonPrivate)))
      mask |= spv::MemoryAccessNonPrivatePointerMask;
    if (place.memory.Has(kVolatile) && storage != spv::StorageClassUniformConstant)
      mask |= spv::MemoryAccessVolatileMask;
  }
  if (mask != 0) operands.push_back(mask);
  if (place.alignment != 0)
    operands.push_back(std::max(place.alignment, LargestScalarSize(place.type)));
  if (scope != 0) operands.push_back(scope);
}

Id Load(Emitter& e, const Place& place) {
  const Id whole = LoadUnswizzled(e, place);
  const Swizzle swizzle = place.swizzle;
  if (swizzle.count == 0) return whole;
  RequireArithmetic(e, place.type);
  const std::array<uint32_t, 6> operands = {whole,
                                            whole,
                                            swizzle.components[0],
                                            swizzle.components[1],
                                            swizzle.components[2],
                                            swizzle.components[3]};
  return e.Op(spv::OpVectorShuffle, BasicId(e, place.type->scalar, swizzle.count),
              std::span(operands.data(), 2 + swizzle.count));
}

void Store(Emitter& e, const Place& place, Id value) {
  SLOW_CHECK(!place.is_value && value != 0 && place.storage != spv::StorageClassInput);
  // Component by component: another invocation may be writing the rest of the vector.
  if (const uint32_t count = place.swizzle.count; count != 0) {
    for (uint32_t i = 0; i < count; ++i)
      StorePart(e, place, {e.types.Basic(place.type->scalar, count), value}, i);
  } else if (IsLaidOutAggregate(place)) {
    if (!CanCopyLogically(e, place)) return StoreByParts(e, place, value);
    StoreAsIs(e, place, e.Op(spv::OpCopyLogical, TypeId(e, place.type, place.layout), {value}));
  } else {
    StoreAsIs(e, place,
              IsLaidOutBool(place) ? EmitConversion(e, {place.type, value},
                                                    e.types.WithScalar(place.type, Scalar::kUint))
                                   : value);
  }
}

}  // namespace glslang_ext::spirv
