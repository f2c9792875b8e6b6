#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace glslang_ext::spirv {

// What OpConstantSizeOfEXT gives on some device, as far as it is known.
struct DescriptorSizes {
  std::optional<uint32_t> buffer;  // And acceleration structure.
  std::optional<uint32_t> image;   // And texel buffer.
  std::optional<uint32_t> sampler;
  std::optional<uint32_t> tensor;
};

// The name that a size has in formulas and on the command line.
struct DescriptorSizeName {
  std::string_view name;
  std::optional<uint32_t> DescriptorSizes::*field;
};

constexpr DescriptorSizeName kDescriptorSizeNames[] = {{"buffer", &DescriptorSizes::buffer},
                                                       {"image", &DescriptorSizes::image},
                                                       {"sampler", &DescriptorSizes::sampler},
                                                       {"tensor", &DescriptorSizes::tensor}};

// Null if `name` is not one of them.
constexpr const DescriptorSizeName* FindDescriptorSize(std::string_view name) {
  for (const DescriptorSizeName& size : kDescriptorSizeNames) {
    if (size.name == name) return &size;
  }
  return nullptr;
}

}  // namespace glslang_ext::spirv
