#include <bit>

#include "SPIRV/emit/emulated_heaps.h"

namespace glslang_ext::spirv {
namespace {

Id Calculate(Emitter& e, spv::Op opcode, Id left, Id right) {
  return e.Op(opcode, BasicId(e, Scalar::kUint), {left, right});
}

// The arithmetic wraps at 32 bits, as an index does. An id of 0 stands for no term yet.
Id Plus(Emitter& e, Id sum, Id term) {
  return sum == 0 ? term : Calculate(e, spv::OpIAdd, sum, term);
}
Id Times(Emitter& e, Id index, uint64_t factor) {
  if (factor == 1) return index;
  return Calculate(e, spv::OpIMul, index, UintId(e, static_cast<uint32_t>(factor)));
}

void AddTerm(Emitter& e, HeapAddress& address, Id index, uint64_t stride) {
  address.terms = e.arena.New<HeapTerm>(index, stride, address.terms);
}

// `bytes`, times `factor` if specialization has a say.
struct Stride {
  uint64_t bytes;
  Id factor = 0;
};

// Between the elements of one dimension of a `descriptor_heap` array.
Stride StrideInHeapArray(Emitter& e, const Variable& array, const Type* element) {
  const std::optional<uint32_t> constant = ConstantStrideOf(e.options, array);
  Stride stride = constant ? Stride{*constant} : Stride{1, EmitValue(e, array.descriptor_stride)};
  for (; element->IsArray(); element = element->element) {
    if (element->length.specialized == nullptr) {
      stride.bytes *= element->length.value;
      continue;
    }
    const Expr* length = element->length.specialized;
    const Id count = EmitConversion(e, {length->type, EmitValue(e, length)}, e.types.Uint());
    stride.factor = stride.factor == 0 ? count : Calculate(e, spv::OpIMul, stride.factor, count);
  }
  return stride;
}

// Also notes in `address` how far apart the components of the element are.
Stride StrideOfElements(Emitter& e, const Type* type, HeapAddress& address) {
  if (address.view->type->IsArray()) return StrideInHeapArray(e, *address.view, type->element);
  if (type->IsArray()) return {e.heap_layouts.Of(type->element, address.style).size->minimum};
  const uint64_t component = WidthOf(type->scalar) / 8;
  if (type->IsVector()) {
    return {address.component_stride != 0 ? std::exchange(address.component_stride, 0) : component};
  }
  if (!address.style.is_row_major) return {component * type->rows};
  address.component_stride = component * type->columns;
  return {component};
}

HeapBinding BindingOfHandle(const Type* type) {
  const bool is_texel_buffer = type->image.dimension == Dimension::kBuffer;
  switch (type->kind) {
    case TypeKind::kSampler: return HeapBinding::kSamplers;
    case TypeKind::kAccelerationStructure: return HeapBinding::kAccelerationStructures;
    case TypeKind::kTexture:
      return is_texel_buffer ? HeapBinding::kUniformTexelBuffers : HeapBinding::kSampledImages;
    default:
      CHECK(type->Is(TypeKind::kStorageImage));
      return is_texel_buffer ? HeapBinding::kStorageTexelBuffers : HeapBinding::kStorageImages;
  }
}

// Vulkan, "Capabilities": what an array asks for if its index is no constant, and if it diverges.
std::pair<spv::Capability, spv::Capability> CapabilitiesToIndex(HeapBinding binding,
                                                                spv::StorageClass storage) {
  switch (binding) {
    case HeapBinding::kSamplers:
    case HeapBinding::kSampledImages:
      return {spv::CapabilitySampledImageArrayDynamicIndexing,
              spv::CapabilitySampledImageArrayNonUniformIndexing};
    case HeapBinding::kStorageImages:
      return {spv::CapabilityStorageImageArrayDynamicIndexing,
              spv::CapabilityStorageImageArrayNonUniformIndexing};
    case HeapBinding::kUniformTexelBuffers:
      return {spv::CapabilityUniformTexelBufferArrayDynamicIndexing,
              spv::CapabilityUniformTexelBufferArrayNonUniformIndexing};
    case HeapBinding::kStorageTexelBuffers:
      return {spv::CapabilityStorageTexelBufferArrayDynamicIndexing,
              spv::CapabilityStorageTexelBufferArrayNonUniformIndexing};
    case HeapBinding::kBuffers:
      if (storage == spv::StorageClassUniform) {
        return {spv::CapabilityUniformBufferArrayDynamicIndexing,
                spv::CapabilityUniformBufferArrayNonUniformIndexing};
      }
      return {spv::CapabilityStorageBufferArrayDynamicIndexing,
              spv::CapabilityStorageBufferArrayNonUniformIndexing};
    default: return {spv::CapabilityShader, spv::CapabilityShader};
  }
}

// Makes `resource` the element that `descriptor` stands for, in an array of `element`s.
Place InDescriptorArray(Emitter& e, const Place& descriptor, HeapBinding binding, Id element,
                        Place resource) {
  e.builder.Require(spv::CapabilityRuntimeDescriptorArray);
  const Id array = e.builder.Intern(spv::OpTypeRuntimeArray, 0, {element});
  resource.base = EmulatedVariableId(e, binding, resource.storage, array, resource.memory);
  Id index = EmitAddress(e, *descriptor.address, e.options.heap_emulation.slot);
  if (descriptor.address->terms != nullptr) {
    const auto [dynamic, nonuniform] = CapabilitiesToIndex(binding, resource.storage);
    e.builder.Require(dynamic);
    resource.is_nonuniform = descriptor.is_nonuniform;
    if (resource.is_nonuniform) {
      e.builder.Require(nonuniform);
      // Other code may share the index, and one id takes a decoration only once.
      index = MarkNonUniform(e, e.Op(spv::OpCopyObject, BasicId(e, Scalar::kUint), {index}));
    }
  }
  resource.indices = e.arena.New<IndexLink>(index, nullptr);
  return resource;
}

Place Arrive(Emitter& e, Place place, const Type* type, const HeapAddress& address) {
  place.type = type;
  place.address = e.arena.New<HeapAddress>(address);
  const bool is_handle =
      !type->IsAggregate() && type->Contains(kDescriptors) && !type->Is(TypeKind::kBuffer);
  if (!is_handle) return place;
  return InDescriptorArray(
      e, place, BindingOfHandle(type), TypeId(e, type, {}, address.style.format),
      {.type = type,
       .storage = spv::StorageClassUniformConstant,
       .memory = type->Is(TypeKind::kStorageImage) ? place.memory : QualifierSet{},
       .format = address.style.format});
}

Id Scaled(Emitter& e, Id index, Stride stride) {
  return stride.factor == 0 ? index : Calculate(e, spv::OpIMul, index, stride.factor);
}

}  // namespace

std::optional<uint32_t> ConstantStrideOf(const EmitOptions& options, const Variable& array) {
  if (const Expr* stride = array.descriptor_stride) {
    if (!stride->IsConstant()) return std::nullopt;
    return static_cast<uint32_t>(stride->values->bits);
  }
  const bool follows_flag = array.storage == Storage::kResourceHeap &&
                            !options.unified_heap_stride && options.heap_stride != 0;
  return follows_flag ? options.heap_stride : options.heap_emulation.slot;
}

// Terms that are whole units are scaled directly, so the usual index needs no shift and no byte
// offset has to fit in 32 bits.
Id EmitAddress(Emitter& e, const HeapAddress& address, uint32_t unit) {
  Id units = 0;
  Id bytes = 0;
  for (const HeapTerm* term = address.terms; term != nullptr; term = term->previous) {
    if (term->stride % unit == 0) {
      units = Plus(e, units, Times(e, term->index, term->stride / unit));
    } else {
      bytes = Plus(e, bytes, Times(e, term->index, term->stride));
    }
  }
  if (bytes != 0) {
    if (address.offset % unit != 0) bytes = Plus(e, bytes, UintId(e, address.offset % unit));
    const Id shift = UintId(e, std::countr_zero(unit));
    units = Plus(e, units, Calculate(e, spv::OpShiftRightLogical, bytes, shift));
  }
  const auto whole = static_cast<uint32_t>(address.offset / unit);
  return units != 0 && whole == 0 ? units : Plus(e, units, UintId(e, whole));
}

Place EmulatedPlaceOf(Emitter& e, const Variable& view) {
  if (e.debug && !std::exchange(e.bindings[view.index].is_described, true))
    e.debug->DescribeGlobal(view, 0);
  const Type* type = view.type;
  HeapAddress address{
      .view = &view,
      .style = {.is_row_major = type->IsStruct() && type->block->Has(Qualifier::kRowMajor),
                .format = view.qualifiers.Get(Qualifier::kFormat)}};
  Place place{.memory = view.qualifiers.set & kMemoryQualifiers, .is_in_heap = true};
  if (const Expr* offset = view.heap_offset; offset != nullptr && offset->IsConstant()) {
    address.offset = offset->values->bits;
  } else if (offset != nullptr) {
    AddTerm(e, address, EmitValue(e, offset), 1);
    place.is_nonuniform = !IsProvablyUniform(e, offset);
  }
  return Arrive(e, place, type, address);
}

Place SelectEmulatedPart(Emitter& e, Place place, uint32_t part) {
  const Type* type = place.type;
  HeapAddress address = *place.address;
  if (type->IsStruct()) {
    const Member& member = type->members[part];
    address.offset += e.heap_layouts.Of(type, address.style).offsets[part]->minimum;
    address.style = address.style.OfMember(member);
    place.memory |= member.qualifiers.set & kMemoryQualifiers;
  } else if (const Stride stride = StrideOfElements(e, type, address); stride.factor == 0) {
    address.offset += part * stride.bytes;
  } else if (part != 0) {
    AddTerm(e, address, stride.factor, part * stride.bytes);
  }
  return Arrive(e, place, type->Part(part), address);
}

Place SelectEmulatedElement(Emitter& e, Place place, Id index) {
  HeapAddress address = *place.address;
  const Stride stride = StrideOfElements(e, place.type, address);
  AddTerm(e, address, Scaled(e, index, stride), stride.bytes);
  return Arrive(e, place, place.type->element, address);
}

Place EnterEmulatedBuffer(Emitter& e, const Place& descriptor) {
  const Type* block = descriptor.type->element;
  Place data{.type = block,
             .storage = spv::StorageClassStorageBuffer,
             .memory = descriptor.memory,
             .is_in_heap = true};
  if (block->block->Has(Qualifier::kUniform)) {
    // Many devices cannot index uniform buffers freely, but a mutable descriptor keeps its type.
    const bool is_mutable = e.options.heap_emulation.form == HeapForm::kMutable;
    if (is_mutable) data.storage = spv::StorageClassUniform;
    data.memory = is_mutable ? QualifierSet{} : QualifierSet{Qualifier::kReadOnly};
  }
  RequireStorage(e, block, data.storage);
  return InDescriptorArray(e, descriptor, HeapBinding::kBuffers,
                           PayloadId(e, block, data.memory, /*is_in_heap=*/false), data);
}

}  // namespace glslang_ext::spirv
