#pragma once

#include <cstdint>

// Descriptor heaps on a device that has only descriptor indexing: see emulation.md in the manual.
namespace glslang_ext {

enum class HeapForm : uint8_t {
  kReal,     // VK_EXT_descriptor_heap.
  kTyped,    // An array for each type of descriptor.
  kMutable,  // One array for most types: VK_EXT_mutable_descriptor_type.
};

struct HeapEmulation {
  static constexpr uint32_t kMaxSlot = 1U << 30;

  bool is_on() const { return form != HeapForm::kReal; }
  bool has_valid_slot() const { return slot != 0 && (slot & (slot - 1)) == 0 && slot <= kMaxSlot; }

  HeapForm form = HeapForm::kReal;
  uint32_t set = 0;    // The descriptor set that stands for both heaps.
  uint32_t slot = 16;  // Every descriptor's size and alignment, in bytes: a power of two.
};

// The bindings of that set. The descriptor at byte `offset` is element `offset / slot` of an array.
enum class HeapBinding : uint8_t {
  kSamplers = 0,
  kSampledImages = 2,
  kStorageImages = 3,
  kUniformTexelBuffers = 4,
  kStorageTexelBuffers = 5,
  kBuffers = 7,  // In the typed form, uniform buffers are storage buffers too.
  kAccelerationStructures = 8,
  kResourceData = 9,  // One storage buffer with the bytes of the heap.
  kSamplerData = 10,
};
constexpr uint32_t kHeapBindingCount = 11;

constexpr uint32_t BindingNumber(HeapForm form, HeapBinding binding) {
  const bool is_mutable = form == HeapForm::kMutable && binding >= HeapBinding::kSampledImages &&
                          binding <= HeapBinding::kBuffers;
  return static_cast<uint32_t>(is_mutable ? HeapBinding::kSampledImages : binding);
}

}  // namespace glslang_ext
