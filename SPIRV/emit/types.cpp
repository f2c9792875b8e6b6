#include "SPIRV/emit/emitter.h"
#include "SPIRV/emit/spirv_intrinsics.h"
#include "glslang-ext/builtins/image_formats.h"

namespace glslang_ext::spirv {
namespace {

Id ScalarId(Emitter& e, Scalar scalar) {
  if (scalar == Scalar::kBool) return e.builder.Intern(spv::OpTypeBool, 0);
  if (IsEncoded(scalar)) {
    e.builder.Require(RowOf(scalar).capability);
    return e.builder.Intern(spv::OpTypeFloat, 0, {WidthOf(scalar), RowOf(scalar).encoding});
  }
  // A small scalar may be only stored; see RequireArithmetic.
  if (WidthOf(scalar) > 32) e.builder.Require(RowOf(scalar).capability);
  if (IsFloating(scalar)) return e.builder.Intern(spv::OpTypeFloat, 0, {WidthOf(scalar)});
  return e.builder.Intern(spv::OpTypeInt, 0, {WidthOf(scalar), IsSigned(scalar) ? 1U : 0U});
}

Id LongVectorId(Emitter& e, const Type* type) {
  const bool is_cooperative = type->Contains(kCooperativeVectorBit);
  e.builder.Require(is_cooperative ? spv::CapabilityCooperativeVectorNV
                                   : spv::CapabilityLongVectorEXT);
  if (is_cooperative) RequireArithmetic(e, type);
  const Id component = TypeId(e, type->element);
  if (type->length.specialized != nullptr)
    return e.builder.Intern(spv::OpTypeVectorIdEXT, 0, {component, ExtentId(e, type->length)});
  return is_cooperative
             ? e.builder.Intern(spv::OpTypeVectorIdEXT, 0, {component, UintId(e, type->rows)})
             : e.builder.Intern(spv::OpTypeVector, 0, {component, type->rows});
}

// The size of a matrix that a workgroup shares depends on that of the workgroup, so SPIR-V wants
// those constants first.
void DeclareWorkgroupSize(Emitter& e) {
  const Variable* size = e.program.workgroup_size;
  if (size == nullptr || size->initializer->IsConstant()) return;
  for (const Expr* axis : size->initializer->operands) EmitValue(e, axis);
  if (!e.AtLeast(6)) SpecializationId(e, *size);
}

Id CooperativeMatrixId(Emitter& e, const Type* type) {
  const CooperativeShape& shape = *type->cooperative;
  if (shape.scope != Extent{spv::ScopeSubgroup}) DeclareWorkgroupSize(e);
  e.builder.Require(spv::CapabilityCooperativeMatrixKHR);
  RequireArithmetic(e, type);
  if (IsEncoded(type->scalar)) {
    e.builder.Require(type->scalar == Scalar::kBfloat16
                          ? spv::CapabilityBFloat16CooperativeMatrixKHR
                          : spv::CapabilityFloat8CooperativeMatrixEXT);
  }
  return e.builder.Intern(
      spv::OpTypeCooperativeMatrixKHR, 0,
      {TypeId(e, type->element), ExtentId(e, shape.scope), ExtentId(e, shape.rows),
       ExtentId(e, shape.columns), ExtentId(e, shape.use)});
}

Id TensorId(Emitter& e, const Type* type) {
  const TensorShape& shape = *type->tensor;
  e.builder.Require(spv::CapabilityTensorAddressingNV);
  WordList operands = {ExtentId(e, shape.dimensions)};
  if (type->Is(TypeKind::kTensorLayout))
    return e.builder.Intern(spv::OpTypeTensorLayoutNV, 0, {operands[0], ExtentId(e, shape.mode)});
  operands.push_back(SplatId(e, e.types.Bool(), {shape.mode.value}));
  for (const Extent place : std::span(shape.permutation).first(shape.dimensions.value))
    operands.push_back(ExtentId(e, place));
  return e.builder.Intern(spv::OpTypeTensorViewNV, 0, operands);
}

void RequireImage(Emitter& e, const Type* type, uint32_t format) {
  const ImageShape shape = type->image;
  const bool is_storage = type->Is(TypeKind::kStorageImage);
  const auto require = [&](bool applies, spv::Capability storage, spv::Capability sampled) {
    if (applies) e.builder.Require(is_storage ? storage : sampled);
  };
  require(shape.dimension == Dimension::k1D, spv::CapabilityImage1D, spv::CapabilitySampled1D);
  require(shape.dimension == Dimension::kBuffer, spv::CapabilityImageBuffer,
          spv::CapabilitySampledBuffer);
  require(shape.dimension == Dimension::kCube && shape.is_arrayed, spv::CapabilityImageCubeArray,
          spv::CapabilitySampledCubeArray);
  if (is_storage && shape.is_multisampled)
    e.builder.Require(spv::CapabilityStorageImageMultisample);
  if (is_storage && shape.is_multisampled && shape.is_arrayed)
    e.builder.Require(spv::CapabilityImageMSArray);
  if (type->Is(TypeKind::kSubpassInput)) e.builder.Require(spv::CapabilityInputAttachment);
  if (kImageFormats[format].is_extended)
    e.builder.Require(spv::CapabilityStorageImageExtendedFormats);
  if (WidthOf(type->scalar) == 64) e.builder.Require(spv::CapabilityInt64ImageEXT);
}

Id ArrayId(Emitter& e, const Type* type, Layout layout, uint32_t format) {
  const Id element = TypeId(e, type->element, layout, format);
  const auto stride = static_cast<uint32_t>(
      layout.packing == Packing::kNone ? 0 : e.layouts.Of(type, layout).stride);
  const Builder::Interned array =
      type->IsRuntimeArray()
          ? e.builder.Intern(spv::OpTypeRuntimeArray, 0, {element}, stride)
          : e.builder.Intern(spv::OpTypeArray, 0, {element, ExtentId(e, type->length)}, stride);
  if (array.is_new && stride != 0)
    e.builder.Decorate(array.id, spv::DecorationArrayStride, {stride});
  return array.id;
}

Id StructId(Emitter& e, const Type* type, Layout layout, QualifierSet memory) {
  WordList members;
  for (const Member& member : type->members)
    members.push_back(TypeId(e, member.type, layout.OfMember(member)));
  const Id id = e.builder.AddGlobal(spv::OpTypeStruct, 0, members);
  if (type->name) e.builder.SetName(id, type->name.text());
  const bool is_interface =
      type->block != nullptr && type->block->HasAny({Qualifier::kIn, Qualifier::kOut});
  for (uint32_t i = 0; i < members.size(); ++i) {
    const Member& member = type->members[i];
    e.builder.SetMemberName(id, i, member.name.text());
    DecoratePrecision(e, {id, i}, member.qualifiers.set);
    if (member.qualifiers.spirv != nullptr) ApplySpirvForms(e, {id, i}, member.qualifiers.spirv);
    if (is_interface) DecorateInterface(e, {id, i}, member.qualifiers, member.builtin);
    if (layout.packing == Packing::kNone) continue;
    e.builder.DecorateMember(id, i, spv::DecorationOffset,
                             {static_cast<uint32_t>(e.layouts.Of(type, layout).offsets[i])});
    DecorateMatrix(e, {id, i}, member.type, layout.OfMember(member));
    if (type->block != nullptr && !type->block->Has(Qualifier::kShared))
      DecorateMemory(e, {id, i}, member.qualifiers.set | memory);
  }
  return id;
}

Id BlockId(Emitter& e, const Type* type) {
  const Id id = StructId(e, type, Layout::OfBlock(*type->block), {});
  const bool is_old_buffer =
      type->block->Has(Qualifier::kBuffer) && !e.AtLeast(3) && !e.program.uses_storage_buffer_class;
  e.builder.Decorate(id, is_old_buffer ? spv::DecorationBufferBlock : spv::DecorationBlock);
  if (type->block->Has(Qualifier::kHitObjectRecord)) {
    e.builder.Require(spv::CapabilityShaderInvocationReorderEXT);
    e.builder.Decorate(id, spv::DecorationHitObjectShaderRecordBufferEXT);
  }
  if (type->block->Has(Qualifier::kNvHitObjectRecord)) {
    e.builder.Require(spv::CapabilityShaderInvocationReorderNV);
    e.builder.Decorate(id, spv::DecorationHitObjectShaderRecordBufferNV);
  }
  return id;
}

// The pointer is declared forward, since its block may lead back to whatever is being declared.
Id ReferenceId(Emitter& e, const Type* type) {
  e.builder.Require(spv::CapabilityPhysicalStorageBufferAddresses);
  const Id id = e.builder.NewId();
  e.builder.AddGlobalWords(spv::OpTypeForwardPointer, {id, spv::StorageClassPhysicalStorageBuffer});
  e.pending_references.emplace_back(type, id);
  return id;
}

void CompleteReferences(Emitter& e) {
  while (!e.pending_references.empty()) {
    const auto [reference, id] = e.pending_references.back();
    e.pending_references.pop_back();
    const Type* block = reference->element;
    if (block != nullptr) RequireStorage(e, block, spv::StorageClassPhysicalStorageBuffer);
    // One that was only ever declared forward can be passed around, but not followed.
    const Id pointee =
        block != nullptr ? TypeId(e, block) : e.builder.AddGlobal(spv::OpTypeStruct, 0);
    e.builder.AddGlobalWords(spv::OpTypePointer,
                             {id, spv::StorageClassPhysicalStorageBuffer, pointee});
  }
}

Id DeclareType(Emitter& e, const Type* type, Layout layout, uint32_t format) {
  Builder& builder = e.builder;
  switch (type->kind) {
    case TypeKind::kScalar:
    case TypeKind::kVector:
      if (layout.packing != Packing::kNone)
        return TypeId(e, e.types.WithScalar(type, Scalar::kUint));  // A bool.
      if (type->IsLongVector()) return LongVectorId(e, type);
      return type->IsScalar()
                 ? ScalarId(e, type->scalar)
                 : builder.Intern(spv::OpTypeVector, 0, {TypeId(e, type->element), type->rows});
    case TypeKind::kMatrix:
      return builder.Intern(spv::OpTypeMatrix, 0, {TypeId(e, type->element), type->columns});
    case TypeKind::kCooperativeMatrix: return CooperativeMatrixId(e, type);
    case TypeKind::kTensorLayout:
    case TypeKind::kTensorView: return TensorId(e, type);
    case TypeKind::kSpirv: return DeclareSpirvType(e, *type->spirv);
    case TypeKind::kArray: return ArrayId(e, type, layout, format);
    case TypeKind::kStruct:
      return type->block != nullptr ? BlockId(e, type) : StructId(e, type, layout, {});
    case TypeKind::kReference: return ReferenceId(e, type);
    case TypeKind::kBuffer:
      return builder.Intern(
          spv::OpTypeBufferEXT, 0,
          {type->element->block->Has(Qualifier::kUniform) ? spv::StorageClassUniform
                                                          : spv::StorageClassStorageBuffer});
    case TypeKind::kSampler: return builder.Intern(spv::OpTypeSampler, 0);
    case TypeKind::kCombinedSampler:
      // From SPIR-V 1.6 on, a uniform texel buffer is the bare image.
      if (type->image.dimension != Dimension::kBuffer || !e.AtLeast(6))
        return builder.Intern(spv::OpTypeSampledImage, 0, {ImageId(e, type)});
      [[fallthrough]];
    case TypeKind::kTexture:
    case TypeKind::kStorageImage:
    case TypeKind::kSubpassInput: return ImageId(e, type, format);
    case TypeKind::kAccelerationStructure:
      if (!builder.Has(spv::CapabilityRayTracingKHR)) builder.Require(spv::CapabilityRayQueryKHR);
      return builder.Intern(spv::OpTypeAccelerationStructureKHR, 0);
    case TypeKind::kAttachment:
      builder.Require(spv::CapabilityTileImageColorReadAccessEXT);
      return builder.Intern(spv::OpTypeImage, 0,
                            {BasicId(e, type->scalar), spv::DimTileImageDataEXT, 0, 0, 0, 2,
                             spv::ImageFormatUnknown});
    case TypeKind::kHitObject:
      builder.Require(spv::CapabilityShaderInvocationReorderEXT);
      return builder.Intern(spv::OpTypeHitObjectEXT, 0);
    case TypeKind::kNvHitObject:
      builder.Require(spv::CapabilityShaderInvocationReorderNV);
      return builder.Intern(spv::OpTypeHitObjectNV, 0);
    case TypeKind::kRayQuery:
      builder.Require(spv::CapabilityRayQueryKHR);
      return builder.Intern(spv::OpTypeRayQueryKHR, 0);
    default: CHECK(type->Is(TypeKind::kVoid)); return builder.Intern(spv::OpTypeVoid, 0);
  }
}

}  // namespace

Id FindOrDeclareType(Emitter& e, const Type* type, Layout layout, uint32_t format) {
  // What cannot tell two types apart must not make two of them.
  if ((!type->IsAggregate() && !type->Contains(kBools)) || type->block != nullptr) layout = {};
  if (layout.packing == Packing::kNone || !type->Contains(Bit(TypeKind::kMatrix)))
    layout.is_row_major = false;
  const auto slot = [&]() -> Id& {
    if (layout.packing != Packing::kNone || format != 0) {
      return e.laid_out_types[uint64_t{type->index} << 32 | format << 8 |
                              static_cast<uint32_t>(layout.packing) << 1 |
                              (layout.is_row_major ? 1 : 0)];
    }
    if (type->index >= e.plain_types.size()) e.plain_types.resize(size_t{type->index} * 2 + 64);
    return e.plain_types[type->index];
  };
  if (const Id known = slot(); known != 0) return known;
  ++e.type_depth;
  const Id id = DeclareType(e, type, layout, format);
  slot() = id;
  if (e.type_depth == 1) CompleteReferences(e);
  --e.type_depth;
  return id;
}

Id PointerId(Emitter& e, spv::StorageClass storage, Id pointee) {
  return e.builder.Intern(spv::OpTypePointer, 0, {storage, pointee});
}

Id UntypedPointerId(Emitter& e, spv::StorageClass storage) {
  return e.builder.Intern(spv::OpTypeUntypedPointerKHR, 0, {storage});
}

Id ImageId(Emitter& e, const Type* type, uint32_t format) {
  RequireImage(e, type, format);
  const ImageShape shape = type->image;
  const bool is_subpass = type->Is(TypeKind::kSubpassInput);
  // Dimension is numbered as SPIR-V's Dim.
  return e.builder.Intern(
      spv::OpTypeImage, 0,
      {BasicId(e, type->scalar),
       is_subpass ? uint32_t{spv::DimSubpassData} : static_cast<uint32_t>(shape.dimension),
       shape.is_shadow, shape.is_arrayed, shape.is_multisampled,
       is_subpass || type->Is(TypeKind::kStorageImage) ? 2U : 1U, format});
}

Id PayloadId(Emitter& e, const Type* block, QualifierSet memory, bool is_in_heap) {
  constexpr uint32_t kPayloadKey = 1U << 31;
  const uint64_t key = uint64_t{block->index} << 32 | kPayloadKey | memory.MemoryBits();
  if (const auto known = e.laid_out_types.find(key); known != e.laid_out_types.end())
    return known->second;
  const Id id = StructId(e, block, Layout::OfBlock(*block->block), memory);
  // Only a storage buffer's data may end in a runtime array without being a Block.
  const bool is_open_uniform =
      block->block->Has(Qualifier::kUniform) && block->members.back().type->IsRuntimeArray();
  if (!is_in_heap || is_open_uniform || e.options.legacy_heap_blocks)
    e.builder.Decorate(id, spv::DecorationBlock);
  return e.laid_out_types[key] = id;
}

Id ExtentId(Emitter& e, Extent extent) {
  return extent.specialized != nullptr ? EmitValue(e, extent.specialized) : UintId(e, extent.value);
}

void RequireStorage(Emitter& e, const Type* type, spv::StorageClass storage) {
  const auto require = [&](spv::Capability for_bytes, spv::Capability for_shorts) {
    if (type->Contains(kBytes)) e.builder.Require(for_bytes);
    if (type->Contains(kShorts | kHalves)) e.builder.Require(for_shorts);
  };
  const Qualifiers* block = type->Innermost()->block;
  switch (storage) {
    case spv::StorageClassUniform:
      return require(spv::CapabilityUniformAndStorageBuffer8BitAccess,
                     block->Has(Qualifier::kBuffer)
                         ? spv::CapabilityStorageBuffer16BitAccess
                         : spv::CapabilityUniformAndStorageBuffer16BitAccess);
    case spv::StorageClassStorageBuffer:
    case spv::StorageClassPhysicalStorageBuffer:
      return require(spv::CapabilityStorageBuffer8BitAccess,
                     spv::CapabilityStorageBuffer16BitAccess);
    case spv::StorageClassPushConstant:
      return require(spv::CapabilityStoragePushConstant8, spv::CapabilityStoragePushConstant16);
    case spv::StorageClassInput:
    case spv::StorageClassOutput:
      return require(spv::CapabilityInt8, spv::CapabilityStorageInputOutput16);
    case spv::StorageClassHitObjectAttributeEXT:
      e.builder.Require(spv::CapabilityShaderInvocationReorderEXT);
      break;
    case spv::StorageClassHitObjectAttributeNV:
      e.builder.Require(spv::CapabilityShaderInvocationReorderNV);
      break;
    case spv::StorageClassWorkgroup:
      if (block == nullptr) break;
      e.builder.Require(spv::CapabilityWorkgroupMemoryExplicitLayoutKHR);
      require(spv::CapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR,
              spv::CapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR);
      break;
    default: break;
  }
  RequireArithmetic(e, type);
}

void DeclareArithmetic(Emitter& e, ScalarSet fresh) {
  e.arithmetic |= fresh;
  for (; fresh != 0; fresh &= fresh - 1) e.builder.Require(RowOf(FirstOf(fresh)).capability);
}

}  // namespace glslang_ext::spirv
