#include "SPIRV/emit/emitter.h"
#include "SPIRV/emit/emulated_heaps.h"
#include "SPIRV/emit/spirv_intrinsics.h"

namespace glslang_ext::spirv {
namespace {

constexpr spv::StorageClass kHeapStorage = spv::StorageClassUniformConstant;

Id Compute(Emitter& e, spv::Op opcode, Id left, Id right) {
  return e.builder.Intern(spv::OpSpecConstantOp, BasicId(e, Scalar::kUint), {opcode, left, right});
}

Id Larger(Emitter& e, Id left, Id right) {
  const Id is_left = e.builder.Intern(spv::OpSpecConstantOp, BasicId(e, Scalar::kBool),
                                      {spv::OpUGreaterThan, left, right});
  return e.builder.Intern(spv::OpSpecConstantOp, BasicId(e, Scalar::kUint),
                          {spv::OpSelect, is_left, left, right});
}

Id SizeOf(Emitter& e, Id descriptor) {
  return e.builder.Intern(spv::OpConstantSizeOfEXT, BasicId(e, Scalar::kUint), {descriptor});
}

Id SizeId(Emitter& e, const HeapSize* size) {
  if (size->kind == HeapSize::kNumber) return UintId(e, size->minimum);
  if (size->kind == HeapSize::kDescriptorSize)
    return SizeOf(e, TypeId(e, size->descriptor, {}, size->format));
  if (const auto known = e.heap_sizes.find(size); known != e.heap_sizes.end()) return known->second;
  const Id left = SizeId(e, size->left);
  const Id right = SizeId(e, size->right);
  Id id = 0;
  if (size->kind == HeapSize::kRoundUp) {
    const Id slack = size->right->kind == HeapSize::kNumber
                         ? UintId(e, size->right->minimum - 1)
                         : Compute(e, spv::OpISub, right, UintId(e, 1));
    id = Compute(e, spv::OpIMul,
                 Compute(e, spv::OpUDiv, Compute(e, spv::OpIAdd, left, slack), right), right);
  } else {
    id = size->kind == HeapSize::kMax
             ? Larger(e, left, right)
             : Compute(e, size->kind == HeapSize::kSum ? spv::OpIAdd : spv::OpIMul, left, right);
  }
  return e.heap_sizes[size] = id;
}

// A literal where it is known, as an optimiser may drop a constant that only a decoration names.
struct Bytes {
  uint32_t literal = 0;
  Id id = 0;
};

Bytes BytesOf(Emitter& e, const HeapSize* size) {
  if (size->kind == HeapSize::kNumber) return {static_cast<uint32_t>(size->minimum)};
  return {.id = SizeId(e, size)};
}

// Its own type, whatever other arrays there are of this element and length.
Id NewArray(Emitter& e, const Type* type, Id element, Bytes stride) {
  const Id id = type->IsRuntimeArray() ? e.builder.AddGlobal(spv::OpTypeRuntimeArray, 0, {element})
                                       : e.builder.AddGlobal(spv::OpTypeArray, 0,
                                                             {element, ExtentId(e, type->length)});
  if (stride.id != 0) {
    e.builder.Annotate(spv::OpDecorateId, {id, spv::DecorationArrayStrideIdEXT, stride.id});
  } else {
    e.builder.Decorate(id, spv::DecorationArrayStride, {stride.literal});
  }
  return id;
}

// The stock validator wants Block on whatever ends in a runtime array.
Id NewStruct(Emitter& e, Words members, Name name, bool ends_in_runtime_array) {
  const Id id = e.builder.AddGlobal(spv::OpTypeStruct, 0, members);
  if (name) e.builder.SetName(id, name.text());
  if (e.options.legacy_heap_blocks && ends_in_runtime_array)
    e.builder.Decorate(id, spv::DecorationBlock);
  return id;
}

Id LayoutId(Emitter& e, const Type* type, HeapStyle style);

Id LayoutStruct(Emitter& e, const Type* type, HeapStyle style, Name name) {
  std::vector<Id> members;
  std::vector<Bytes> offsets;
  for (const Member& member : type->members)
    members.push_back(LayoutId(e, member.type, style.OfMember(member)));
  for (const HeapSize* offset : e.heap_layouts.Of(type, style).offsets) {
    Bytes bytes = BytesOf(e, offset);
    // The validator takes an offset that it cannot evaluate for larger than any that it can, so
    // after the first such offset a number must be disguised as a sum.
    if (bytes.id == 0 && !offsets.empty() && offsets.back().id != 0) {
      const Id zero = UintId(e, 0);
      bytes.id = Compute(e, spv::OpIAdd, UintId(e, bytes.literal), zero);
    }
    offsets.push_back(bytes);
  }
  const Id id = NewStruct(e, members, name, type->members.back().type->IsRuntimeArray());
  for (uint32_t i = 0; i < members.size(); ++i) {
    const Member& member = type->members[i];
    e.builder.SetMemberName(id, i, member.name.text());
    if (member.qualifiers.spirv != nullptr) ApplySpirvForms(e, {id, i}, member.qualifiers.spirv);
    if (offsets[i].id != 0) {
      e.builder.Annotate(spv::OpMemberDecorateIdEXT,
                         {id, i, spv::DecorationOffsetIdEXT, offsets[i].id});
    } else {
      e.builder.DecorateMember(id, i, spv::DecorationOffset, {offsets[i].literal});
    }
    DecorateMatrix(e, {id, i}, member.type, {Packing::kHeap, style.OfMember(member).is_row_major});
    if (member.type->Contains(Bit(TypeKind::kStorageImage)))
      DecorateMemory(e, {id, i}, member.qualifiers.set);
  }
  return id;
}

Id LayoutId(Emitter& e, const Type* type, HeapStyle style) {
  if (!type->IsAggregate()) return TypeId(e, type, {Packing::kHeap}, style.format);
  Id& id = e.heap_types[{type, style.is_row_major, style.format, style.descriptor_size}];
  if (id != 0) return id;
  if (type->IsStruct()) return id = LayoutStruct(e, type, style, type->name);
  const Id element = LayoutId(e, type->element, style);
  return id = NewArray(e, type, element, BytesOf(e, e.heap_layouts.Of(type->element, style).size));
}

Bytes DescriptorStride(Emitter& e, const Variable& array, Id descriptor) {
  if (const Expr* stride = array.descriptor_stride) {
    return stride->IsConstant() ? Bytes{static_cast<uint32_t>(stride->values->bits)}
                                : Bytes{.id = EmitValue(e, stride)};
  }
  if (array.storage == Storage::kResourceHeap && e.options.unified_heap_stride) {
    const Id image = SizeOf(e, TypeId(e, e.types.Simple(TypeKind::kTexture)));
    return {.id = Larger(e, image,
                         SizeOf(e, e.builder.Intern(spv::OpTypeBufferEXT, 0,
                                                    {spv::StorageClassStorageBuffer})))};
  }
  if (array.storage == Storage::kResourceHeap && e.options.heap_stride != 0)
    return {e.options.heap_stride};
  return {.id = SizeOf(e, descriptor)};
}

// Gives the type of `type`'s dimensions around `descriptor`, and the stride of the outermost.
std::pair<Id, Bytes> DescriptorArray(Emitter& e, const Variable& array, const Type* type,
                                     Id descriptor) {
  Id element = descriptor;
  Bytes stride;
  if (type->element->IsArray()) {
    std::tie(element, stride) = DescriptorArray(e, array, type->element, descriptor);
    const Id length = ExtentId(e, type->element->length);
    stride = {.id = Compute(e, spv::OpIMul, stride.id != 0 ? stride.id : UintId(e, stride.literal),
                            length)};
  } else {
    stride = DescriptorStride(e, array, descriptor);
  }
  return {NewArray(e, type, element, stride), stride};
}

// A heap has no variable to decorate, so an image array with memory qualifiers is the one member
// of a struct.
bool IsWrapped(const Variable& array) {
  return array.type->Innermost()->Is(TypeKind::kStorageImage) &&
         array.qualifiers.HasAny(kMemoryQualifiers);
}

Id DeclareView(Emitter& e, const Variable& variable) {
  const Type* type = variable.type;
  if (type->IsStruct()) {
    RequireArithmetic(e, type);
    return LayoutStruct(e, type, {.is_row_major = type->block->Has(Qualifier::kRowMajor)},
                        variable.name ? variable.name : type->name);
  }
  const Id array =
      DescriptorArray(e, variable, type,
                      TypeId(e, type->Innermost(), {}, variable.qualifiers.Get(Qualifier::kFormat)))
          .first;
  e.builder.SetName(array, variable.name.text());
  if (!IsWrapped(variable)) return array;
  const Id wrapper = NewStruct(e, {array}, {}, type->IsRuntimeArray());
  e.builder.SetMemberName(wrapper, 0, variable.name.text());
  e.builder.DecorateMember(wrapper, 0, spv::DecorationOffset, {0});
  DecorateMemory(e, {wrapper, 0}, variable.qualifiers.set);
  return wrapper;
}

Id HeapId(Emitter& e, Storage storage) {
  const bool is_sampler = storage == Storage::kSamplerHeap;
  Id& heap = e.heaps[is_sampler ? 1 : 0];
  if (heap != 0) return heap;
  e.builder.Require(spv::CapabilityUntypedPointersKHR);
  e.builder.Require(spv::CapabilityDescriptorHeapEXT);
  heap = e.builder.AddGlobal(spv::OpUntypedVariableKHR, UntypedPointerId(e, kHeapStorage),
                             {kHeapStorage});
  e.builder.SetName(heap, is_sampler ? "sampler_heap" : "resource_heap");
  e.builder.Decorate(heap, spv::DecorationBuiltIn,
                     {is_sampler ? spv::BuiltInSamplerHeapEXT : spv::BuiltInResourceHeapEXT});
  if (e.AtLeast(4)) e.interface.push_back(heap);
  return heap;
}

// Steps over an array of empty structs, which `inspect` knows from any array of the shader's own.
Id AddHeapOffset(Emitter& e, Id heap, const Variable& block) {
  const uint32_t stride = SmallestAlignment(block.type);
  const Builder::Interned array = e.builder.Intern(
      spv::OpTypeRuntimeArray, 0, {e.builder.Intern(spv::OpTypeStruct, 0)}, stride);
  if (array.is_new) e.builder.Decorate(array.id, spv::DecorationArrayStride, {stride});
  Id steps = EmitValue(e, block.heap_offset);
  if (stride > 1) {
    const Id divisor = UintId(e, stride);
    steps = e.Op(spv::OpUDiv, BasicId(e, Scalar::kUint), {steps, divisor});
  }
  return e.Op(spv::OpUntypedAccessChainKHR, UntypedPointerId(e, kHeapStorage),
              {array.id, heap, steps});
}

}  // namespace

Place HeapPlaceOf(Emitter& e, const Variable& variable) {
  CHECK(variable.IsInHeap());
  if (e.emulates_heaps) return EmulatedPlaceOf(e, variable);
  Id base = HeapId(e, variable.storage);
  if (e.bindings[variable.index].id == 0) {
    e.bindings[variable.index].id = DeclareView(e, variable);
    if (e.debug) e.debug->DescribeGlobal(variable, 0);
  }
  if (variable.heap_offset != nullptr) base = AddHeapOffset(e, base, variable);
  return {.type = variable.type,
          .base = base,
          .untyped_base_type = e.bindings[variable.index].id,
          .storage = kHeapStorage,
          .indices = IsWrapped(variable) ? e.arena.New<IndexLink>(UintId(e, 0), nullptr) : nullptr,
          .memory = variable.qualifiers.set & kMemoryQualifiers,
          .format = variable.qualifiers.Get(Qualifier::kFormat),
          .is_in_heap = true};
}

Place EnterBuffer(Emitter& e, const Place& descriptor) {
  CHECK(descriptor.is_in_heap && descriptor.type->Is(TypeKind::kBuffer));
  if (descriptor.address != nullptr) return EnterEmulatedBuffer(e, descriptor);
  const Type* block = descriptor.type->element;
  const bool is_uniform = block->block->Has(Qualifier::kUniform);
  const spv::StorageClass storage =
      is_uniform ? spv::StorageClassUniform : spv::StorageClassStorageBuffer;
  RequireStorage(e, block, storage);
  const Id payload = PayloadId(e, block, descriptor.memory, true);
  // Without Block, a typed pointer to uniform data crashes lavapipe; an untyped one to storage
  // data would leave the qualifiers nothing to be on.
  const Id pointer_type =
      is_uniform ? UntypedPointerId(e, storage) : PointerId(e, storage, payload);
  return {.type = block,
          .base = e.Op(spv::OpBufferPointerEXT, pointer_type, {PointerTo(e, descriptor)}),
          .untyped_base_type = is_uniform ? payload : 0,
          .storage = storage,
          .memory = descriptor.memory,
          .is_in_heap = true};
}

}  // namespace glslang_ext::spirv
