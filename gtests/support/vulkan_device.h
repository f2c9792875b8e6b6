#pragma once

#include <vulkan/vulkan.h>

#include <functional>
#include <string>

#include "glslang-ext/api/result.h"

namespace glslang_ext::test {

// Throws unless `result` is VK_SUCCESS.
void Require(VkResult result, const char* call);
#define VK_REQUIRE(call) ::glslang_ext::test::Require(call, #call)

// The one device of a test program, with all the features that it has. It is lavapipe, unless
// VK_DRIVER_FILES names another driver.
struct VulkanDevice {
  // Opened on first use, and never closed.
  static const Result<VulkanDevice>& Get();

  // Memory that the host can map, if `is_mapped`, and that has a device address.
  VkDeviceMemory Allocate(const VkMemoryRequirements& requirements, bool is_mapped) const;

  // Runs the commands and waits. The host and all later commands see what they wrote.
  void Execute(const std::function<void(VkCommandBuffer)>& record) const;

  VkPhysicalDevice physical;
  VkDevice handle;
  uint32_t queue_family;
  VkQueue queue;
  VkPhysicalDeviceDescriptorHeapPropertiesEXT heap_properties;

  PFN_vkWriteResourceDescriptorsEXT write_resource_descriptors;
  PFN_vkWriteSamplerDescriptorsEXT write_sampler_descriptors;
  PFN_vkCmdBindResourceHeapEXT bind_resource_heap;
  PFN_vkCmdBindSamplerHeapEXT bind_sampler_heap;
  PFN_vkCmdPushDataEXT push_data;
};

}  // namespace glslang_ext::test
