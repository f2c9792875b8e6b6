#include "glslang-ext/builtins/variables.h"

#include <algorithm>

#include "SPIRV/emit/emitter.h"
#include "SPIRV/emit/spirv_intrinsics.h"

namespace glslang_ext::spirv {
namespace {

using enum Qualifier;

// Vulkan, "Built-In Variables": these may change while an invocation runs.
bool IsVolatileBuiltin(const Emitter& e, const BuiltinVariable* builtin) {
  if (builtin == nullptr) return false;
  const uint32_t which = builtin->built_in;
  if (which == spv::BuiltInHelperInvocation) return e.AtLeast(6);
  if (which == spv::BuiltInRayTmaxKHR) return e.InStage(Bit(Stage::kIntersection));
  const bool is_of_subgroup = builtin->capability == spv::CapabilityGroupNonUniform ||
                              builtin->capability == spv::CapabilityGroupNonUniformBallot ||
                              builtin->capability == spv::CapabilitySubgroupBallotKHR ||
                              which == spv::BuiltInSMIDNV || which == spv::BuiltInWarpIDNV;
  return is_of_subgroup && e.InStage(kRayStages & ~Bit(Stage::kAnyHit));
}

void DecorateStageVariable(Emitter& e, Id id, const Variable& variable) {
  Qualifiers qualifiers = variable.qualifiers;
  const Type* block = variable.type->Innermost();
  bool is_captured = qualifiers.Has(kXfbOffset);
  if (block->block != nullptr) {
    // The members have the rest.
    constexpr QualifierSet kOfWholeBlock = {kPatch, kPerPrimitive, kPerVertex};
    qualifiers.set = (qualifiers.set & (kOfWholeBlock | QualifierSet{kLocation})) |
                     (block->members[0].qualifiers.set & kOfWholeBlock);
    is_captured =
        std::any_of(block->members.begin(), block->members.end(),
                    [](const Member& member) { return member.qualifiers.Has(kXfbOffset); });
  }
  if (variable.builtin != nullptr) {
    RequireBuiltin(e, *variable.builtin);
    if (variable.storage == Storage::kInput && e.InStage(kFragmentStage) &&
        variable.type->Contains(kIntegers))
      qualifiers.set.Add(kFlat);
    if (IsVolatileBuiltin(e, variable.builtin) && !e.program.uses_vulkan_memory_model)
      e.builder.Decorate(id, spv::DecorationVolatile);
    qualifiers.set = qualifiers.set - QualifierSet{kPerPrimitive};
  }
  if (variable.storage == Storage::kInput && e.InStage(kFragmentStage) &&
      variable.type->Contains(kIntegers) && IsDecoratedAsBuiltin(variable.qualifiers))
    qualifiers.set.Add(kFlat);
  if (variable.storage == Storage::kOutput && e.program.has_invariant_outputs)
    qualifiers.set.Add(kInvariant);
  DecorateInterface(e, {id}, qualifiers, variable.builtin);
  if (is_captured) {
    e.builder.Decorate(id, spv::DecorationXfbBuffer, {variable.qualifiers.Get(kXfbBuffer)});
    e.builder.Decorate(id, spv::DecorationXfbStride, {variable.qualifiers.Get(kXfbStride)});
  }
  if (variable.qualifiers.Get(kStream) != 0) {
    e.builder.Require(spv::CapabilityGeometryStreams);
    e.builder.Decorate(id, spv::DecorationStream, {variable.qualifiers.Get(kStream)});
  }
}

void DecorateResource(Emitter& e, Id id, const Variable& variable) {
  const Qualifiers& qualifiers = variable.qualifiers;
  e.builder.Decorate(id, spv::DecorationDescriptorSet, {qualifiers.Get(kSet)});
  e.builder.Decorate(id, spv::DecorationBinding, {qualifiers.Get(kBinding)});
  if (qualifiers.Has(kInputAttachmentIndex))
    e.builder.Decorate(id, spv::DecorationInputAttachmentIndex,
                       {qualifiers.Get(kInputAttachmentIndex)});
  if (variable.type->IsRuntimeArray()) e.builder.Require(spv::CapabilityRuntimeDescriptorArray);
  if (variable.storage == Storage::kBuffer || variable.type->Contains(kDescriptors))
    DecorateMemory(e, {id}, qualifiers.set);
}

void DecoratePushConstants(Emitter& e, Id id, const Variable& variable) {
  const auto is_other = [&](const Variable* other) {
    return other != &variable && other->storage == Storage::kPushConstant;
  };
  if (variable.qualifiers.HasAny({kBank, kMemberOffset}) ||
      std::any_of(e.program.globals.begin(), e.program.globals.end(), is_other))
    e.builder.Require(spv::CapabilityPushConstantBanksNV);
  if (variable.Has(kBank))
    e.builder.Decorate(id, spv::DecorationBankNV, {variable.qualifiers.Get(kBank)});
  if (variable.Has(kMemberOffset))
    e.builder.Decorate(id, spv::DecorationMemberOffsetNV, {variable.qualifiers.Get(kMemberOffset)});
}

bool IsSharedBlock(const Variable* variable) {
  return variable->storage == Storage::kShared && variable->type->Innermost()->block != nullptr;
}

size_t CountSharedBlocks(Emitter& e) {
  const std::span globals = e.program.globals;
  if (!e.shared_blocks)
    e.shared_blocks = std::count_if(globals.begin(), globals.end(), IsSharedBlock);
  return *e.shared_blocks;
}

Id DeclareGlobal(Emitter& e, const Variable& variable, spv::StorageClass storage) {
  const Id type = TypeId(e, variable.type, {}, variable.qualifiers.Get(kFormat));
  WordList operands = {storage};
  if (const Expr* initializer = variable.initializer;
      initializer != nullptr &&
      (initializer->values != nullptr || initializer->kind == ExprKind::kNull)) {
    operands.push_back(EmitValue(e, initializer));
  }
  const Id id = e.builder.AddGlobal(spv::OpVariable, PointerId(e, storage, type), operands);
  const bool is_stage_variable =
      variable.storage == Storage::kInput || variable.storage == Storage::kOutput;
  if (is_stage_variable || e.AtLeast(4)) e.interface.push_back(id);
  if (is_stage_variable) DecorateStageVariable(e, id, variable);
  if (e.debug) e.debug->DescribeGlobal(variable, id);
  if (variable.IsBound() || variable.Has(kBinding)) DecorateResource(e, id, variable);
  if (variable.storage == Storage::kPushConstant &&
      e.program.extensions.Has(Extension::kPushConstantBank))
    DecoratePushConstants(e, id, variable);
  if (variable.storage == Storage::kTileImage ||
      (variable.storage == Storage::kSpirv && variable.Has(kLocation)))
    e.builder.Decorate(id, spv::DecorationLocation, {variable.qualifiers.Get(kLocation)});
  if (storage == spv::StorageClassStorageBuffer && !e.AtLeast(3))
    e.builder.RequireExtension("SPV_KHR_storage_buffer_storage_class");
  if (IsSharedBlock(&variable) && CountSharedBlocks(e) > 1)
    e.builder.Decorate(id, spv::DecorationAliased);
  return id;
}

Binding Declare(Emitter& e, const Variable& variable, spv::StorageClass storage) {
  const bool is_local = storage == spv::StorageClassFunction;
  const SpirvForm* forms = variable.qualifiers.spirv;
  if (forms != nullptr) DeclareOperandsOf(e, forms);
  const Id id = is_local ? e.builder.AddLocal(PointerId(e, storage, TypeId(e, variable.type)))
                         : DeclareGlobal(e, variable, storage);
  e.builder.SetName(id, variable.name.text());
  if (forms != nullptr) ApplySpirvForms(e, {id}, forms);
  RequireStorage(e, variable.type, storage);
  // The members of a block have precisions of their own.
  if (variable.type->Innermost()->block == nullptr)
    DecoratePrecision(e, {id}, variable.qualifiers.set);
  DecorateAliasing(e, id, variable.type, variable.qualifiers.set, false);
  return {.id = id,
          .owner = is_local ? e.function_serial : 0,
          .format = variable.qualifiers.Get(kFormat)};
}

}  // namespace

spv::StorageClass StorageClassOf(const Emitter& e, const Variable& variable) {
  switch (variable.storage) {
    case Storage::kInput: return spv::StorageClassInput;
    case Storage::kOutput: return spv::StorageClassOutput;
    case Storage::kUniform:
      return variable.type->Innermost()->block == nullptr ? spv::StorageClassUniformConstant
                                                          : spv::StorageClassUniform;
    case Storage::kBuffer:
      return e.AtLeast(3) || e.program.uses_storage_buffer_class ? spv::StorageClassStorageBuffer
                                                                 : spv::StorageClassUniform;
    case Storage::kPushConstant: return spv::StorageClassPushConstant;
    case Storage::kShaderRecord: return spv::StorageClassShaderRecordBufferKHR;
    case Storage::kShared: return spv::StorageClassWorkgroup;
    case Storage::kTaskPayload: return spv::StorageClassTaskPayloadWorkgroupEXT;
    case Storage::kRayPayload: return spv::StorageClassRayPayloadKHR;
    case Storage::kRayPayloadIn: return spv::StorageClassIncomingRayPayloadKHR;
    case Storage::kHitAttribute: return spv::StorageClassHitAttributeKHR;
    case Storage::kCallableData: return spv::StorageClassCallableDataKHR;
    case Storage::kCallableDataIn: return spv::StorageClassIncomingCallableDataKHR;
    case Storage::kHitObjectAttribute: return spv::StorageClassHitObjectAttributeEXT;
    case Storage::kNvHitObjectAttribute: return spv::StorageClassHitObjectAttributeNV;
    case Storage::kTileImage: return spv::StorageClassTileImageEXT;
    case Storage::kSpirv:
      return static_cast<spv::StorageClass>(SpirvStorageOf(variable.qualifiers)->number);
    case Storage::kPrivate: return spv::StorageClassPrivate;
    default:
      if (variable.type->Contains(kDescriptors)) return spv::StorageClassUniformConstant;
      // A callee reaches a ray query or hit object by its path, which has to start at a global.
      return variable.type->Contains(kRayStates) ? spv::StorageClassPrivate
                                                 : spv::StorageClassFunction;
  }
}

Place PlaceOf(Emitter& e, const Variable& variable) {
  if (variable.IsInHeap()) return HeapPlaceOf(e, variable);
  const spv::StorageClass storage = StorageClassOf(e, variable);
  Binding& binding = e.bindings[variable.index];
  if (binding.path != nullptr) {
    Place place =
        variable.Has(kByReference) ? PlainPlaceOf(e, *binding.path) : PlaceOf(e, *binding.path);
    place.memory |= variable.qualifiers.set & kMemoryQualifiers;
    return variable.Has(kNonUniform) ? AsNonUniform(e, place) : place;
  }
  if (binding.id == 0 || (binding.owner != 0 && binding.owner != e.function_serial))
    binding = Declare(e, variable, storage);
  QualifierSet memory = variable.qualifiers.set & kMemoryQualifiers;
  if (variable.storage == Storage::kShared && !memory.HasAny(kCoherences))
    memory |= {kWorkgroupCoherent};
  if (IsVolatileBuiltin(e, variable.builtin)) memory |= {kVolatile};
  return {.type = variable.type,
          .base = binding.id,
          .is_value = binding.is_value,
          .storage = binding.is_value ? spv::StorageClassFunction : storage,
          .memory = memory,
          .format = binding.format,
          .is_nonuniform = binding.is_nonuniform};
}

Place NewTemporary(Emitter& e, const Type* type) {
  RequireArithmetic(e, type);
  const Id id = e.builder.AddLocal(PointerId(e, spv::StorageClassFunction, TypeId(e, type)));
  DecorateAliasing(e, id, type, {}, false);
  return {.type = type, .base = id};
}

void InvertPosition(Emitter& e) {
  if (!e.options.invert_y) return;
  for (const Variable* global : e.program.globals) {
    if (global->storage != Storage::kOutput || !global->type->IsStruct() || !global->is_written)
      continue;
    const BuiltinVariable* first = global->type->members[0].builtin;
    if (first == nullptr || first->built_in != spv::BuiltInPosition) continue;
    const Place y = SelectPart(e, SelectPart(e, PlaceOf(e, *global), 0), 1);
    Store(e, y, EmitUnary(e, Operator::kNegate, {y.type, Load(e, y)}, false));
  }
}

void RequireBuiltin(Emitter& e, const BuiltinVariable& builtin) {
  auto capability = static_cast<spv::Capability>(builtin.capability);
  const bool is_viewport = builtin.built_in == spv::BuiltInViewportIndex;
  if (builtin.built_in == spv::BuiltInPointSize && e.InStage(kGeometryStage))
    capability = spv::CapabilityGeometryPointSize;
  if (builtin.built_in == spv::BuiltInPointSize && e.InStage(kTessellationStages))
    capability = spv::CapabilityTessellationPointSize;
  if (capability == spv::CapabilityShaderViewportIndexLayerEXT && e.AtLeast(5))
    capability = is_viewport ? spv::CapabilityShaderViewportIndex : spv::CapabilityShaderLayer;
  if (capability != 0) e.builder.Require(capability);
}

}  // namespace glslang_ext::spirv
