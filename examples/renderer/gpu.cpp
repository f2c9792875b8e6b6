#include "gpu.h"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string_view>

namespace {

// Vulkan's two calls for a list: one for its length, one for its items.
template <typename T, typename Function, typename... Arguments>
std::vector<T> List(Function function, Arguments... arguments) {
  uint32_t count = 0;
  function(arguments..., &count, nullptr);
  std::vector<T> items(count);
  function(arguments..., &count, items.data());
  return items;
}

template <typename Names>
bool Contains(const Names& names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

// The chain of feature structs that goes with some needs.
struct Features {
  explicit Features(const Needs& needs) {
    const auto append = [this](auto& link) {
      link.pNext = all.pNext;
      all.pNext = &link;
    };
    append(v12);
    append(v13);
    if (needs.version >= VK_API_VERSION_1_4) append(v14);
    if (Contains(needs.features, "descriptorHeap")) append(heap);
    if (Contains(needs.features, "shaderUntypedPointers")) append(untyped);
    if (Contains(needs.features, "mutableDescriptorType")) append(mutable_type);
  }

  VkBool32& operator[](const std::string& name) {
#define FEATURE(holder, member) \
  { #member, &(holder).member }
    const std::map<std::string, VkBool32*> known = {
        FEATURE(all.features, shaderSampledImageArrayDynamicIndexing),
        FEATURE(all.features, shaderStorageBufferArrayDynamicIndexing),
        FEATURE(all.features, shaderUniformBufferArrayDynamicIndexing),
        FEATURE(v12, bufferDeviceAddress),
        FEATURE(v12, descriptorBindingPartiallyBound),
        FEATURE(v12, descriptorBindingSampledImageUpdateAfterBind),
        FEATURE(v12, descriptorBindingStorageBufferUpdateAfterBind),
        FEATURE(v12, descriptorBindingUniformBufferUpdateAfterBind),
        FEATURE(v12, runtimeDescriptorArray),
        FEATURE(v12, shaderSampledImageArrayNonUniformIndexing),
        FEATURE(v12, shaderStorageBufferArrayNonUniformIndexing),
        FEATURE(v12, shaderUniformBufferArrayNonUniformIndexing),
        FEATURE(v13, dynamicRendering),
        FEATURE(v14, maintenance5),
        FEATURE(heap, descriptorHeap),
        FEATURE(untyped, shaderUntypedPointers),
        FEATURE(mutable_type, mutableDescriptorType)};
    if (!known.contains(name)) throw std::runtime_error("add the feature " + name + " to gpu.cpp");
    return *known.at(name);
  }

  VkPhysicalDeviceFeatures2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
  VkPhysicalDeviceVulkan12Features v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceVulkan13Features v13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan14Features v14{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_4_FEATURES};
  VkPhysicalDeviceDescriptorHeapFeaturesEXT heap{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DESCRIPTOR_HEAP_FEATURES_EXT};
  VkPhysicalDeviceShaderUntypedPointersFeaturesKHR untyped{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_UNTYPED_POINTERS_FEATURES_KHR};
  VkPhysicalDeviceMutableDescriptorTypeFeaturesEXT mutable_type{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MUTABLE_DESCRIPTOR_TYPE_FEATURES_EXT};
};

bool Offers(VkPhysicalDevice physical, const Needs& needs) {
  std::vector<std::string> extensions;
  for (const auto& each :
       List<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, physical, nullptr)) {
    extensions.emplace_back(each.extensionName);
  }
  for (const char* extension : needs.extensions) {
    if (!Contains(extensions, extension)) return false;
  }
  Features offered(needs);
  vkGetPhysicalDeviceFeatures2(physical, &offered.all);
  return std::all_of(needs.features.begin(), needs.features.end(),
                     [&](const std::string& name) { return offered[name] == VK_TRUE; });
}

}  // namespace

void Check(VkResult result, const char* call) {
  if (result != VK_SUCCESS)
    throw std::runtime_error(std::string(call) + " gave VkResult " + std::to_string(result));
}

Gpu::Gpu() {
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .apiVersion = VK_API_VERSION_1_4};
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  .pApplicationInfo = &application};
  if (vkCreateInstance(&info, nullptr, &instance_) != VK_SUCCESS)
    throw std::runtime_error("there is no Vulkan driver; VK_DRIVER_FILES can name one");
}

Gpu::~Gpu() {
  std::for_each(clean_ups.rbegin(), clean_ups.rend(), [](const auto& each) { each(); });
  if (device != nullptr) vkDestroyDevice(device, nullptr);
  vkDestroyInstance(instance_, nullptr);
}

bool Gpu::Open(const Needs& needs) {
  for (VkPhysicalDevice each : List<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance_)) {
    physical = each;
    if (TryToOpen(needs)) return true;
  }
  return false;
}

bool Gpu::TryToOpen(const Needs& needs) {
  VkPhysicalDeviceProperties properties;
  vkGetPhysicalDeviceProperties(physical, &properties);
  if (properties.apiVersion < needs.version || !Offers(physical, needs)) return false;
  const auto families =
      List<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, physical);
  const auto family = std::find_if(families.begin(), families.end(), [](const auto& each) {
    return (each.queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0;
  });
  if (family == families.end()) return false;
  queue_family_ = family - families.begin();
  name = properties.deviceName;

  Features enabled(needs);
  for (const std::string& feature : needs.features) enabled[feature] = VK_TRUE;
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{
      VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, queue_family_, 1, &priority};
  const VkDeviceCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
      .pNext = &enabled.all,
      .queueCreateInfoCount = 1,
      .pQueueCreateInfos = &queue,
      .enabledExtensionCount = static_cast<uint32_t>(needs.extensions.size()),
      .ppEnabledExtensionNames = needs.extensions.data()};
  CHECK(vkCreateDevice(physical, &info, nullptr, &device));
  return true;
}

VkDeviceMemory Gpu::Allocate(const VkMemoryRequirements& requirements,
                             VkMemoryPropertyFlags flags) {
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(physical, &memory);
  const VkMemoryAllocateFlagsInfo addressable{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                              .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
    if ((requirements.memoryTypeBits >> type & 1) == 0) continue;
    if ((memory.memoryTypes[type].propertyFlags & flags) != flags) continue;
    return Make(vkAllocateMemory, vkFreeMemory,
                {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &addressable, requirements.size, type});
  }
  throw std::runtime_error("the device has no suitable memory type");
}

Buffer Gpu::MakeBuffer(VkDeviceSize size, VkBufferUsageFlags usage) {
  usage |= VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
  Buffer buffer{.handle = Make(vkCreateBuffer, vkDestroyBuffer,
                               {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0, size, usage}),
                .size = size};
  VkMemoryRequirements requirements;
  vkGetBufferMemoryRequirements(device, buffer.handle, &requirements);
  VkDeviceMemory memory = Allocate(
      requirements, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  CHECK(vkBindBufferMemory(device, buffer.handle, memory, 0));
  CHECK(vkMapMemory(device, memory, 0, size, 0, reinterpret_cast<void**>(&buffer.bytes)));
  const VkBufferDeviceAddressInfo query{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr,
                                        buffer.handle};
  buffer.address = vkGetBufferDeviceAddress(device, &query);
  return buffer;
}

Image Gpu::MakeImage(VkExtent2D extent, VkImageUsageFlags usage) {
  VkImage image = Make(vkCreateImage, vkDestroyImage,
                       {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                        .imageType = VK_IMAGE_TYPE_2D,
                        .format = kFormat,
                        .extent = {extent.width, extent.height, 1},
                        .mipLevels = 1,
                        .arrayLayers = 1,
                        .samples = VK_SAMPLE_COUNT_1_BIT,
                        .usage = usage});
  VkMemoryRequirements requirements;
  vkGetImageMemoryRequirements(device, image, &requirements);
  CHECK(vkBindImageMemory(device, image, Allocate(requirements, 0), 0));
  const VkImageSubresourceRange whole{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
  const VkImageMemoryBarrier to_general{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                        .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                        .image = image,
                                        .subresourceRange = whole};
  Execute([&](VkCommandBuffer commands) {
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1,
                         &to_general);
  });
  const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                   .image = image,
                                   .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                   .format = kFormat,
                                   .subresourceRange = whole};
  return {image, view, Make(vkCreateImageView, vkDestroyImageView, view)};
}

void Gpu::Execute(const std::function<void(VkCommandBuffer)>& record) {
  VkCommandPool pool =
      Make(vkCreateCommandPool, vkDestroyCommandPool,
           {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0, queue_family_});
  const VkCommandBufferAllocateInfo allocation{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                               nullptr, pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  VkCommandBuffer commands{};
  CHECK(vkAllocateCommandBuffers(device, &allocation, &commands));
  const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  CHECK(vkBeginCommandBuffer(commands, &begin));
  record(commands);
  const VkMemoryBarrier writes{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr,
                               VK_ACCESS_MEMORY_WRITE_BIT,
                               VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                       &writes, 0, nullptr, 0, nullptr);
  CHECK(vkEndCommandBuffer(commands));

  VkQueue queue{};
  vkGetDeviceQueue(device, queue_family_, 0, &queue);
  const VkSubmitInfo submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &commands};
  CHECK(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
  CHECK(vkQueueWaitIdle(queue));
}
