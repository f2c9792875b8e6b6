#include "gtests/support/validation_layer.h"

#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>

namespace glslang_ext::test {
namespace {

constexpr const char* kLayer = "VK_LAYER_KHRONOS_validation";

VkBool32 FailTest(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                  const VkDebugUtilsMessengerCallbackDataEXT* data, void*) {
  // From Mesa, not the layer. SPIR-V allows memory decorations there, and glslang emits them too.
  constexpr std::string_view kDriversRemark = "Function parameter Decoration not handled";
  if (std::string_view(data->pMessage).find(kDriversRemark) != std::string_view::npos) {
    return VK_FALSE;
  }
  const char* name = data->pMessageIdName != nullptr ? data->pMessageIdName : "";
  ADD_FAILURE() << "the validation layer reports " << name << ":\n" << data->pMessage;
  return VK_FALSE;
}

}  // namespace

bool IsUnderLayer() { return std::getenv("GLSLANG_EXT_UNDER_LAYER") != nullptr; }

std::string WhyNoLayer() {
  uint32_t count = 0;
  vkEnumerateInstanceLayerProperties(&count, nullptr);
  std::vector<VkLayerProperties> layers(count);
  vkEnumerateInstanceLayerProperties(&count, layers.data());
  const bool is_there = std::any_of(layers.begin(), layers.end(), [](const auto& layer) {
    return std::string_view(layer.layerName) == kLayer;
  });
  return is_there ? "" : "no validation layer that is recent enough; see docs/testing.md";
}

VkResult CreateValidatedInstance(VkInstanceCreateInfo info, VkInstance* instance) {
  static constexpr VkBool32 kOff = VK_FALSE;
  static constexpr const char* kReports[] = {"error", "warn", "perf"};
  const VkLayerSettingEXT settings[] = {
      {kLayer, "report_flags", VK_LAYER_SETTING_TYPE_STRING_EXT, std::size(kReports), kReports},
      // Either would let one test pass because of another that ran before it.
      {kLayer, "enable_message_limit", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &kOff},
      {kLayer, "check_shaders_caching", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &kOff}};
  const VkDebugUtilsMessengerCreateInfoEXT listener{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT |
                         VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT |
                     VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                     VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
      .pfnUserCallback = FailTest};
  const VkLayerSettingsCreateInfoEXT all_settings{VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT,
                                                  nullptr, std::size(settings), settings};
  const char* extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
  info.pNext = &all_settings;
  info.enabledLayerCount = 1;
  info.ppEnabledLayerNames = &kLayer;
  info.enabledExtensionCount = 1;
  info.ppEnabledExtensionNames = &extension;
  const VkResult result = vkCreateInstance(&info, nullptr, instance);
  if (result != VK_SUCCESS) return result;

  const auto create_messenger = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
      vkGetInstanceProcAddr(*instance, "vkCreateDebugUtilsMessengerEXT"));
  VkDebugUtilsMessengerEXT messenger = nullptr;
  return create_messenger(*instance, &listener, nullptr, &messenger);
}

std::vector<std::string> InterceptFailures(const std::function<void()>& work) {
  ::testing::TestPartResultArray results;
  {
    const ::testing::ScopedFakeTestPartResultReporter interceptor(&results);
    work();
  }
  std::vector<std::string> failures;
  for (int i = 0; i < results.size(); ++i) {
    const ::testing::TestPartResult& result = results.GetTestPartResult(i);
    if (result.failed()) failures.emplace_back(result.message());
  }
  return failures;
}

}  // namespace glslang_ext::test
