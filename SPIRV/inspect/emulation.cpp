#include "SPIRV/inspect/emulation.h"

#include <algorithm>

#include "SPIRV/inspect/inspect.h"

namespace glslang_ext::spirv {
namespace {

// Vulkan, "Capabilities": each of these is enabled by the feature of its name, after "shader".
bool IsIndexingCapability(std::string_view name) {
  return name.ends_with("ArrayDynamicIndexing") || name.ends_with("ArrayNonUniformIndexing");
}

std::vector<std::string> FeaturesFor(const Reflection& module,
                                     const std::vector<EmulatedBinding>& bindings) {
  std::vector<std::string> features;
  for (const std::string& capability : module.capabilities) {
    if (capability == "RuntimeDescriptorArray") features.emplace_back("runtimeDescriptorArray");
    if (IsIndexingCapability(capability)) features.push_back("shader" + capability);
  }
  // Data and other types of descriptor leave gaps in each array.
  if (std::any_of(bindings.begin(), bindings.end(), [](const auto& it) { return it.is_array; }))
    features.emplace_back("descriptorBindingPartiallyBound");
  if (std::any_of(bindings.begin(), bindings.end(), [](const auto& it) { return it.is_mutable; }))
    features.emplace_back("mutableDescriptorType");
  std::sort(features.begin(), features.end());
  return features;
}

bool HasBindingOf(const EntryPoint& entry, const Resource& resource) {
  return std::any_of(entry.resources.begin(), entry.resources.end(), [&](const Resource& it) {
    return it.set == resource.set && it.binding == resource.binding;
  });
}

// The compiler lets no bound resource share a binding with a heap, so the heaps have the bindings
// that the real form lacks.
std::vector<EmulatedBinding> FindBindings(const EntryPoint& emulated, const EntryPoint& real,
                                          const HeapEmulation& options) {
  constexpr auto kMutable = static_cast<uint32_t>(HeapBinding::kSampledImages);
  std::vector<EmulatedBinding> bindings;
  for (const Resource& resource : emulated.resources) {
    const uint32_t number = resource.binding.value_or(kHeapBindingCount);
    if (resource.set != options.set || number >= kHeapBindingCount || HasBindingOf(real, resource))
      continue;
    if (bindings.empty() || bindings.back().number != number) {
      bindings.push_back({.number = number,
                          .is_mutable = options.form == HeapForm::kMutable && number == kMutable,
                          .is_array = !resource.dimensions.empty()});
    }
    std::vector<ResourceKind>& kinds = bindings.back().kinds;
    const auto place = std::lower_bound(kinds.begin(), kinds.end(), resource.kind);
    if (place == kinds.end() || *place != resource.kind) kinds.insert(place, resource.kind);
  }
  return bindings;
}

HeapBinding TypedBindingOf(ResourceKind kind, bool is_sampler_heap) {
  switch (kind) {
    case ResourceKind::kSampler: return HeapBinding::kSamplers;
    case ResourceKind::kSampledImage: return HeapBinding::kSampledImages;
    case ResourceKind::kStorageImage: return HeapBinding::kStorageImages;
    case ResourceKind::kUniformTexelBuffer: return HeapBinding::kUniformTexelBuffers;
    case ResourceKind::kStorageTexelBuffer: return HeapBinding::kStorageTexelBuffers;
    case ResourceKind::kUniformBuffer:
    case ResourceKind::kStorageBuffer: return HeapBinding::kBuffers;
    case ResourceKind::kAccelerationStructure: return HeapBinding::kAccelerationStructures;
    default: return is_sampler_heap ? HeapBinding::kSamplerData : HeapBinding::kResourceData;
  }
}

}  // namespace

Result<Reflection> InspectEmulated(std::span<const uint32_t> emulated,
                                   std::span<const uint32_t> real, const HeapEmulation& options,
                                   const DescriptorSizes& sizes) {
  Result<Reflection> actual = Inspect(emulated);
  if (!actual) return actual;
  Result<Reflection> merged = Inspect(real, sizes);
  if (!merged) return merged;
  if (actual->entry_points.size() != 1 || merged->entry_points.size() != 1)
    return Failure{"a module with emulated heaps and its real form must each have one entry point"};

  EntryPoint& from = actual->entry_points.front();
  EntryPoint& to = merged->entry_points.front();
  std::vector<EmulatedBinding> bindings = FindBindings(from, to, options);
  merged->emulated_heaps = {options, bindings, FeaturesFor(*actual, bindings)};
  merged->capabilities = std::move(actual->capabilities);
  merged->extensions = std::move(actual->extensions);
  // Only the emulated module has been through the optimiser.
  to.inputs = std::move(from.inputs);
  to.outputs = std::move(from.outputs);
  to.unreached = std::move(from.unreached);
  return merged;
}

EmulatedPlace EmulatedPlaceOf(HeapForm form, ResourceKind kind, bool is_sampler_heap) {
  const bool is_storage_buffer = kind == ResourceKind::kData ||
                                 (kind == ResourceKind::kUniformBuffer && form == HeapForm::kTyped);
  return {BindingNumber(form, TypedBindingOf(kind, is_sampler_heap)),
          is_storage_buffer ? ResourceKind::kStorageBuffer : kind};
}

std::string_view ToString(HeapForm form) { return form == HeapForm::kTyped ? "typed" : "mutable"; }

}  // namespace glslang_ext::spirv
