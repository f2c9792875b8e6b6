#pragma once

#include <deque>

#include "gtests/support/vulkan_resources.h"

namespace glslang_ext::test {

// Draws one triangle with no attachment, for what its fragment shader stores in buffers. A binding
// of set 0 lies where ComputeJob::Binding puts it. Failed Vulkan calls throw.
class DrawJob {
 public:
  DrawJob();

  const MappedBuffer& BindBuffer(uint32_t binding, VkDescriptorType type, const Bytes& contents);
  // With a sampler that repeats, and that filters and compares as the format allows.
  void BindTexture(uint32_t binding, const ImageSpec& shape, const Bytes& texels);

  void Draw(std::span<const uint32_t> vertex, std::span<const uint32_t> fragment, VkExtent2D size);

 private:
  void BindResource(uint32_t binding, VkDescriptorType type, VkResourceDescriptorDataEXT data,
                    VkDeviceSize size);
  void Record(VkCommandBuffer commands, VkPipeline pipeline, VkExtent2D size) const;

  const VulkanDevice& device_;
  MappedBuffer resource_heap_;
  MappedBuffer sampler_heap_;
  std::deque<MappedBuffer> buffers_;
  std::deque<HostImage> images_;
};

}  // namespace glslang_ext::test
