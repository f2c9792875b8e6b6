#pragma once

#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "glslang-ext/types/layout.h"
#include "glslang-ext/types/type.h"

namespace glslang_ext {

// A count of bytes that may depend on the device's descriptor sizes. Equal ones are one object.
struct HeapSize {
  enum Kind : uint8_t { kNumber, kDescriptorSize, kSum, kProduct, kMax, kRoundUp };

  Kind kind = kNumber;
  uint64_t minimum = 0;  // Its value if every descriptor took one byte; a kNumber's value.
  const Type* descriptor = nullptr;
  uint32_t format = 0;  // Of `descriptor`, if that is a storage image.
  const HeapSize* left = nullptr;
  const HeapSize* right = nullptr;
};

// What a member's qualifiers say about the types under it.
struct HeapStyle {
  bool is_row_major = false;
  uint32_t format = 0;
  uint32_t descriptor_size = 0;  // 0 leaves it to the device.

  HeapStyle OfMember(const Member& member) const;
};

struct HeapFootprint {
  const HeapSize* size = nullptr;  // Also the stride of an array of this type.
  const HeapSize* alignment = nullptr;
  std::vector<const HeapSize*> offsets;  // Of a struct's members.
  std::vector<const HeapSize*> ends;
};

// The smallest alignment of anything in a heap block, which its `heap_offset` is a multiple of.
uint32_t SmallestAlignment(const Type* block);

// The layout of heap blocks. Plain data is scalar-packed; a descriptor is aligned to its size; each
// member starts at the previous one's end rounded up; a struct is padded to its largest alignment.
class HeapLayoutTable {
 public:
  // With a `slot`, every descriptor takes that many bytes, and so each size is a number.
  explicit HeapLayoutTable(LayoutTable& plain, uint32_t slot = 0) : plain_(plain), slot_(slot) {}

  // The reference stays valid for as long as the table lives.
  const HeapFootprint& Of(const Type* type, HeapStyle style);
  const HeapSize* Max(const HeapSize* left, const HeapSize* right);

 private:
  HeapFootprint Compute(const Type* type, HeapStyle style);
  const HeapSize* Intern(const HeapSize& size);
  const HeapSize* Number(uint64_t value);
  const HeapSize* Sum(const HeapSize* left, const HeapSize* right);
  const HeapSize* Times(const HeapSize* left, uint64_t count);
  const HeapSize* RoundedUp(const HeapSize* value, const HeapSize* unit);

  LayoutTable& plain_;
  uint32_t slot_;
  std::map<std::tuple<int, uint64_t, const Type*, uint32_t, const HeapSize*, const HeapSize*>,
           HeapSize>
      sizes_;
  std::map<std::tuple<const Type*, bool, uint32_t, uint32_t>, HeapFootprint> known_;
};

}  // namespace glslang_ext
