#include "gtests/differential/draw_job.h"

namespace glslang_ext::test {
namespace {

uint32_t EndOfBindings() { return ComputeJob::Binding(ComputeJob::kBindings); }

MappedBuffer NewHeap(const VulkanDevice& device, VkDeviceSize reserved) {
  return {device, Bytes(EndOfBindings() + reserved, '\0'), VK_BUFFER_USAGE_DESCRIPTOR_HEAP_BIT_EXT};
}

VkBindHeapInfoEXT BindInfo(const MappedBuffer& heap) {
  return {VK_STRUCTURE_TYPE_BIND_HEAP_INFO_EXT, nullptr, heap.range(), EndOfBindings(),
          heap.range().size - EndOfBindings()};
}

VkPipeline CreatePipeline(VkDevice device, std::span<const uint32_t> vertex,
                          std::span<const uint32_t> fragment, VkExtent2D size) {
  const uint32_t first = ComputeJob::Binding(0);
  const uint32_t stride = ComputeJob::Binding(1) - first;
  VkDescriptorSetAndBindingMappingEXT mapping{
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_AND_BINDING_MAPPING_EXT};
  mapping.bindingCount = ComputeJob::kBindings;
  mapping.resourceMask = VK_SPIRV_RESOURCE_TYPE_ALL_EXT;
  mapping.sourceData.constantOffset = {first, stride, nullptr, first, stride};
  const VkShaderDescriptorSetAndBindingMappingInfoEXT mappings{
      VK_STRUCTURE_TYPE_SHADER_DESCRIPTOR_SET_AND_BINDING_MAPPING_INFO_EXT, nullptr, 1, &mapping};
  const VkShaderModuleCreateInfo code[] = {
      {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, vertex.size_bytes(), vertex.data()},
      {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, &mappings, 0, fragment.size_bytes(),
       fragment.data()}};
  const VkPipelineShaderStageCreateInfo stages[] = {
      {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, &code[0], 0, VK_SHADER_STAGE_VERTEX_BIT,
       nullptr, "main"},
      {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, &code[1], 0,
       VK_SHADER_STAGE_FRAGMENT_BIT, nullptr, "main"}};

  const VkPipelineVertexInputStateCreateInfo input{
      VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkViewport viewport{0, 0, static_cast<float>(size.width), static_cast<float>(size.height),
                            0, 1};
  const VkRect2D scissor{.extent = size};
  const VkPipelineViewportStateCreateInfo view{
      VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &scissor};
  const VkPipelineRasterizationStateCreateInfo raster{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo samples{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
  const VkPipelineCreateFlags2CreateInfo uses_heaps{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_CREATE_FLAGS_2_CREATE_INFO,
      .flags = VK_PIPELINE_CREATE_2_DESCRIPTOR_HEAP_BIT_EXT};
  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pNext = &uses_heaps,
                                          .stageCount = std::size(stages),
                                          .pStages = stages,
                                          .pVertexInputState = &input,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &view,
                                          .pRasterizationState = &raster,
                                          .pMultisampleState = &samples};
  VkPipeline pipeline = nullptr;
  VK_REQUIRE(vkCreateGraphicsPipelines(device, nullptr, 1, &info, nullptr, &pipeline));
  return pipeline;
}

}  // namespace

DrawJob::DrawJob()
    : device_(*VulkanDevice::Get()),
      resource_heap_(NewHeap(device_, device_.heap_properties.minResourceHeapReservedRange)),
      sampler_heap_(NewHeap(device_, device_.heap_properties.minSamplerHeapReservedRange)) {}

void DrawJob::BindResource(uint32_t binding, VkDescriptorType type,
                           VkResourceDescriptorDataEXT data, VkDeviceSize size) {
  const VkResourceDescriptorInfoEXT resource{
      .sType = VK_STRUCTURE_TYPE_RESOURCE_DESCRIPTOR_INFO_EXT, .type = type, .data = data};
  const VkHostAddressRangeEXT slot{&resource_heap_.bytes()[ComputeJob::Binding(binding)], size};
  VK_REQUIRE(device_.write_resource_descriptors(device_.handle, 1, &resource, &slot));
}

const MappedBuffer& DrawJob::BindBuffer(uint32_t binding, VkDescriptorType type,
                                        const Bytes& contents) {
  const MappedBuffer& buffer = buffers_.emplace_back(
      device_, contents, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
  BindResource(binding, type, {.pAddressRange = &buffer.range()},
               device_.heap_properties.bufferDescriptorSize);
  return buffer;
}

void DrawJob::BindTexture(uint32_t binding, const ImageSpec& shape, const Bytes& texels) {
  const VkImageViewCreateInfo view = images_.emplace_back(device_, shape, texels).View();
  const VkImageDescriptorInfoEXT image{.sType = VK_STRUCTURE_TYPE_IMAGE_DESCRIPTOR_INFO_EXT,
                                       .pView = &view,
                                       .layout = VK_IMAGE_LAYOUT_GENERAL};
  BindResource(binding, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, {.pImage = &image},
               device_.heap_properties.imageDescriptorSize);

  VkSamplerCreateInfo sampler{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                              .compareEnable = shape.format == Format::kDepth32f,
                              .compareOp = VK_COMPARE_OP_LESS,
                              .maxLod = VK_LOD_CLAMP_NONE};
  if (shape.format != Format::kR32i && shape.format != Format::kR32ui) {
    sampler.magFilter = sampler.minFilter = VK_FILTER_LINEAR;
    sampler.mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR;
  }
  const VkHostAddressRangeEXT slot{&sampler_heap_.bytes()[ComputeJob::Binding(binding)],
                                   device_.heap_properties.samplerDescriptorSize};
  VK_REQUIRE(device_.write_sampler_descriptors(device_.handle, 1, &sampler, &slot));
}

void DrawJob::Record(VkCommandBuffer commands, VkPipeline pipeline, VkExtent2D size) const {
  const VkBindHeapInfoEXT heaps[] = {BindInfo(resource_heap_), BindInfo(sampler_heap_)};
  device_.bind_resource_heap(commands, &heaps[0]);
  device_.bind_sampler_heap(commands, &heaps[1]);
  const VkRenderingInfo rendering{
      .sType = VK_STRUCTURE_TYPE_RENDERING_INFO, .renderArea = {.extent = size}, .layerCount = 1};
  vkCmdBeginRendering(commands, &rendering);
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
  vkCmdDraw(commands, 3, 1, 0, 0);
  vkCmdEndRendering(commands);
}

void DrawJob::Draw(std::span<const uint32_t> vertex, std::span<const uint32_t> fragment,
                   VkExtent2D size) {
  VkPipeline pipeline = CreatePipeline(device_.handle, vertex, fragment, size);
  device_.Execute([&](VkCommandBuffer commands) { Record(commands, pipeline, size); });
  vkDestroyPipeline(device_.handle, pipeline, nullptr);
}

}  // namespace glslang_ext::test
