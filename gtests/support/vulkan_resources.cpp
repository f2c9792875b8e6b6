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

HostImage::HostImage(const VulkanDevice& device, const ImageShape& shape, const Bytes& texels)
    : device_(device.handle), shape_(shape) {
  VkImageCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
      .imageType = shape.kind == ImageKind::k3d ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
      .format = ToVulkan(shape.format),
      .extent = Extent(0),
      .mipLevels = shape.levels,
      .arrayLayers = Layers(0).layerCount,
      .samples = VK_SAMPLE_COUNT_1_BIT,
      .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_HOST_TRANSFER_BIT};
  if (shape.kind == ImageKind::kCube) info.flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
  if (shape.format != Format::kDepth32f) info.usage |= VK_IMAGE_USAGE_STORAGE_BIT;
  VK_REQUIRE(vkCreateImage(device_, &info, nullptr, &image_));
  VkMemoryRequirements requirements;
  vkGetImageMemoryRequirements(device_, image_, &requirements);
  memory_ = device.Allocate(requirements, /*is_mapped=*/false);
  VK_REQUIRE(vkBindImageMemory(device_, image_, memory_, 0));
  const VkHostImageLayoutTransitionInfo transition{
      .sType = VK_STRUCTURE_TYPE_HOST_IMAGE_LAYOUT_TRANSITION_INFO,
      .image = image_,
      .newLayout = VK_IMAGE_LAYOUT_GENERAL,
      .subresourceRange = Range()};
  VK_REQUIRE(vkTransitionImageLayout(device_, 1, &transition));
  Upload(texels);
}

HostImage::~HostImage() {
  vkDestroyImage(device_, image_, nullptr);
  vkFreeMemory(device_, memory_, nullptr);
}

void HostImage::Upload(const Bytes& texels) {
  std::vector<VkMemoryToImageCopy> regions;
  size_t offset = 0;
  for (uint32_t level = 0; level < shape_.levels; offset += Size(level++)) {
    regions.push_back({.sType = VK_STRUCTURE_TYPE_MEMORY_TO_IMAGE_COPY,
                       .pHostPointer = texels.data() + offset,
                       .imageSubresource = Layers(level),
                       .imageExtent = Extent(level)});
  }
  if (offset != texels.size()) throw std::runtime_error("the texels do not match the image's size");
  const VkCopyMemoryToImageInfo info{.sType = VK_STRUCTURE_TYPE_COPY_MEMORY_TO_IMAGE_INFO,
                                     .dstImage = image_,
                                     .dstImageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                     .regionCount = shape_.levels,
                                     .pRegions = regions.data()};
  VK_REQUIRE(vkCopyMemoryToImage(device_, &info));
}

Bytes HostImage::ReadFirstLevel() const {
  Bytes texels(Size(0), '\0');
  const VkImageToMemoryCopy region{.sType = VK_STRUCTURE_TYPE_IMAGE_TO_MEMORY_COPY,
                                   .pHostPointer = texels.data(),
                                   .imageSubresource = Layers(0),
                                   .imageExtent = Extent(0)};
  const VkCopyImageToMemoryInfo info{.sType = VK_STRUCTURE_TYPE_COPY_IMAGE_TO_MEMORY_INFO,
                                     .srcImage = image_,
                                     .srcImageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                     .regionCount = 1,
                                     .pRegions = &region};
  VK_REQUIRE(vkCopyImageToMemory(device_, &info));
  return texels;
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
