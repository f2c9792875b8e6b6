#pragma once

#include <map>
#include <span>
#include <vector>

#include "gtests/support/compute_job.h"
#include "gtests/support/vulkan_device.h"

namespace glslang_ext::test {

// What a ComputeJob binds in place of heaps: set 0 for bound resources, and set 1 for the emulated
// heaps. It knows the bindings from the manual, and takes nothing from the compiler's tables.
class DescriptorSets {
 public:
  DescriptorSets(const VulkanDevice& device, HeapForm form, uint32_t heap_bytes,
                 VkBuffer resource_heap, VkBuffer sampler_heap);
  DescriptorSets(const DescriptorSets&) = delete;
  DescriptorSets& operator=(const DescriptorSets&) = delete;
  ~DescriptorSets();

  void PutBuffer(uint32_t offset, VkDescriptorType type, VkBuffer buffer);
  void PutTexelBuffer(uint32_t offset, VkDescriptorType type, VkBuffer buffer, VkFormat format);
  void PutImage(uint32_t offset, VkDescriptorType type, const VkImageViewCreateInfo& view);
  void PutSampler(uint32_t offset, const VkSamplerCreateInfo& sampler);

  // Makes both sets for `module`, from all that has been put.
  VkPipelineLayout Prepare(std::span<const uint32_t> module);
  void Bind(VkCommandBuffer commands, const Bytes& push_data) const;

 private:
  struct Descriptor {
    VkDescriptorType type;
    VkDescriptorBufferInfo buffer;
    VkDescriptorImageInfo image;
    VkBufferView texels;
  };
  using Bindings = std::vector<VkDescriptorSetLayoutBinding>;

  VkDescriptorSetLayout MakeSet(const Bindings& bindings, VkDescriptorSet& set);
  void Write(uint32_t set, uint32_t binding, uint32_t element, const Descriptor& descriptor) const;
  void FillBoundSet(const Bindings& bindings) const;
  void FillHeapSet() const;
  Bindings HeapBindings() const;

  VkDevice device_;
  HeapForm form_;
  uint32_t slots_;
  VkBuffer heap_data_[2];
  std::map<uint32_t, Descriptor> resources_;  // By offset.
  std::map<uint32_t, Descriptor> samplers_;
  VkDescriptorSet sets_[2] = {};
  VkPipelineLayout layout_ = nullptr;
  std::vector<std::function<void()>> clean_ups_;
};

}  // namespace glslang_ext::test
