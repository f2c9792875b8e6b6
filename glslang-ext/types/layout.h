#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "glslang-ext/types/type.h"

namespace glslang_ext {

enum class Packing : uint8_t {
  kNone,  // The memory has no explicit layout.
  kStd140,
  kStd430,
  kScalar,
  kHeap,  // As kScalar, for a basic type. HeapLayoutTable lays out arrays and structs.
};

// How a type lies in memory. It passes from a block down to everything in it.
struct Layout {
  Packing packing = Packing::kNone;
  bool is_row_major = false;

  static Layout OfBlock(const Qualifiers& block);
  Layout OfMember(const Member& member) const;
};

struct Footprint {
  uint64_t size = 0;  // A runtime array counts as one element.
  uint32_t alignment = 1;
  uint64_t stride = 0;            // Of an array's elements, or a matrix's columns or rows.
  std::vector<uint64_t> offsets;  // Of a struct's members.
};

constexpr uint64_t RoundUp(uint64_t value, uint64_t unit) {
  return (value + unit - 1) / unit * unit;
}

// Sizes and offsets of types that hold no descriptor: OpenGL 4.6, section 7.6.2.2, and
// GL_EXT_scalar_block_layout. An array sized by a specialization constant has its default length.
class LayoutTable {
 public:
  // The reference stays valid for as long as the table lives.
  const Footprint& Of(const Type* type, Layout layout);

 private:
  static Footprint OfSequence(const Footprint& element, uint64_t count, Packing packing);
  Footprint OfStruct(const Type* type, Layout layout);
  Footprint Compute(const Type* type, Layout layout);

  std::unordered_map<uint64_t, Footprint> known_;
};

// In bytes; a reference counts as a scalar of 8.
uint32_t LargestScalarSize(const Type* type);

// The interface locations that a type takes: GLSL 4.60, section 4.4.1.
uint64_t LocationCount(const Type* type);

// Its size and alignment in a transform feedback buffer: GLSL 4.60, section 4.4.2.1.
uint64_t FeedbackSize(const Type* type);
uint32_t FeedbackAlignment(const Type* type);

}  // namespace glslang_ext
