// The Vulkan plumbing that has nothing to do with heaps: a device, buffers, images and commands.
#pragma once

#include <vulkan/vulkan.h>

#include <functional>
#include <string>
#include <vector>

// Throws unless the call succeeds.
void Check(VkResult result, const char* call);
#define CHECK(call) Check(call, #call)

// What to ask of a device. Features go by their names in Vulkan's structs.
struct Needs {
  uint32_t version = VK_API_VERSION_1_3;
  std::vector<const char*> extensions;
  std::vector<std::string> features = {"bufferDeviceAddress", "dynamicRendering"};
};

struct Buffer {
  VkBuffer handle;
  VkDeviceSize size;
  VkDeviceAddress address;
  char* bytes;  // Always mapped.
};

struct Image {
  VkImage handle;
  VkImageViewCreateInfo view_info;
  VkImageView view;
};

// Owns whatever is made through it.
class Gpu {
 public:
  static constexpr VkFormat kFormat = VK_FORMAT_R8G8B8A8_UNORM;

  Gpu();
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;
  ~Gpu();

  // Opens the first device that has all of `needs`, and enables no more. False if none has.
  bool Open(const Needs& needs);

  Buffer MakeBuffer(VkDeviceSize size, VkBufferUsageFlags usage);
  // In the general layout.
  Image MakeImage(VkExtent2D extent, VkImageUsageFlags usage);
  // Runs the commands and waits. The host and later commands see what they wrote.
  void Execute(const std::function<void(VkCommandBuffer)>& record);

  // Calls a vkCreate function, and `destroy` when the device is closed.
  template <typename Info, typename Handle>
  Handle Make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
              void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& info) {
    Handle handle{};
    CHECK(create(device, &info, nullptr, &handle));
    clean_ups.push_back([this, destroy, handle] { destroy(device, handle, nullptr); });
    return handle;
  }

  VkPhysicalDevice physical{};
  VkDevice device{};
  std::string name;
  std::vector<std::function<void()>> clean_ups;  // Run last first.

 private:
  bool TryToOpen(const Needs& needs);
  VkDeviceMemory Allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags flags);

  VkInstance instance_{};
  uint32_t queue_family_ = 0;
};
