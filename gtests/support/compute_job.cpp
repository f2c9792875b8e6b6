#include "gtests/support/compute_job.h"

#include <algorithm>
#include <deque>
#include <stdexcept>

#include "gtests/support/descriptor_sets.h"
#include "gtests/support/vulkan_resources.h"

namespace glslang_ext::test {
namespace {

// A heap is the tests' own bytes, then the bound descriptors, then the driver's reserved range.
constexpr uint32_t kFreeBytes = 60 << 10;
constexpr uint32_t kBindingStride = 256;
constexpr uint32_t kUsableBytes = kFreeBytes + ComputeJob::kBindings * kBindingStride;

constexpr VkBufferUsageFlags kAnyShaderUse =
    VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
    VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT;

class Heap {
 public:
  Heap(const VulkanDevice& device, VkDeviceSize reserved)
      : buffer_(device, Bytes(kUsableBytes + reserved, '\0'),
                VK_BUFFER_USAGE_DESCRIPTOR_HEAP_BIT_EXT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT) {}

  VkBuffer handle() const { return buffer_.handle(); }

  VkHostAddressRangeEXT At(uint32_t offset, size_t size) const {
    if (offset + size > kUsableBytes) throw std::runtime_error("the offset is beyond the heap");
    return {&buffer_.bytes()[offset], size};
  }

  void Write(uint32_t offset, const Bytes& data) const {
    std::memcpy(At(offset, data.size()).address, data.data(), data.size());
  }

  VkBindHeapInfoEXT BindInfo() const {
    return {VK_STRUCTURE_TYPE_BIND_HEAP_INFO_EXT, nullptr, buffer_.range(), kUsableBytes,
            buffer_.range().size - kUsableBytes};
  }

 private:
  MappedBuffer buffer_;
};

}  // namespace

struct ComputeJob::State {
  void PutResource(uint32_t offset, VkDescriptorType type, VkResourceDescriptorDataEXT data,
                   VkDeviceSize size) const;
  void PutBuffer(uint32_t offset, VkDescriptorType type, Buffer buffer) const;
  void PutTexelBuffer(uint32_t offset, VkDescriptorType type, Buffer buffer, Format format) const;
  void PutImage(uint32_t offset, VkDescriptorType type, Image image) const;
  VkPipeline CreatePipeline(std::span<const uint32_t> module) const;
  void BindHeaps(VkCommandBuffer commands) const;

  const VulkanDevice& device;
  Heap resources{device, device.heap_properties.minResourceHeapReservedRange};
  Heap samplers{device, device.heap_properties.minSamplerHeapReservedRange};
  std::deque<MappedBuffer> buffers;
  std::deque<HostImage> images;
  Bytes push_data;
  Bytes constant_values;
  std::vector<VkSpecializationMapEntry> constants;
  std::unique_ptr<DescriptorSets> sets;  // If the heaps are emulated.
};

void ComputeJob::State::PutResource(uint32_t offset, VkDescriptorType type,
                                    VkResourceDescriptorDataEXT data, VkDeviceSize size) const {
  const VkResourceDescriptorInfoEXT info{VK_STRUCTURE_TYPE_RESOURCE_DESCRIPTOR_INFO_EXT, nullptr,
                                         type, data};
  const VkHostAddressRangeEXT place = resources.At(offset, size);
  VK_REQUIRE(device.write_resource_descriptors(device.handle, 1, &info, &place));
}

void ComputeJob::State::PutBuffer(uint32_t offset, VkDescriptorType type, Buffer buffer) const {
  if (sets) return sets->PutBuffer(offset, type, buffers[buffer.index].handle());
  PutResource(offset, type, {.pAddressRange = &buffers[buffer.index].range()},
              device.heap_properties.bufferDescriptorSize);
}

void ComputeJob::State::PutTexelBuffer(uint32_t offset, VkDescriptorType type, Buffer buffer,
                                       Format format) const {
  if (sets)
    return sets->PutTexelBuffer(offset, type, buffers[buffer.index].handle(), ToVulkan(format));
  const VkTexelBufferDescriptorInfoEXT info{VK_STRUCTURE_TYPE_TEXEL_BUFFER_DESCRIPTOR_INFO_EXT,
                                            nullptr, ToVulkan(format),
                                            buffers[buffer.index].range()};
  PutResource(offset, type, {.pTexelBuffer = &info}, device.heap_properties.imageDescriptorSize);
}

void ComputeJob::State::PutImage(uint32_t offset, VkDescriptorType type, Image image) const {
  const VkImageViewCreateInfo view = images[image.index].View();
  if (sets) return sets->PutImage(offset, type, view);
  const VkImageDescriptorInfoEXT info{VK_STRUCTURE_TYPE_IMAGE_DESCRIPTOR_INFO_EXT, nullptr, &view,
                                      VK_IMAGE_LAYOUT_GENERAL};
  PutResource(offset, type, {.pImage = &info}, device.heap_properties.imageDescriptorSize);
}

VkPipeline ComputeJob::State::CreatePipeline(std::span<const uint32_t> module) const {
  const VkDescriptorSetAndBindingMappingEXT mapping{
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_AND_BINDING_MAPPING_EXT,
      .bindingCount = kBindings,
      .resourceMask = VK_SPIRV_RESOURCE_TYPE_ALL_EXT,
      .source = VK_DESCRIPTOR_MAPPING_SOURCE_HEAP_WITH_CONSTANT_OFFSET_EXT,
      .sourceData = {
          .constantOffset = {kFreeBytes, kBindingStride, nullptr, kFreeBytes, kBindingStride}}};
  const VkShaderDescriptorSetAndBindingMappingInfoEXT mappings{
      VK_STRUCTURE_TYPE_SHADER_DESCRIPTOR_SET_AND_BINDING_MAPPING_INFO_EXT, nullptr, 1, &mapping};
  const VkShaderModuleCreateInfo code{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                      sets ? nullptr : &mappings, 0, module.size_bytes(),
                                      module.data()};
  const VkSpecializationInfo specialization{static_cast<uint32_t>(constants.size()),
                                            constants.data(), constant_values.size(),
                                            constant_values.data()};
  const VkPipelineCreateFlags2CreateInfo flags{
      VK_STRUCTURE_TYPE_PIPELINE_CREATE_FLAGS_2_CREATE_INFO, nullptr,
      VK_PIPELINE_CREATE_2_DESCRIPTOR_HEAP_BIT_EXT};
  const VkComputePipelineCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .pNext = sets ? nullptr : &flags,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .pNext = &code,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .pName = "main",
                .pSpecializationInfo = &specialization},
      .layout = sets ? sets->Prepare(module) : nullptr};
  VkPipeline pipeline = nullptr;
  VK_REQUIRE(vkCreateComputePipelines(device.handle, nullptr, 1, &info, nullptr, &pipeline));
  return pipeline;
}

void ComputeJob::State::BindHeaps(VkCommandBuffer commands) const {
  if (sets) return sets->Bind(commands, push_data);
  const VkBindHeapInfoEXT resource_heap = resources.BindInfo();
  const VkBindHeapInfoEXT sampler_heap = samplers.BindInfo();
  device.bind_resource_heap(commands, &resource_heap);
  device.bind_sampler_heap(commands, &sampler_heap);
  if (!push_data.empty()) {
    const VkPushDataInfoEXT push{.sType = VK_STRUCTURE_TYPE_PUSH_DATA_INFO_EXT,
                                 .data = {push_data.data(), push_data.size()}};
    device.push_data(commands, &push);
  }
}

std::string WhyNoDevice() {
  return VulkanDevice::Get() ? "" : VulkanDevice::Get().failure().message;
}

ComputeJob::ComputeJob(HeapForm form) : state_(new State{*VulkanDevice::Get()}) {
  if (form == HeapForm::kReal) return;
  state_->sets = std::make_unique<DescriptorSets>(
      state_->device, form, kUsableBytes, state_->resources.handle(), state_->samplers.handle());
}

ComputeJob::~ComputeJob() = default;

QueriedSizes ComputeJob::sizes() const {
  if (state_->sets) return {kSlot, kSlot, kSlot};
  const auto& properties = state_->device.heap_properties;
  return {static_cast<uint32_t>(properties.bufferDescriptorSize),
          static_cast<uint32_t>(properties.imageDescriptorSize),
          static_cast<uint32_t>(properties.samplerDescriptorSize)};
}

Buffer ComputeJob::AddBuffer(const Bytes& contents) {
  const MappedBuffer& added = state_->buffers.emplace_back(state_->device, contents, kAnyShaderUse);
  return {state_->buffers.size() - 1, added.range().address};
}

Image ComputeJob::AddImage(const ImageSpec& shape, const Bytes& texels) {
  state_->images.emplace_back(state_->device, shape, texels);
  return {state_->images.size() - 1};
}

void ComputeJob::PutStorageBuffer(uint32_t offset, Buffer buffer) {
  state_->PutBuffer(offset, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, buffer);
}

void ComputeJob::PutUniformBuffer(uint32_t offset, Buffer buffer) {
  state_->PutBuffer(offset, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, buffer);
}

void ComputeJob::PutImageBuffer(uint32_t offset, Buffer buffer, Format format) {
  state_->PutTexelBuffer(offset, VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, buffer, format);
}

void ComputeJob::PutTextureBuffer(uint32_t offset, Buffer buffer, Format format) {
  state_->PutTexelBuffer(offset, VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, buffer, format);
}

void ComputeJob::PutStorageImage(uint32_t offset, Image image) {
  state_->PutImage(offset, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, image);
}

void ComputeJob::PutTexture(uint32_t offset, Image image) {
  state_->PutImage(offset, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, image);
}

void ComputeJob::PutResourceData(uint32_t offset, const Bytes& data) {
  state_->resources.Write(offset, data);
}

void ComputeJob::PutSampler(uint32_t offset, const SamplerState& state) {
  const VkFilter filter = state.is_linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
  const VkSamplerAddressMode mode =
      state.repeats ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  const VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                 .magFilter = filter,
                                 .minFilter = filter,
                                 .addressModeU = mode,
                                 .addressModeV = mode,
                                 .addressModeW = mode,
                                 .compareEnable = state.compares_less,
                                 .compareOp = VK_COMPARE_OP_LESS,
                                 .maxLod = VK_LOD_CLAMP_NONE};
  if (state_->sets) return state_->sets->PutSampler(offset, info);
  const VkHostAddressRangeEXT place = state_->samplers.At(offset, sizes().sampler);
  VK_REQUIRE(state_->device.write_sampler_descriptors(state_->device.handle, 1, &info, &place));
}

void ComputeJob::PutSamplerData(uint32_t offset, const Bytes& data) {
  state_->samplers.Write(offset, data);
}

uint32_t ComputeJob::Binding(uint32_t binding) { return kFreeBytes + binding * kBindingStride; }

void ComputeJob::Push(const Bytes& data) { state_->push_data = data; }

void ComputeJob::Specialize(uint32_t constant_id, const Bytes& value) {
  state_->constants.push_back(
      {constant_id, static_cast<uint32_t>(state_->constant_values.size()), value.size()});
  state_->constant_values += value;
}

void ComputeJob::Run(std::span<const uint32_t> module, uint32_t x, uint32_t y, uint32_t z) {
  const VulkanDevice& device = state_->device;
  VkPipeline pipeline = state_->CreatePipeline(module);
  device.Execute([&](VkCommandBuffer commands) {
    state_->BindHeaps(commands);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdDispatch(commands, x, y, z);
  });
  vkDestroyPipeline(device.handle, pipeline, nullptr);
}

Bytes ComputeJob::ReadBytes(Buffer buffer) const {
  const std::span<char> bytes = state_->buffers[buffer.index].bytes();
  return {bytes.begin(), bytes.end()};
}

Bytes ComputeJob::ReadBytes(Image image) const {
  return state_->images[image.index].ReadFirstLevel();
}

}  // namespace glslang_ext::test
