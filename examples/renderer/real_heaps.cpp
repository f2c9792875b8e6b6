// Heaps on a device that has VK_EXT_descriptor_heap: two buffers that descriptors are written into.

#include <cstring>

#include "heaps.h"

#define CALL(function) reinterpret_cast<PFN_##function>(vkGetDeviceProcAddr(gpu_.device, #function))

namespace {

VkDeviceSize RoundUp(VkDeviceSize value, VkDeviceSize unit) {
  return (value + unit - 1) / unit * unit;
}

struct Heap {
  char* bytes;
  VkBindHeapInfoEXT binding;
};

// The driver reserves a range of each heap, which here comes last.
Heap MakeHeap(Gpu& gpu, VkDeviceSize size, VkDeviceSize alignment, VkDeviceSize reserved) {
  const Buffer buffer =
      gpu.MakeBuffer(size + reserved + alignment, VK_BUFFER_USAGE_DESCRIPTOR_HEAP_BIT_EXT);
  const VkDeviceAddress start = RoundUp(buffer.address, alignment);
  return {
      buffer.bytes + (start - buffer.address),
      {VK_STRUCTURE_TYPE_BIND_HEAP_INFO_EXT, nullptr, {start, size + reserved}, size, reserved}};
}

class RealHeaps : public Heaps {
 public:
  explicit RealHeaps(Gpu& gpu) : gpu_(gpu) {
    VkPhysicalDeviceDescriptorHeapPropertiesEXT heap{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DESCRIPTOR_HEAP_PROPERTIES_EXT};
    VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &heap};
    vkGetPhysicalDeviceProperties2(gpu.physical, &properties);
    sizes_.buffer = RoundUp(heap.bufferDescriptorSize, heap.bufferDescriptorAlignment);
    sizes_.image = RoundUp(heap.imageDescriptorSize, heap.imageDescriptorAlignment);
    sizes_.sampler = RoundUp(heap.samplerDescriptorSize, heap.samplerDescriptorAlignment);
    resources_ = MakeHeap(gpu, kResourceBytes, heap.resourceHeapAlignment,
                          heap.minResourceHeapReservedRange);
    samplers_ =
        MakeHeap(gpu, kSamplerBytes, heap.samplerHeapAlignment, heap.minSamplerHeapReservedRange);
  }

  glslang_ext_descriptor_sizes sizes() const override { return sizes_; }

  void WriteData(uint32_t offset, const void* data, size_t size) override {
    std::memcpy(resources_.bytes + offset, data, size);
  }

  void WriteTexture(uint32_t offset, const Image& image) override {
    const VkImageDescriptorInfoEXT info{VK_STRUCTURE_TYPE_IMAGE_DESCRIPTOR_INFO_EXT, nullptr,
                                        &image.view_info, VK_IMAGE_LAYOUT_GENERAL};
    WriteResource(offset, sizes_.image, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, {.pImage = &info});
  }

  void WriteBuffer(uint32_t offset, VkDescriptorType type, const Buffer& buffer) override {
    const VkDeviceAddressRangeEXT range{buffer.address, buffer.size};
    WriteResource(offset, sizes_.buffer, type, {.pAddressRange = &range});
  }

  void WriteSampler(uint32_t offset, const VkSamplerCreateInfo& sampler) override {
    const VkHostAddressRangeEXT place{samplers_.bytes + offset, sizes_.sampler};
    CHECK(CALL(vkWriteSamplerDescriptorsEXT)(gpu_.device, 1, &sampler, &place));
  }

  void Configure(VkGraphicsPipelineCreateInfo& pipeline) override {
    pipeline_flags_ = {VK_STRUCTURE_TYPE_PIPELINE_CREATE_FLAGS_2_CREATE_INFO, pipeline.pNext,
                       VK_PIPELINE_CREATE_2_DESCRIPTOR_HEAP_BIT_EXT};
    pipeline.pNext = &pipeline_flags_;
  }

  void Bind(VkCommandBuffer commands, const void* push, uint32_t push_size) override {
    CALL(vkCmdBindResourceHeapEXT)(commands, &resources_.binding);
    CALL(vkCmdBindSamplerHeapEXT)(commands, &samplers_.binding);
    const VkPushDataInfoEXT info{.sType = VK_STRUCTURE_TYPE_PUSH_DATA_INFO_EXT,
                                 .data = {push, push_size}};
    CALL(vkCmdPushDataEXT)(commands, &info);
  }

 private:
  void WriteResource(uint32_t offset, uint32_t size, VkDescriptorType type,
                     VkResourceDescriptorDataEXT data) {
    const VkResourceDescriptorInfoEXT info{VK_STRUCTURE_TYPE_RESOURCE_DESCRIPTOR_INFO_EXT, nullptr,
                                           type, data};
    const VkHostAddressRangeEXT place{resources_.bytes + offset, size};
    CHECK(CALL(vkWriteResourceDescriptorsEXT)(gpu_.device, 1, &info, &place));
  }

  Gpu& gpu_;
  glslang_ext_descriptor_sizes sizes_{};
  Heap resources_{};
  Heap samplers_{};
  VkPipelineCreateFlags2CreateInfo pipeline_flags_{};
};

}  // namespace

std::unique_ptr<Heaps> OpenRealHeaps(Gpu& gpu) {
  Needs needs;
  needs.version = VK_API_VERSION_1_4;
  needs.extensions.push_back(VK_EXT_DESCRIPTOR_HEAP_EXTENSION_NAME);
  needs.extensions.push_back(VK_KHR_SHADER_UNTYPED_POINTERS_EXTENSION_NAME);
  needs.features.insert(needs.features.end(),
                        {"descriptorHeap", "shaderUntypedPointers", "maintenance5"});
  return gpu.Open(needs) ? std::make_unique<RealHeaps>(gpu) : nullptr;
}
