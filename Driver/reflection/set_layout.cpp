#include "Driver/reflection/set_layout.h"

#include "Driver/reflection/table.h"
#include "SPIRV/inspect/emulation.h"

namespace glslang_ext {
namespace {

using spirv::EmulatedBinding;
using spirv::ResourceKind;

// The values of VkDescriptorType, so that a header needs no Vulkan header before it.
constexpr uint32_t kMutableType = 1'000'351'000;

constexpr std::pair<ResourceKind, uint32_t> kDescriptorTypes[] = {
    {ResourceKind::kSampler, 0},
    {ResourceKind::kSampledImage, 2},
    {ResourceKind::kStorageImage, 3},
    {ResourceKind::kUniformTexelBuffer, 4},
    {ResourceKind::kStorageTexelBuffer, 5},
    {ResourceKind::kUniformBuffer, 6},
    {ResourceKind::kStorageBuffer, 7},
    {ResourceKind::kAccelerationStructure, 1'000'150'000},
};

// Guarded on its own, as the header's other shared part is.
constexpr std::string_view kSharedPart = R"(
#ifndef GLSLANG_EXT_EMULATED_HEAPS
#define GLSLANG_EXT_EMULATED_HEAPS

typedef struct glslang_ext_heap_binding {
  uint32_t binding;
  uint32_t type;  // A VkDescriptorType.
  // 1 for a partially bound array with an element for each slot of the heap; 0 for the one storage
  // buffer that holds the heap's bytes.
  uint32_t is_array;
  uint32_t is_sampler_heap;
  uint32_t mutable_type_count;
  uint32_t mutable_types[6];  // For a VkMutableDescriptorTypeListEXT.
} glslang_ext_heap_binding;

// The descriptor set that stands for both heaps. The descriptor at byte `offset` of a heap is
// element `offset / slot` of the binding for its type.
typedef struct glslang_ext_emulated_heaps {
  uint32_t set;
  uint32_t slot;
  uint32_t is_mutable;
  glslang_ext_descriptor_sizes sizes;  // What to call the offset functions with.
  uint32_t binding_count;
  glslang_ext_heap_binding bindings[9];  // Those that are in use.
  uint32_t feature_count;
  const char* features[17];  // To enable, as Vulkan's feature structs name them.
} glslang_ext_emulated_heaps;

#endif
)";

constexpr std::string_view kSharedNames[] = {
    "GLSLANG_EXT_EMULATED_HEAPS", "glslang_ext_heap_binding", "glslang_ext_emulated_heaps"};

std::string DescriptorTypeOf(ResourceKind kind) {
  for (const auto& [each, type] : kDescriptorTypes) {
    if (each == kind) return std::to_string(type);
  }
  return "0";
}

bool IsOfSamplerHeap(const EmulatedBinding& binding) {
  const auto number = static_cast<HeapBinding>(binding.number);
  return number == HeapBinding::kSamplers || number == HeapBinding::kSamplerData;
}

// "mutable: storage_buffer, sampled_image".
std::string TypeText(const EmulatedBinding& binding) {
  std::vector<std::string> names;
  for (const ResourceKind kind : binding.kinds) names.emplace_back(ToString(kind));
  return (binding.is_mutable ? "mutable: " : "") + JoinWithCommas(names);
}

// C has no empty initialiser.
std::string Braced(const std::vector<std::string>& items) {
  return items.empty() ? "{0}" : '{' + JoinWithCommas(items) + '}';
}

std::string BindingAsC(const EmulatedBinding& binding) {
  std::vector<std::string> types;
  for (const ResourceKind kind : binding.kinds) types.push_back(DescriptorTypeOf(kind));
  const std::string type = binding.is_mutable ? std::to_string(kMutableType) : types.front();
  if (!binding.is_mutable) types.clear();
  return Braced({std::to_string(binding.number), type, binding.is_array ? "1" : "0",
                 IsOfSamplerHeap(binding) ? "1" : "0", std::to_string(types.size()),
                 Braced(types)});
}

}  // namespace

std::string SetLayoutAsText(const spirv::EmulatedHeaps& heaps) {
  Table table({"BINDING", "HEAP", "COUNT", "TYPE"});
  for (const EmulatedBinding& binding : heaps.bindings) {
    table.Add({std::to_string(binding.number), IsOfSamplerHeap(binding) ? "sampler" : "resource",
               binding.is_array ? "one a slot" : "1", TypeText(binding)});
  }
  Table features({"FEATURE"});
  for (const std::string& feature : heaps.features) features.Add({feature});
  return "  Emulated heaps: " + std::string(spirv::ToString(heaps.options.form)) +
         ", in slots of " + std::to_string(heaps.options.slot) + " bytes\n" +
         table.Write("Layout of descriptor set " + std::to_string(heaps.options.set)) +
         features.Write("Features to enable");
}

std::string_view SetLayoutPrelude(CScope& file) {
  for (const std::string_view name : kSharedNames) file.Declare(name);
  return kSharedPart;
}

std::string SetLayoutAsC(const spirv::EmulatedHeaps& heaps, const std::string& prefix,
                         CScope& file) {
  const std::string slot = std::to_string(heaps.options.slot) + 'u';
  std::string text = "\nstatic inline glslang_ext_emulated_heaps " +
                     file.Declare(prefix + "emulated_heaps") +
                     "(void) {\n  const glslang_ext_emulated_heaps _heaps = {\n    ";
  text += JoinWithCommas({std::to_string(heaps.options.set) + 'u', slot,
                          heaps.options.form == HeapForm::kMutable ? "1" : "0",
                          Braced({slot, slot, slot})});
  text += ",\n    " + std::to_string(heaps.bindings.size()) + ", {\n";
  for (const EmulatedBinding& binding : heaps.bindings)
    text += "      " + BindingAsC(binding) + ",  // " + TypeText(binding) + '\n';
  if (heaps.bindings.empty()) text += "      {0, 0, 0, 0, 0, {0}},\n";
  text += "    },\n    " + std::to_string(heaps.features.size()) + ", {\n";
  for (const std::string& feature : heaps.features) text += "      \"" + feature + "\",\n";
  if (heaps.features.empty()) text += "      \"\",\n";
  return text + "    }};\n  return _heaps;\n}\n";
}

}  // namespace glslang_ext
