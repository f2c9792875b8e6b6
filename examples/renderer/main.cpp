// Draws six textured balls from a structured descriptor heap into a PPM file, on whichever form of
// heap the device offers. docs/tutorial.md goes through it.
//
//   heap-renderer [--heaps real|mutable|typed] PICTURE.ppm

#include <cstdio>
#include <fstream>
#include <iterator>
#include <stdexcept>

#include "glslang-ext/api/pack.h"
#include "scene.h"
#include "shaders_pack.h"

namespace {

// Null if no device has what the form needs.
std::unique_ptr<Heaps> OpenHeaps(Gpu& gpu, const std::string& form) {
  if (form == "real") return OpenRealHeaps(gpu);
  return OpenEmulatedHeaps(
      gpu, form == "mutable" ? shaders_mutable_emulated_heaps() : shaders_typed_emulated_heaps());
}

// The words are used where they lie, in the program's own file.
VkPipelineShaderStageCreateInfo LoadStage(Gpu& gpu, VkShaderStageFlagBits stage, const char* source,
                                          const std::string& form) {
  size_t pack_size = 0;
  const void* pack = shaders_pack(&pack_size);
  const std::string macro = "HEAPS=" + form;
  const char* const macros[] = {macro.c_str()};
  size_t word_count = 0;
  const uint32_t* words = GlslangExtPackFind(pack, pack_size, source, macros, 1, &word_count);
  if (words == nullptr) throw std::runtime_error(std::string("the pack has no ") + source);
  const size_t size = word_count * sizeof(uint32_t);
  VkShaderModule module =
      gpu.Make(vkCreateShaderModule, vkDestroyShaderModule,
               {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, size, words});
  return {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, stage, module, "main"};
}

VkPipeline MakePipeline(Gpu& gpu, Heaps& heaps, const std::string& form) {
  const VkPipelineShaderStageCreateInfo stages[] = {
      LoadStage(gpu, VK_SHADER_STAGE_VERTEX_BIT, "scene.vert", form),
      LoadStage(gpu, VK_SHADER_STAGE_FRAGMENT_BIT, "scene.frag", form)};
  const VkPipelineVertexInputStateCreateInfo no_attributes{
      VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
  const VkPipelineInputAssemblyStateCreateInfo strip{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
  const VkViewport viewport{0, 0, kPictureSize.width, kPictureSize.height, 0, 1};
  const VkRect2D scissor{{}, kPictureSize};
  const VkPipelineViewportStateCreateInfo view{
      VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &scissor};
  const VkPipelineRasterizationStateCreateInfo rasterization{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo one_sample{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
  const VkPipelineColorBlendAttachmentState over{
      .blendEnable = VK_TRUE,
      .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
      .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
      .colorWriteMask =
          VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT};
  const VkPipelineColorBlendStateCreateInfo blend{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = 1,
      .pAttachments = &over};
  const VkPipelineRenderingCreateInfo formats{VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                              nullptr, 0, 1, &Gpu::kFormat};
  VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                    .pNext = &formats,
                                    .stageCount = std::size(stages),
                                    .pStages = stages,
                                    .pVertexInputState = &no_attributes,
                                    .pInputAssemblyState = &strip,
                                    .pViewportState = &view,
                                    .pRasterizationState = &rasterization,
                                    .pMultisampleState = &one_sample,
                                    .pColorBlendState = &blend};
  heaps.Configure(info);
  VkPipeline pipeline{};
  CHECK(vkCreateGraphicsPipelines(gpu.device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
  gpu.clean_ups.emplace_back(
      [&gpu, pipeline] { vkDestroyPipeline(gpu.device, pipeline, nullptr); });
  return pipeline;
}

Image Draw(Gpu& gpu, Heaps& heaps, VkPipeline pipeline) {
  const shaders_Push push = WriteScene(gpu, heaps);
  const Image target = gpu.MakeImage(
      kPictureSize, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
  const VkRenderingAttachmentInfo attachment{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                             .imageView = target.view,
                                             .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                             .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                             .clearValue = {{{0.08F, 0.09F, 0.12F, 1}}}};
  const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                  .renderArea = {{}, kPictureSize},
                                  .layerCount = 1,
                                  .colorAttachmentCount = 1,
                                  .pColorAttachments = &attachment};
  gpu.Execute([&](VkCommandBuffer commands) {
    heaps.Bind(commands, &push, sizeof(push));
    vkCmdBeginRendering(commands, &rendering);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdDraw(commands, 4, kBallCount, 0, 0);
    vkCmdEndRendering(commands);
  });
  return target;
}

void Save(Gpu& gpu, const Image& picture, const std::string& path) {
  const auto [width, height] = kPictureSize;
  const Buffer pixels =
      gpu.MakeBuffer(VkDeviceSize{4} * width * height, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
  const VkBufferImageCopy whole{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                .imageExtent = {width, height, 1}};
  gpu.Execute([&](VkCommandBuffer commands) {
    vkCmdCopyImageToBuffer(commands, picture.handle, VK_IMAGE_LAYOUT_GENERAL, pixels.handle, 1,
                           &whole);
  });
  std::ofstream file(path, std::ios::binary);
  file << "P6\n" << width << ' ' << height << "\n255\n";
  for (VkDeviceSize at = 0; at < pixels.size; at += 4) file.write(pixels.bytes + at, 3);
  if (!file.flush()) throw std::runtime_error("cannot write " + path);
}

void Render(const std::vector<std::string>& forms, const std::string& path) {
  Gpu gpu;
  for (const std::string& form : forms) {
    const std::unique_ptr<Heaps> heaps = OpenHeaps(gpu, form);
    if (!heaps) continue;
    VkPipeline pipeline = MakePipeline(gpu, *heaps, form);
    Save(gpu, Draw(gpu, *heaps, pipeline), path);
    std::printf("drew with %s heaps on %s\n", form.c_str(), gpu.name.c_str());
    return;
  }
  throw std::runtime_error("no device has what " + forms.back() + " heaps need");
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  std::vector<std::string> forms = {"real", "mutable", "typed"};  // The best first.
  const bool is_forced = words.size() == 3 && words[0] == "--heaps";
  if (is_forced) std::erase_if(forms, [&](const std::string& form) { return form != words[1]; });
  if (forms.empty() || (!is_forced && words.size() != 1) || words.back().starts_with('-')) {
    std::fputs("usage: heap-renderer [--heaps real|mutable|typed] PICTURE.ppm\n", stderr);
    return 2;
  }
  try {
    Render(forms, words.back());
  } catch (const std::exception& error) {
    std::fprintf(stderr, "heap-renderer: %s\n", error.what());
    return 1;
  }
}
