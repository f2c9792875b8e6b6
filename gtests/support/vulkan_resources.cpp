#include "gtests/support/vulkan_resources.h"

#include <algorithm>
#include <stdexcept>

namespace glslang_ext::test {

VkFormat ToVulkan(Format format) {
  constexpr VkFormat kFormats[] = {VK_FORMAT_R32_SFLOAT,
                                   VK_FORMAT_R32_SINT,
                                   VK_FORMAT_R32_UINT,
                                   VK_FORMAT_R8G8B8A8_UNORM,
                                   VK_FORMAT_R32G32B32A32_SFLOAT,
                                   VK_FORMAT_D32_SFLOAT};
  return kFormats[static_cast<int>(format)];
}

MappedBuffer::MappedBuffer(const VulkanDevice& device, const Bytes& contents,
                           VkBufferUsageFlags usage)
    : device_(device.handle) {
  const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                .size = contents.size(),
                                .usage = usage | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
  VK_REQUIRE(vkCreateBuffer(device_, &info, nullptr, &buffer_));
  VkMemoryRequirements requirements;
  vkGetBufferMemoryRequirements(device_, buffer_, &requirements);
  memory_ = device.Allocate(requirements, /*is_mapped=*/true);
  VK_REQUIRE(vkBindBufferMemory(device_, buffer_, memory_, 0));
  VK_REQUIRE(vkMapMemory(device_, memory_, 0, VK_WHOLE_SIZE, 0, reinterpret_cast<void**>(&data_)));
  std::copy(contents.begin(), contents.end(), data_);
  const VkBufferDeviceAddressInfo address{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr,
                                          buffer_};
  range_ = {vkGetBufferDeviceAddress(device_, &address), contents.size()};
}

MappedBuffer::~MappedBuffer() {
  vkDestroyBuffer(device_, buffer_, nullptr);
  vkFreeMemory(device_, memory_, nullptr);
}

HostImage::HostImage(const VulkanDevice& device, const ImageSpec& shape, const Bytes& texels)
    : device_(device), shape_(shape) {
  VkImageCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
      .imageType = shape.kind == ImageKind::k3d ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
      .format = ToVulkan(shape.format),
      .extent = Extent(0),
      .mipLevels = shape.levels,
      .arrayLayers = Layers(0).layerCount,
      .samples = VK_SAMPLE_COUNT_1_BIT,
      .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
               VK_IMAGE_USAGE_TRANSFER_DST_BIT};
  if (shape.kind == ImageKind::kCube) info.flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
  if (shape.format != Format::kDepth32f) info.usage |= VK_IMAGE_USAGE_STORAGE_BIT;
  VK_REQUIRE(vkCreateImage(device.handle, &info, nullptr, &image_));
  VkMemoryRequirements requirements;
  vkGetImageMemoryRequirements(device.handle, image_, &requirements);
  memory_ = device.Allocate(requirements, /*is_mapped=*/false);
  VK_REQUIRE(vkBindImageMemory(device.handle, image_, memory_, 0));
  Upload(texels);
}

HostImage::~HostImage() {
  vkDestroyImage(device_.handle, image_, nullptr);
  vkFreeMemory(device_.handle, memory_, nullptr);
}

// Not by a host image copy, which lavapipe does not offer for depth formats.
void HostImage::Upload(const Bytes& texels) {
  std::vector<VkBufferImageCopy> regions;
  size_t offset = 0;
  for (uint32_t level = 0; level < shape_.levels; offset += Size(level++)) {
    regions.push_back(
        {.bufferOffset = offset, .imageSubresource = Layers(level), .imageExtent = Extent(level)});
  }
  if (offset != texels.size()) throw std::runtime_error("the texels do not match the image's size");
  const MappedBuffer staging(device_, texels, VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
  const VkImageMemoryBarrier to_general{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                        .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                        .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                        .image = image_,
                                        .subresourceRange = Range()};
  device_.Execute([&](VkCommandBuffer commands) {
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                         VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0, nullptr, 1, &to_general);
    vkCmdCopyBufferToImage(commands, staging.handle(), image_, VK_IMAGE_LAYOUT_GENERAL,
                           shape_.levels, regions.data());
  });
}

Bytes HostImage::ReadFirstLevel() const {
  const MappedBuffer staging(device_, Bytes(Size(0), '\0'), VK_BUFFER_USAGE_TRANSFER_DST_BIT);
  const VkBufferImageCopy region{.imageSubresource = Layers(0), .imageExtent = Extent(0)};
  device_.Execute([&](VkCommandBuffer commands) {
    vkCmdCopyImageToBuffer(commands, image_, VK_IMAGE_LAYOUT_GENERAL, staging.handle(), 1, &region);
  });
  return {staging.bytes().begin(), staging.bytes().end()};
}

VkImageViewCreateInfo HostImage::View() const {
  constexpr VkImageViewType kTypes[] = {VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                                        VK_IMAGE_VIEW_TYPE_3D, VK_IMAGE_VIEW_TYPE_CUBE};
  return {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
          .image = image_,
          .viewType = kTypes[static_cast<int>(shape_.kind)],
          .format = ToVulkan(shape_.format),
          .subresourceRange = Range()};
}

VkImageSubresourceLayers HostImage::Layers(uint32_t level) const {
  const VkImageAspectFlags aspect =
      shape_.format == Format::kDepth32f ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
  return {aspect, level, 0, shape_.kind == ImageKind::k3d ? 1 : shape_.slices};
}

VkImageSubresourceRange HostImage::Range() const {
  return {Layers(0).aspectMask, 0, shape_.levels, 0, Layers(0).layerCount};
}

VkExtent3D HostImage::Extent(uint32_t level) const {
  const auto shrink = [&](uint32_t size) { return std::max(size >> level, 1U); };
  return {shrink(shape_.width), shrink(shape_.height),
          shape_.kind == ImageKind::k3d ? shrink(shape_.slices) : 1};
}

size_t HostImage::Size(uint32_t level) const {
  const VkExtent3D extent = Extent(level);
  const size_t texel = shape_.format == Format::kRgba32f ? 16 : 4;
  return texel * extent.width * extent.height * extent.depth * Layers(level).layerCount;
}

}  // namespace glslang_ext::test
