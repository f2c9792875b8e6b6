#include <array>

#include "SPIRV/emit/emulated_heaps.h"

namespace glslang_ext::spirv {
namespace {

std::string_view NameOf(HeapBinding binding) {
  switch (binding) {
    case HeapBinding::kSamplers: return "heap_samplers";
    case HeapBinding::kSampledImages: return "heap_sampled_images";
    case HeapBinding::kStorageImages: return "heap_storage_images";
    case HeapBinding::kUniformTexelBuffers: return "heap_uniform_texel_buffers";
    case HeapBinding::kStorageTexelBuffers: return "heap_storage_texel_buffers";
    case HeapBinding::kBuffers: return "heap_buffers";
    case HeapBinding::kAccelerationStructures: return "heap_acceleration_structures";
    case HeapBinding::kResourceData: return "resource_heap_data";
    case HeapBinding::kSamplerData: return "sampler_heap_data";
  }
  return {};
}

// Whether a shader can write what lies at such a binding, through some variable.
bool IsStorage(HeapBinding binding, spv::StorageClass storage) {
  return binding == HeapBinding::kStorageImages || binding == HeapBinding::kStorageTexelBuffers ||
         (binding == HeapBinding::kBuffers && storage == spv::StorageClassStorageBuffer);
}

}  // namespace

Id EmulatedVariableId(Emitter& e, HeapBinding binding, spv::StorageClass storage, Id pointee,
                      QualifierSet memory) {
  EmulatedVariable& variable = e.emulated_variables[{binding, pointee, memory.MemoryBits()}];
  if (variable.id != 0) return variable.id;
  const HeapEmulation& emulation = e.options.heap_emulation;
  const Id id = e.builder.AddGlobal(spv::OpVariable, PointerId(e, storage, pointee), {storage});
  e.builder.SetName(id, NameOf(binding));
  e.builder.Decorate(id, spv::DecorationDescriptorSet, {emulation.set});
  e.builder.Decorate(id, spv::DecorationBinding, {BindingNumber(emulation.form, binding)});
  DecorateMemory(e, {id}, memory);
  if (e.AtLeast(4)) e.interface.push_back(id);
  variable = {id, binding, memory, IsStorage(binding, storage)};
  return id;
}

// SPIR-V 1.6, section 2.18.2: a driver may take two variables to be apart unless both say Aliased.
void DecorateAliasedVariables(Emitter& e) {
  struct Tally {
    uint32_t variables = 0;
    bool is_writable = false;
  };
  std::array<Tally, kHeapBindingCount> tallies;
  const auto tally_of = [&](const EmulatedVariable& variable) -> Tally& {
    return tallies[static_cast<size_t>(variable.binding)];
  };
  for (const auto& [key, variable] : e.emulated_variables) {
    if (!variable.is_storage) continue;
    ++tally_of(variable).variables;
    tally_of(variable).is_writable |= !variable.memory.Has(Qualifier::kReadOnly);
  }
  for (const auto& [key, variable] : e.emulated_variables) {
    const Tally& tally = tally_of(variable);
    if (variable.is_storage && tally.variables > 1 && tally.is_writable &&
        !variable.memory.Has(Qualifier::kRestrict))
      e.builder.Decorate(variable.id, spv::DecorationAliased);
  }
}

}  // namespace glslang_ext::spirv
