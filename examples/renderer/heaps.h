// The one interface through which the renderer fills and binds its heaps, real or emulated.
#pragma once

#include <memory>

#include "gpu.h"
#include "shaders.h"

// Every offset is in bytes, from the start of the resource heap or of the sampler heap.
class Heaps {
 public:
  static constexpr uint32_t kResourceBytes = 8192;
  static constexpr uint32_t kSamplerBytes = 256;

  virtual ~Heaps() = default;

  // What to call the generated offset functions with.
  virtual glslang_ext_descriptor_sizes sizes() const = 0;

  virtual void WriteData(uint32_t offset, const void* data, size_t size) = 0;
  virtual void WriteTexture(uint32_t offset, const Image& image) = 0;
  // As a uniform or a storage buffer. It must have been made for both uses.
  virtual void WriteBuffer(uint32_t offset, VkDescriptorType type, const Buffer& buffer) = 0;
  virtual void WriteSampler(uint32_t offset, const VkSamplerCreateInfo& sampler) = 0;

  // Tells a pipeline where its descriptors come from.
  virtual void Configure(VkGraphicsPipelineCreateInfo& pipeline) = 0;
  virtual void Bind(VkCommandBuffer commands, const void* push, uint32_t push_size) = 0;
};

// Each opens `gpu`, and gives null if no device has what the heaps need.
std::unique_ptr<Heaps> OpenRealHeaps(Gpu& gpu);
std::unique_ptr<Heaps> OpenEmulatedHeaps(Gpu& gpu, const glslang_ext_emulated_heaps& emulation);
