#include "gtests/support/descriptor_sets.h"

#include <algorithm>
#include <stdexcept>

#include "SPIRV/inspect/inspect.h"

namespace glslang_ext::test {
namespace {

constexpr uint32_t kPushBytes = 256;
constexpr VkShaderStageFlags kStage = VK_SHADER_STAGE_COMPUTE_BIT;

// In the order of their typed bindings, from 2.
constexpr VkDescriptorType kResourceTypes[] = {
    VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,        VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
    VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER,
    VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,       VK_DESCRIPTOR_TYPE_STORAGE_BUFFER};
constexpr uint32_t kFirstResourceBinding = 2;
constexpr uint32_t kFirstDataBinding = 9;

uint32_t TypedBindingOf(VkDescriptorType type) {
  return kFirstResourceBinding +
         (std::find(std::begin(kResourceTypes), std::end(kResourceTypes), type) - kResourceTypes);
}

VkDescriptorType TypeOf(spirv::ResourceKind kind) {
  using enum spirv::ResourceKind;
  switch (kind) {
    case kUniformBuffer: return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    case kStorageBuffer: return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    case kSampledImage: return VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    case kStorageImage: return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    case kUniformTexelBuffer: return VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    case kStorageTexelBuffer: return VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
    case kSampler: return VK_DESCRIPTOR_TYPE_SAMPLER;
    default: throw std::runtime_error("a job cannot bind a " + std::string(ToString(kind)));
  }
}

std::vector<VkDescriptorSetLayoutBinding> BoundResourcesOf(std::span<const uint32_t> module) {
  const Result<spirv::Reflection> reflection = spirv::Inspect(module);
  if (!reflection) throw std::runtime_error(reflection.failure().message);
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  for (const spirv::Resource& resource : reflection->entry_points.front().resources) {
    if (resource.set != 0U) continue;
    if (!bindings.empty() && bindings.back().binding == resource.binding) continue;
    const uint32_t count =
        resource.dimensions.empty() ? 1 : ComputeJob::kBindings - *resource.binding;
    bindings.push_back({*resource.binding, TypeOf(resource.kind), count, kStage});
  }
  return bindings;
}

}  // namespace

DescriptorSets::DescriptorSets(const VulkanDevice& device, HeapForm form, uint32_t heap_bytes,
                               VkBuffer resource_heap, VkBuffer sampler_heap)
    : device_(device.handle),
      form_(form),
      slots_(heap_bytes / ComputeJob::kSlot),
      heap_data_{resource_heap, sampler_heap} {}

DescriptorSets::~DescriptorSets() {
  std::for_each(clean_ups_.rbegin(), clean_ups_.rend(), [](const auto& each) { each(); });
}

void DescriptorSets::PutBuffer(uint32_t offset, VkDescriptorType type, VkBuffer buffer) {
  resources_[offset] = {.type = type, .buffer = {buffer, 0, VK_WHOLE_SIZE}};
}

void DescriptorSets::PutTexelBuffer(uint32_t offset, VkDescriptorType type, VkBuffer buffer,
                                    VkFormat format) {
  const VkBufferViewCreateInfo info{
      VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO, nullptr, 0, buffer, format, 0, VK_WHOLE_SIZE};
  VkBufferView view = nullptr;
  VK_REQUIRE(vkCreateBufferView(device_, &info, nullptr, &view));
  clean_ups_.emplace_back([this, view] { vkDestroyBufferView(device_, view, nullptr); });
  resources_[offset] = {.type = type, .texels = view};
}

void DescriptorSets::PutImage(uint32_t offset, VkDescriptorType type,
                              const VkImageViewCreateInfo& view) {
  VkImageView made = nullptr;
  VK_REQUIRE(vkCreateImageView(device_, &view, nullptr, &made));
  clean_ups_.emplace_back([this, made] { vkDestroyImageView(device_, made, nullptr); });
  resources_[offset] = {.type = type, .image = {nullptr, made, VK_IMAGE_LAYOUT_GENERAL}};
}

void DescriptorSets::PutSampler(uint32_t offset, const VkSamplerCreateInfo& sampler) {
  VkSampler made = nullptr;
  VK_REQUIRE(vkCreateSampler(device_, &sampler, nullptr, &made));
  clean_ups_.emplace_back([this, made] { vkDestroySampler(device_, made, nullptr); });
  samplers_[offset] = {.type = VK_DESCRIPTOR_TYPE_SAMPLER, .image = {made}};
}

VkPipelineLayout DescriptorSets::Prepare(std::span<const uint32_t> module) {
  const Bindings bound = BoundResourcesOf(module);
  const VkDescriptorSetLayout layouts[] = {MakeSet(bound, sets_[0]),
                                           MakeSet(HeapBindings(), sets_[1])};
  FillBoundSet(bound);
  FillHeapSet();
  const VkPushConstantRange push{kStage, 0, kPushBytes};
  const VkPipelineLayoutCreateInfo info{
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 2, layouts, 1, &push};
  VK_REQUIRE(vkCreatePipelineLayout(device_, &info, nullptr, &layout_));
  clean_ups_.emplace_back([this, it = layout_] { vkDestroyPipelineLayout(device_, it, nullptr); });
  return layout_;
}

void DescriptorSets::Bind(VkCommandBuffer commands, const Bytes& push_data) const {
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0, 2, sets_, 0,
                          nullptr);
  Bytes padded = push_data;
  padded.resize(kPushBytes);
  vkCmdPushConstants(commands, layout_, kStage, 0, kPushBytes, padded.data());
}

DescriptorSets::Bindings DescriptorSets::HeapBindings() const {
  Bindings bindings = {{0, VK_DESCRIPTOR_TYPE_SAMPLER, slots_, kStage}};
  if (form_ == HeapForm::kMutable)
    bindings.push_back({kFirstResourceBinding, VK_DESCRIPTOR_TYPE_MUTABLE_EXT, slots_, kStage});
  for (const VkDescriptorType type : kResourceTypes) {
    if (form_ == HeapForm::kTyped && type != VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER)
      bindings.push_back({TypedBindingOf(type), type, slots_, kStage});
  }
  for (const uint32_t heap : {0, 1})
    bindings.push_back({kFirstDataBinding + heap, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, kStage});
  return bindings;
}

VkDescriptorSetLayout DescriptorSets::MakeSet(const Bindings& bindings, VkDescriptorSet& set) {
  const auto count = static_cast<uint32_t>(bindings.size());
  std::vector<VkDescriptorPoolSize> sizes;
  std::vector<VkMutableDescriptorTypeListEXT> lists;
  for (const VkDescriptorSetLayoutBinding& binding : bindings) {
    sizes.push_back({binding.descriptorType, binding.descriptorCount});
    const bool is_mutable = binding.descriptorType == VK_DESCRIPTOR_TYPE_MUTABLE_EXT;
    lists.push_back({is_mutable ? uint32_t{std::size(kResourceTypes)} : 0, kResourceTypes});
  }
  const VkMutableDescriptorTypeCreateInfoEXT mutable_types{
      VK_STRUCTURE_TYPE_MUTABLE_DESCRIPTOR_TYPE_CREATE_INFO_EXT, nullptr, count, lists.data()};
  const std::vector<VkDescriptorBindingFlags> flags(count,
                                                    VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT);
  const VkDescriptorSetLayoutBindingFlagsCreateInfo all_flags{
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO, &mutable_types, count,
      flags.data()};
  const VkDescriptorSetLayoutCreateInfo layout_info{
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, &all_flags, 0, count, bindings.data()};
  VkDescriptorSetLayout layout = nullptr;
  VK_REQUIRE(vkCreateDescriptorSetLayout(device_, &layout_info, nullptr, &layout));

  const VkDescriptorPoolCreateInfo pool_info{
      VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, &mutable_types, 0, 1, count, sizes.data()};
  VkDescriptorPool pool = nullptr;
  VK_REQUIRE(vkCreateDescriptorPool(device_, &pool_info, nullptr, &pool));
  clean_ups_.emplace_back([this, layout, pool] {
    vkDestroyDescriptorPool(device_, pool, nullptr);
    vkDestroyDescriptorSetLayout(device_, layout, nullptr);
  });
  const VkDescriptorSetAllocateInfo allocation{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                               nullptr, pool, 1, &layout};
  VK_REQUIRE(vkAllocateDescriptorSets(device_, &allocation, &set));
  return layout;
}

void DescriptorSets::Write(uint32_t set, uint32_t binding, uint32_t element,
                           const Descriptor& descriptor) const {
  const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                   .dstSet = sets_[set],
                                   .dstBinding = binding,
                                   .dstArrayElement = element,
                                   .descriptorCount = 1,
                                   .descriptorType = descriptor.type,
                                   .pImageInfo = &descriptor.image,
                                   .pBufferInfo = &descriptor.buffer,
                                   .pTexelBufferView = &descriptor.texels};
  vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
}

void DescriptorSets::FillBoundSet(const Bindings& bindings) const {
  for (const VkDescriptorSetLayoutBinding& binding : bindings) {
    const auto& all = binding.descriptorType == VK_DESCRIPTOR_TYPE_SAMPLER ? samplers_ : resources_;
    for (uint32_t i = 0; i < binding.descriptorCount; ++i) {
      const auto found = all.find(ComputeJob::Binding(binding.binding + i));
      if (found != all.end() && found->second.type == binding.descriptorType)
        Write(0, binding.binding, i, found->second);
    }
  }
}

void DescriptorSets::FillHeapSet() const {
  const auto slot_of = [](uint32_t offset) {
    if (offset % ComputeJob::kSlot != 0) throw std::runtime_error("the offset is between slots");
    return offset / ComputeJob::kSlot;
  };
  for (const auto& [offset, sampler] : samplers_) Write(1, 0, slot_of(offset), sampler);
  const bool is_typed = form_ == HeapForm::kTyped;
  for (auto [offset, resource] : resources_) {
    if (is_typed && resource.type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER)
      resource.type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    Write(1, is_typed ? TypedBindingOf(resource.type) : kFirstResourceBinding, slot_of(offset),
          resource);
  }
  for (const uint32_t heap : {0, 1}) {
    Write(1, kFirstDataBinding + heap, 0,
          {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, {heap_data_[heap], 0, VK_WHOLE_SIZE}});
  }
}

}  // namespace glslang_ext::test
