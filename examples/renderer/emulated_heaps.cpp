// Heaps on a device that has only descriptor indexing: one descriptor set, laid out as the
// generated header says.

#include <algorithm>
#include <cstring>
#include <map>
#include <span>

#include "heaps.h"

namespace {

constexpr VkShaderStageFlags kStages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
constexpr uint32_t kPushBytes = 128;

struct Binding {
  glslang_ext_heap_binding info;
  std::vector<VkDescriptorType> types;  // What can be written there.
};

std::map<uint32_t, Binding> BindingsByNumber(const glslang_ext_emulated_heaps& emulation) {
  std::map<uint32_t, Binding> bindings;
  for (const glslang_ext_heap_binding& info :
       std::span(emulation.bindings, emulation.binding_count)) {
    Binding& binding = bindings[info.binding] = {info};
    const std::span<const uint32_t> types =
        info.mutable_type_count != 0 ? std::span(info.mutable_types, info.mutable_type_count)
                                     : std::span(&info.type, 1);
    for (const uint32_t type : types) binding.types.push_back(static_cast<VkDescriptorType>(type));
  }
  return bindings;
}

class EmulatedHeaps : public Heaps {
 public:
  EmulatedHeaps(Gpu& gpu, const glslang_ext_emulated_heaps& emulation)
      : gpu_(gpu), emulation_(emulation), bindings_(BindingsByNumber(emulation)) {
    MakeSet();
    for (const auto& [number, binding] : bindings_) {
      if (binding.info.is_array) continue;
      const Buffer& data = binding.info.is_sampler_heap ? sampler_data_ : resource_data_;
      const VkDescriptorBufferInfo info{data.handle, 0, data.size};
      Update(number, 0,
             {.descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, .pBufferInfo = &info});
    }
  }

  glslang_ext_descriptor_sizes sizes() const override { return emulation_.sizes; }

  void WriteData(uint32_t offset, const void* data, size_t size) override {
    std::memcpy(resource_data_.bytes + offset, data, size);
  }

  void WriteTexture(uint32_t offset, const Image& image) override {
    const VkDescriptorImageInfo info{VK_NULL_HANDLE, image.view, VK_IMAGE_LAYOUT_GENERAL};
    Write(offset, {.descriptorType = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, .pImageInfo = &info});
  }

  void WriteBuffer(uint32_t offset, VkDescriptorType type, const Buffer& buffer) override {
    // The typed form reads uniform buffers as storage buffers.
    if (!emulation_.is_mutable) type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    const VkDescriptorBufferInfo info{buffer.handle, 0, buffer.size};
    Write(offset, {.descriptorType = type, .pBufferInfo = &info});
  }

  void WriteSampler(uint32_t offset, const VkSamplerCreateInfo& sampler) override {
    const VkDescriptorImageInfo info{gpu_.Make(vkCreateSampler, vkDestroySampler, sampler)};
    Write(offset, {.descriptorType = VK_DESCRIPTOR_TYPE_SAMPLER, .pImageInfo = &info});
  }

  void Configure(VkGraphicsPipelineCreateInfo& pipeline) override { pipeline.layout = layout_; }

  void Bind(VkCommandBuffer commands, const void* push, uint32_t push_size) override {
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, emulation_.set, 1,
                            &set_, 0, nullptr);
    vkCmdPushConstants(commands, layout_, kStages, 0, push_size, push);
  }

 private:
  void MakeSet() {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    std::vector<VkDescriptorPoolSize> sizes;
    std::vector<VkMutableDescriptorTypeListEXT> lists;
    for (const auto& [number, binding] : bindings_) {
      const auto type = static_cast<VkDescriptorType>(binding.info.type);
      const uint32_t heap_bytes = binding.info.is_sampler_heap ? kSamplerBytes : kResourceBytes;
      const uint32_t count = binding.info.is_array ? heap_bytes / emulation_.slot : 1;
      bindings.push_back({number, type, count, kStages});
      sizes.push_back({type, count});
      const size_t type_count = type == VK_DESCRIPTOR_TYPE_MUTABLE_EXT ? binding.types.size() : 0;
      lists.push_back({static_cast<uint32_t>(type_count), binding.types.data()});
    }
    const auto count = static_cast<uint32_t>(bindings.size());
    const VkMutableDescriptorTypeCreateInfoEXT type_lists{
        VK_STRUCTURE_TYPE_MUTABLE_DESCRIPTOR_TYPE_CREATE_INFO_EXT, nullptr, count, lists.data()};
    const void* if_mutable = emulation_.is_mutable ? &type_lists : nullptr;
    // Devices allow far more descriptors in a binding that can be updated after it is bound.
    const std::vector<VkDescriptorBindingFlags> flags(
        count,
        VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT | VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT);
    const VkDescriptorSetLayoutBindingFlagsCreateInfo all_flags{
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO, if_mutable, count,
        flags.data()};
    VkDescriptorSetLayout set_layout = gpu_.Make(
        vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
        {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, &all_flags,
         VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT, count, bindings.data()});
    VkDescriptorPool pool =
        gpu_.Make(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                  {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, if_mutable,
                   VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT, 1, count, sizes.data()});
    const VkDescriptorSetAllocateInfo allocation{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                                 nullptr, pool, 1, &set_layout};
    CHECK(vkAllocateDescriptorSets(gpu_.device, &allocation, &set_));

    // The shaders have no bound resources, so the heaps are in set 0 and there is no other.
    const VkPushConstantRange push{kStages, 0, kPushBytes};
    layout_ = gpu_.Make(
        vkCreatePipelineLayout, vkDestroyPipelineLayout,
        {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set_layout, 1, &push});
  }

  // If no array takes the type, no shader reads the descriptor.
  void Write(uint32_t offset, const VkWriteDescriptorSet& write) {
    for (const auto& [number, binding] : bindings_) {
      const std::vector<VkDescriptorType>& types = binding.types;
      if (binding.info.is_array && std::count(types.begin(), types.end(), write.descriptorType))
        Update(number, offset / emulation_.slot, write);
    }
  }

  void Update(uint32_t binding, uint32_t element, VkWriteDescriptorSet write) {
    write.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET;
    write.dstSet = set_;
    write.dstBinding = binding;
    write.dstArrayElement = element;
    write.descriptorCount = 1;
    vkUpdateDescriptorSets(gpu_.device, 1, &write, 0, nullptr);
  }

  Gpu& gpu_;
  const glslang_ext_emulated_heaps emulation_;
  const std::map<uint32_t, Binding> bindings_;
  const Buffer resource_data_ = gpu_.MakeBuffer(kResourceBytes, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
  const Buffer sampler_data_ = gpu_.MakeBuffer(kSamplerBytes, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
  VkDescriptorSet set_{};
  VkPipelineLayout layout_{};
};

}  // namespace

std::unique_ptr<Heaps> OpenEmulatedHeaps(Gpu& gpu, const glslang_ext_emulated_heaps& emulation) {
  Needs needs;
  if (emulation.is_mutable) {
    needs.extensions.push_back(VK_EXT_MUTABLE_DESCRIPTOR_TYPE_EXTENSION_NAME);
    needs.features.emplace_back("descriptorBindingUniformBufferUpdateAfterBind");
  }
  needs.features.insert(needs.features.end(), {"descriptorBindingSampledImageUpdateAfterBind",
                                               "descriptorBindingStorageBufferUpdateAfterBind"});
  needs.features.insert(needs.features.end(), emulation.features,
                        emulation.features + emulation.feature_count);
  return gpu.Open(needs) ? std::make_unique<EmulatedHeaps>(gpu, emulation) : nullptr;
}
