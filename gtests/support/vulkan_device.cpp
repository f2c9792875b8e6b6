#include "gtests/support/vulkan_device.h"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "gtests/support/validation_layer.h"

#if GLSLANG_EXT_SANITIZED
// lavapipe's LLVM leaks this for each pipeline.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" __attribute__((visibility("default"))) const char* __lsan_default_suppressions() {
  return "leak:createIntelJITEventListener";
}
#endif

namespace glslang_ext::test {
namespace {

constexpr const char* kExtensions[] = {
    VK_EXT_DESCRIPTOR_HEAP_EXTENSION_NAME,
    VK_KHR_SHADER_UNTYPED_POINTERS_EXTENSION_NAME,
    VK_EXT_MUTABLE_DESCRIPTOR_TYPE_EXTENSION_NAME,
    VK_EXT_SHADER_ATOMIC_FLOAT_EXTENSION_NAME,
    VK_EXT_SHADER_ATOMIC_FLOAT_2_EXTENSION_NAME,
    VK_EXT_SHADER_SUBGROUP_BALLOT_EXTENSION_NAME,
    VK_EXT_SHADER_SUBGROUP_VOTE_EXTENSION_NAME,
    VK_KHR_WORKGROUP_MEMORY_EXPLICIT_LAYOUT_EXTENSION_NAME,
};

// Vulkan's two calls for a list: one for its length, one for its items.
template <typename T, typename Call>
std::vector<T> List(Call call) {
  uint32_t count = 0;
  call(&count, nullptr);
  std::vector<T> items(count);
  call(&count, items.data());
  return items;
}

bool IsSuitable(VkPhysicalDevice physical) {
  VkPhysicalDeviceProperties properties;
  vkGetPhysicalDeviceProperties(physical, &properties);
  const auto offered = List<VkExtensionProperties>([&](uint32_t* count, auto items) {
    vkEnumerateDeviceExtensionProperties(physical, nullptr, count, items);
  });
  const auto is_offered = [&](std::string_view name) {
    return std::any_of(offered.begin(), offered.end(),
                       [&](const auto& each) { return name == each.extensionName; });
  };
  return properties.apiVersion >= VK_API_VERSION_1_4 &&
         std::all_of(std::begin(kExtensions), std::end(kExtensions), is_offered);
}

uint32_t FindComputeFamily(VkPhysicalDevice physical) {
  const auto families = List<VkQueueFamilyProperties>([&](uint32_t* count, auto items) {
    vkGetPhysicalDeviceQueueFamilyProperties(physical, count, items);
  });
  const auto found = std::find_if(families.begin(), families.end(), [](const auto& family) {
    return (family.queueFlags & VK_QUEUE_COMPUTE_BIT) != 0;
  });
  return static_cast<uint32_t>(found - families.begin());
}

VkDevice CreateDevice(VkPhysicalDevice physical, uint32_t queue_family) {
  VkPhysicalDeviceDescriptorHeapFeaturesEXT heap{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DESCRIPTOR_HEAP_FEATURES_EXT};
  VkPhysicalDeviceShaderUntypedPointersFeaturesKHR untyped{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_UNTYPED_POINTERS_FEATURES_KHR, &heap};
  VkPhysicalDeviceMutableDescriptorTypeFeaturesEXT mutable_types{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MUTABLE_DESCRIPTOR_TYPE_FEATURES_EXT, &untyped};
  VkPhysicalDeviceShaderAtomicFloatFeaturesEXT atomic_float{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_FEATURES_EXT, &mutable_types};
  VkPhysicalDeviceShaderAtomicFloat2FeaturesEXT atomic_float2{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_2_FEATURES_EXT, &atomic_float};
  VkPhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR shared_blocks{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR,
      &atomic_float2};
  VkPhysicalDeviceVulkan11Features v11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                                       &shared_blocks};
  VkPhysicalDeviceVulkan12Features v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &v11};
  VkPhysicalDeviceVulkan13Features v13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, &v12};
  VkPhysicalDeviceVulkan14Features v14{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_4_FEATURES, &v13};
  VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &v14};
  vkGetPhysicalDeviceFeatures2(physical, &features);

  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = queue_family,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &features,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = std::size(kExtensions),
                                .ppEnabledExtensionNames = kExtensions};
  VkDevice device = nullptr;
  VK_REQUIRE(vkCreateDevice(physical, &info, nullptr, &device));
  return device;
}

VulkanDevice Open(VkPhysicalDevice physical) {
  VulkanDevice device{.physical = physical, .queue_family = FindComputeFamily(physical)};
  device.handle = CreateDevice(physical, device.queue_family);
  vkGetDeviceQueue(device.handle, device.queue_family, 0, &device.queue);

  device.heap_properties.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DESCRIPTOR_HEAP_PROPERTIES_EXT;
  VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                         &device.heap_properties};
  vkGetPhysicalDeviceProperties2(physical, &properties);

  const auto load = [&]<typename Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(vkGetDeviceProcAddr(device.handle, name));
  };
  load(device.write_resource_descriptors, "vkWriteResourceDescriptorsEXT");
  load(device.write_sampler_descriptors, "vkWriteSamplerDescriptorsEXT");
  load(device.bind_resource_heap, "vkCmdBindResourceHeapEXT");
  load(device.bind_sampler_heap, "vkCmdBindSamplerHeapEXT");
  load(device.push_data, "vkCmdPushDataEXT");
  return device;
}

Result<VulkanDevice> FindAndOpen() {
  setenv("VK_DRIVER_FILES", GLSLANG_EXT_LAVAPIPE_ICD, /*replace=*/0);
  // Tests must neither fill the user's shader cache nor depend on it.
  setenv("MESA_SHADER_CACHE_DISABLE", "true", /*replace=*/0);
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .apiVersion = VK_API_VERSION_1_4};
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  .pApplicationInfo = &application};
  if (IsUnderLayer() && !WhyNoLayer().empty()) return Failure{WhyNoLayer()};
  VkInstance instance = nullptr;
  const VkResult created = IsUnderLayer() ? CreateValidatedInstance(info, &instance)
                                          : vkCreateInstance(&info, nullptr, &instance);
  if (created == VK_SUCCESS) {
    const auto devices = List<VkPhysicalDevice>(
        [&](uint32_t* count, auto items) { vkEnumeratePhysicalDevices(instance, count, items); });
    const auto found = std::find_if(devices.begin(), devices.end(), IsSuitable);
    if (found != devices.end()) return Open(*found);
  }
  return Failure{std::string("no Vulkan 1.4 device with VK_EXT_descriptor_heap in ") +
                 std::getenv("VK_DRIVER_FILES")};
}

}  // namespace

void Require(VkResult result, const char* call) {
  if (result != VK_SUCCESS) {
    throw std::runtime_error(std::string(call) + " gave VkResult " + std::to_string(result));
  }
}

const Result<VulkanDevice>& VulkanDevice::Get() {
  static const Result<VulkanDevice> device = FindAndOpen();
  return device;
}

VkDeviceMemory VulkanDevice::Allocate(const VkMemoryRequirements& requirements,
                                      bool is_mapped) const {
  const VkMemoryPropertyFlags wanted =
      is_mapped ? VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT : 0;
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(physical, &memory);
  for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
    if ((requirements.memoryTypeBits >> type & 1) == 0 ||
        (memory.memoryTypes[type].propertyFlags & wanted) != wanted) {
      continue;
    }
    const VkMemoryAllocateFlagsInfo flags{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                          .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags,
                                    requirements.size, type};
    VkDeviceMemory allocation = nullptr;
    VK_REQUIRE(vkAllocateMemory(handle, &info, nullptr, &allocation));
    return allocation;
  }
  throw std::runtime_error("the device has no suitable memory type");
}

void VulkanDevice::Execute(const std::function<void(VkCommandBuffer)>& record) const {
  const VkCommandPoolCreateInfo pool_info{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = queue_family};
  VkCommandPool pool = nullptr;
  VK_REQUIRE(vkCreateCommandPool(handle, &pool_info, nullptr, &pool));
  const VkCommandBufferAllocateInfo allocation{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
      .commandPool = pool,
      .commandBufferCount = 1};
  VkCommandBuffer commands = nullptr;
  VK_REQUIRE(vkAllocateCommandBuffers(handle, &allocation, &commands));

  const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  VK_REQUIRE(vkBeginCommandBuffer(commands, &begin));
  record(commands);
  const VkMemoryBarrier writes{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr,
                               VK_ACCESS_MEMORY_WRITE_BIT,
                               VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                       &writes, 0, nullptr, 0, nullptr);
  VK_REQUIRE(vkEndCommandBuffer(commands));

  const VkSubmitInfo submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &commands};
  VK_REQUIRE(vkQueueSubmit(queue, 1, &submit, nullptr));
  VK_REQUIRE(vkQueueWaitIdle(queue));
  vkDestroyCommandPool(handle, pool, nullptr);
}

}  // namespace glslang_ext::test
