#pragma once

#include "gtests/support/compute_job.h"
#include "gtests/support/vulkan_device.h"

namespace glslang_ext::test {

VkFormat ToVulkan(Format format);

// A buffer for any use, which stays mapped.
class MappedBuffer {
 public:
  MappedBuffer(const VulkanDevice& device, const Bytes& contents, VkBufferUsageFlags usage);
  MappedBuffer(const MappedBuffer&) = delete;
  MappedBuffer& operator=(const MappedBuffer&) = delete;
  ~MappedBuffer();

  VkBuffer handle() const { return buffer_; }
  std::span<char> bytes() const { return {data_, range_.size}; }
  const VkDeviceAddressRangeEXT& range() const { return range_; }

 private:
  VkDevice device_;
  VkBuffer buffer_ = nullptr;
  VkDeviceMemory memory_ = nullptr;
  char* data_ = nullptr;
  VkDeviceAddressRangeEXT range_{};
};

// An image in the general layout, which the host copies to and from through a buffer.
class HostImage {
 public:
  HostImage(const VulkanDevice& device, const ImageSpec& shape, const Bytes& texels);
  HostImage(const HostImage&) = delete;
  HostImage& operator=(const HostImage&) = delete;
  ~HostImage();

  VkImageViewCreateInfo View() const;
  Bytes ReadFirstLevel() const;

 private:
  void Upload(const Bytes& texels);
  VkImageSubresourceLayers Layers(uint32_t level) const;
  VkImageSubresourceRange Range() const;
  VkExtent3D Extent(uint32_t level) const;
  size_t Size(uint32_t level) const;

  const VulkanDevice& device_;
  ImageSpec shape_;
  VkImage image_ = nullptr;
  VkDeviceMemory memory_ = nullptr;
};

}  // namespace glslang_ext::test
