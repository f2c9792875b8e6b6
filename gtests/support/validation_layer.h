#pragma once

#include <vulkan/vulkan.h>

#include <functional>
#include <string>
#include <vector>

namespace glslang_ext::test {

// Whether GLSLANG_EXT_UNDER_LAYER asks this program to run under the Khronos validation layer.
bool IsUnderLayer();

// Why it cannot; empty if it can.
std::string WhyNoLayer();

// As vkCreateInstance, with the layer. Each of its errors and warnings fails the running test.
VkResult CreateValidatedInstance(VkInstanceCreateInfo info, VkInstance* instance);

// The messages that would have failed the running test during `work`, and now do not.
std::vector<std::string> InterceptFailures(const std::function<void()>& work);

}  // namespace glslang_ext::test
