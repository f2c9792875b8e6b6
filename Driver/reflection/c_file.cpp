#include "Driver/reflection/c_file.h"

namespace glslang_ext {
namespace {

// Guarded on its own, so that one file may include the headers of several shaders.
constexpr std::string_view kSharedPart = R"(
#include <stddef.h>
#include <stdint.h>

#ifndef GLSLANG_EXT_DESCRIPTOR_SIZES
#define GLSLANG_EXT_DESCRIPTOR_SIZES

// From VkPhysicalDeviceDescriptorHeapPropertiesEXT: each descriptor size, rounded up to its
// alignment.
typedef struct glslang_ext_descriptor_sizes {
  uint32_t buffer;
  uint32_t image;
  uint32_t sampler;
} glslang_ext_descriptor_sizes;

static inline uint32_t glslang_ext_align(uint32_t value, uint32_t alignment) {
  return (value + alignment - 1u) / alignment * alignment;
}

static inline uint32_t glslang_ext_max(uint32_t a, uint32_t b) { return a > b ? a : b; }

#ifdef __cplusplus
#define GLSLANG_EXT_ASSERT(condition) static_assert(condition, #condition)
#elif defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L
#define GLSLANG_EXT_ASSERT(condition) _Static_assert(condition, #condition)
#else
#define GLSLANG_EXT_ASSERT(condition) extern char glslang_ext_assertion[(condition) ? 1 : -1]
#endif

#endif
)";

constexpr std::string_view kSharedNames[] = {"GLSLANG_EXT_ASSERT", "GLSLANG_EXT_DESCRIPTOR_SIZES",
                                             "glslang_ext_align",  "glslang_ext_descriptor_sizes",
                                             "glslang_ext_max",    "glslang_ext_assertion"};

}  // namespace

std::string CPrefixFrom(std::string_view name) {
  const std::string words = CWordsOf(name);
  if (words.empty()) return "shader_";
  return (words[0] <= '9' ? "shader_" : "") + words + '_';
}

std::string_view CPrelude(CScope& file) {
  for (const std::string_view name : kSharedNames) file.Declare(name);
  return kSharedPart;
}

}  // namespace glslang_ext
