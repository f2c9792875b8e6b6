#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "glslang-ext/api/heap_emulation.h"

namespace glslang_ext::test {

using Bytes = std::string;

// The values one after another, with no padding.
template <typename... Values>
Bytes Pack(const Values&... values) {
  Bytes bytes;
  (bytes.append(reinterpret_cast<const char*>(&values), sizeof(values)), ...);
  return bytes;
}

template <typename T>
Bytes Pack(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

template <typename T>
std::vector<T> Unpack(const Bytes& bytes) {
  std::vector<T> values(bytes.size() / sizeof(T));
  std::memcpy(values.data(), bytes.data(), values.size() * sizeof(T));
  return values;
}

struct QueriedSizes {
  uint32_t buffer;
  uint32_t image;
  uint32_t sampler;
};

enum class Format : uint8_t { kR32f, kR32i, kR32ui, kRgba8, kRgba32f, kDepth32f };
enum class ImageKind : uint8_t { k2d, k2dArray, k3d, kCube };

struct ImageSpec {
  Format format;
  uint32_t width;
  uint32_t height;
  ImageKind kind = ImageKind::k2d;
  uint32_t slices = 1;  // The depth, or the number of layers.
  uint32_t levels = 1;
};

struct SamplerState {
  bool is_linear = false;
  bool repeats = false;
  bool compares_less = false;  // For shadow samplers.
};

struct Buffer {
  size_t index;
  uint64_t address;
};

struct Image {
  size_t index;
};

// Why no job can run; empty if one can.
std::string WhyNoDevice();

// Resources, and a resource and a sampler heap, for compute modules to run on. Both heaps start as
// zeros, and offsets into them are in bytes. Failed Vulkan calls throw.
class ComputeJob {
 public:
  // For a form other than the real one, modules must be compiled with this set and slot.
  static constexpr uint32_t kHeapSet = 1;
  static constexpr uint32_t kSlot = 64;

  explicit ComputeJob(HeapForm form = HeapForm::kReal);
  ~ComputeJob();

  QueriedSizes sizes() const;

  Buffer AddBuffer(const Bytes& contents);
  // `texels` go row by row, slice by slice and then level by level.
  Image AddImage(const ImageSpec& shape, const Bytes& texels);

  void PutStorageBuffer(uint32_t offset, Buffer buffer);
  void PutUniformBuffer(uint32_t offset, Buffer buffer);
  void PutImageBuffer(uint32_t offset, Buffer buffer, Format format);
  void PutTextureBuffer(uint32_t offset, Buffer buffer, Format format);
  void PutStorageImage(uint32_t offset, Image image);
  void PutTexture(uint32_t offset, Image image);
  void PutResourceData(uint32_t offset, const Bytes& data);
  void PutSampler(uint32_t offset, const SamplerState& state);
  void PutSamplerData(uint32_t offset, const Bytes& data);

  // Where in its heap to put the descriptor that a module binds in set 0. An array takes the
  // bindings that follow too.
  static constexpr uint32_t kBindings = 16;
  static uint32_t Binding(uint32_t binding);

  void Push(const Bytes& data);
  void Specialize(uint32_t constant_id, const Bytes& value);

  // Runs `main` in x by y by z workgroups, and waits for it.
  void Run(std::span<const uint32_t> module, uint32_t x = 1, uint32_t y = 1, uint32_t z = 1);

  template <typename T>
  std::vector<T> Read(Buffer buffer) const {
    return Unpack<T>(ReadBytes(buffer));
  }
  // Its first level.
  template <typename T>
  std::vector<T> Read(Image image) const {
    return Unpack<T>(ReadBytes(image));
  }

 private:
  struct State;

  Bytes ReadBytes(Buffer buffer) const;
  Bytes ReadBytes(Image image) const;

  std::unique_ptr<State> state_;
};

}  // namespace glslang_ext::test
