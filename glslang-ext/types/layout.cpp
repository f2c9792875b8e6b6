#include "glslang-ext/types/layout.h"

#include <algorithm>

namespace glslang_ext {
namespace {

constexpr uint32_t kStd140Alignment = 16;

Footprint OfVector(Scalar scalar, uint32_t count, Packing packing) {
  const uint32_t component = WidthOf(scalar) / 8;
  const bool is_scalar_packed = packing == Packing::kScalar || packing == Packing::kHeap;
  return {
      .size = uint64_t{component} * count,
      .alignment = is_scalar_packed ? component : component * std::min(std::bit_ceil(count), 4U)};
}

}  // namespace

Layout Layout::OfBlock(const Qualifiers& block) {
  Packing packing = Packing::kNone;
  if (block.Has(Qualifier::kStd140)) packing = Packing::kStd140;
  if (block.Has(Qualifier::kStd430)) packing = Packing::kStd430;
  if (block.Has(Qualifier::kScalar)) packing = Packing::kScalar;
  if (block.HasAny({Qualifier::kResourceHeap, Qualifier::kSamplerHeap})) packing = Packing::kHeap;
  return {packing, block.Has(Qualifier::kRowMajor)};
}

Layout Layout::OfMember(const Member& member) const {
  if (!member.qualifiers.HasAny(kMatrixOrders)) return *this;
  return {packing, member.qualifiers.Has(Qualifier::kRowMajor)};
}

const Footprint& LayoutTable::Of(const Type* type, Layout layout) {
  const uint64_t key = uint64_t{type->index} << 8 | static_cast<uint64_t>(layout.packing) << 1 |
                       static_cast<uint64_t>(layout.is_row_major);
  const auto found = known_.find(key);
  if (found != known_.end()) return found->second;
  return known_.emplace(key, Compute(type, layout)).first->second;
}

Footprint LayoutTable::OfSequence(const Footprint& element, uint64_t count, Packing packing) {
  const uint32_t alignment =
      std::max(element.alignment, packing == Packing::kStd140 ? kStd140Alignment : 1);
  const uint64_t stride = RoundUp(element.size, alignment);
  const uint64_t last = packing == Packing::kScalar ? element.size : stride;
  // Past 4 GiB the checker refuses the block; the cap only keeps the arithmetic from wrapping.
  const uint64_t size = std::min<uint64_t>(stride, UINT32_MAX) * (count - 1) + last;
  return {.size = std::min(size, uint64_t{1} << 33), .alignment = alignment, .stride = stride};
}

Footprint LayoutTable::OfStruct(const Type* type, Layout layout) {
  Footprint result{.alignment = layout.packing == Packing::kStd140 ? kStd140Alignment : 1};
  for (const Member& member : type->members) {
    const Footprint& part = Of(member.type, layout.OfMember(member));
    const Qualifiers& qualifiers = member.qualifiers;
    const uint64_t start =
        qualifiers.Has(Qualifier::kOffset) ? qualifiers.Get(Qualifier::kOffset) : result.size;
    const uint32_t alignment = std::max(part.alignment, qualifiers.Get(Qualifier::kAlign));
    result.size = result.offsets.emplace_back(RoundUp(start, alignment)) + part.size;
    result.alignment = std::max(result.alignment, part.alignment);
  }
  if (layout.packing != Packing::kScalar) result.size = RoundUp(result.size, result.alignment);
  return result;
}

Footprint LayoutTable::Compute(const Type* type, Layout layout) {
  switch (type->kind) {
    case TypeKind::kScalar:
    case TypeKind::kVector: return OfVector(type->scalar, type->rows, layout.packing);
    case TypeKind::kMatrix: {
      const uint32_t along = layout.is_row_major ? type->columns : type->rows;
      const uint32_t across = layout.is_row_major ? type->rows : type->columns;
      return OfSequence(OfVector(type->scalar, along, layout.packing), across, layout.packing);
    }
    case TypeKind::kArray:
      return OfSequence(Of(type->element, layout), type->IsRuntimeArray() ? 1 : type->length.value,
                        layout.packing);
    case TypeKind::kStruct: return OfStruct(type, layout);
    default: return OfVector(Scalar::kUint64, 1, layout.packing);
  }
}

uint32_t LargestScalarSize(const Type* type) {
  if (type->Contains(kScalarsOfWidth<64> | Bit(TypeKind::kReference))) return 8;
  return type->Contains(kScalarsOfWidth<32>) ? 4 : type->Contains(kScalarsOfWidth<16>) ? 2 : 1;
}

uint64_t LocationCount(const Type* type) {
  if (type->IsArray() || type->IsMatrix()) return type->PartCount() * LocationCount(type->element);
  if (!type->IsStruct()) return type->rows > 2 && WidthOf(type->scalar) == 64 ? 2 : 1;
  uint64_t count = 0;
  for (const Member& member : type->members) count += LocationCount(member.type);
  return count;
}

uint32_t FeedbackAlignment(const Type* type) {
  if (type->Contains(kScalarsOfWidth<64>)) return 8;
  if (type->Contains(kScalarsOfWidth<32> & ~kBools)) return 4;
  return type->Contains(kScalarsOfWidth<16>) ? 2 : 1;
}

uint64_t FeedbackSize(const Type* type) {
  if (type->IsArray()) return type->length.value * FeedbackSize(type->element);
  if (!type->IsStruct()) return type->flat_size * FeedbackAlignment(type);
  uint64_t size = 0;
  for (const Member& member : type->members) {
    size = RoundUp(size, FeedbackAlignment(member.type)) + FeedbackSize(member.type);
  }
  return RoundUp(size, FeedbackAlignment(type));
}

}  // namespace glslang_ext
