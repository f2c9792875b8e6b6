#include "glslang-ext/types/heap_layout.h"

#include <algorithm>

namespace glslang_ext {
namespace {

bool IsNumber(const HeapSize* size) { return size->kind == HeapSize::kNumber; }

// Whether it holds on every device, as far as the last step of `value` shows.
bool IsMultiple(const HeapSize* value, const HeapSize* unit) {
  if (value == unit || value->minimum == 0 || (IsNumber(unit) && unit->minimum == 1)) return true;
  if (value->kind == HeapSize::kRoundUp) return value->right == unit;
  if (value->kind == HeapSize::kProduct) return value->left == unit;
  return false;
}

// Splits `base + number`; a size of another form is its own base.
std::pair<const HeapSize*, uint64_t> SplitNumber(const HeapSize* size) {
  if (size->kind != HeapSize::kSum || !IsNumber(size->right)) return {size, 0};
  return {size->left, size->right->minimum};
}

}  // namespace

// The device chooses a descriptor's alignment; it is taken to be at least that of a word.
uint32_t SmallestAlignment(const Type* block) {
  if (block->Contains(kScalarsOfWidth<8>)) return 1;
  if (block->Contains(kScalarsOfWidth<16>)) return 2;
  return block->Contains(kScalarsOfWidth<32> | kDescriptors) ? 4 : 8;
}

HeapStyle HeapStyle::OfMember(const Member& member) const {
  return {Layout{Packing::kHeap, is_row_major}.OfMember(member).is_row_major,
          member.qualifiers.Get(Qualifier::kFormat),
          member.qualifiers.Get(Qualifier::kDescriptorSize)};
}

const HeapFootprint& HeapLayoutTable::Of(const Type* type, HeapStyle style) {
  const auto key = std::tuple(type, style.is_row_major, style.format, style.descriptor_size);
  const auto found = known_.find(key);
  if (found != known_.end()) return found->second;
  return known_.emplace(key, Compute(type, style)).first->second;
}

HeapFootprint HeapLayoutTable::Compute(const Type* type, HeapStyle style) {
  if (type->IsArray()) {
    const HeapFootprint& element = Of(type->element, style);
    return {Times(element.size, type->IsRuntimeArray() ? 1 : type->length.value),
            element.alignment};
  }
  if (type->IsStruct()) {
    HeapFootprint result{Number(0), Number(1)};
    for (const Member& member : type->members) {
      const HeapFootprint& part = Of(member.type, style.OfMember(member));
      const HeapSize* offset = member.qualifiers.Has(Qualifier::kOffset)
                                   ? Number(member.qualifiers.Get(Qualifier::kOffset))
                                   : RoundedUp(result.size, part.alignment);
      result.offsets.push_back(offset);
      result.size = result.ends.emplace_back(Sum(offset, part.size));
      result.alignment = Max(result.alignment, part.alignment);
    }
    result.size = RoundedUp(result.size, result.alignment);
    return result;
  }
  if (type->Contains(kDescriptors)) {
    const HeapSize* natural =
        slot_ != 0 ? Number(slot_) : Intern({HeapSize::kDescriptorSize, 1, type, style.format});
    return {style.descriptor_size != 0 ? Number(style.descriptor_size) : natural, natural};
  }
  const Footprint& plain = plain_.Of(type, {Packing::kHeap, style.is_row_major});
  return {Number(plain.size), Number(plain.alignment)};
}

const HeapSize* HeapLayoutTable::Intern(const HeapSize& size) {
  return &sizes_
              .emplace(std::tuple(size.kind, size.minimum, size.descriptor, size.format, size.left,
                                  size.right),
                       size)
              .first->second;
}

const HeapSize* HeapLayoutTable::Number(uint64_t value) { return Intern({.minimum = value}); }

const HeapSize* HeapLayoutTable::Sum(const HeapSize* left, const HeapSize* right) {
  if (IsNumber(left)) std::swap(left, right);
  if (IsNumber(left)) return Number(left->minimum + right->minimum);
  if (right->minimum == 0) return left;
  if (IsNumber(right)) {
    const auto [base, number] = SplitNumber(left);
    right = Number(number + right->minimum);
    left = base;
  } else if (left == right || (left->kind == HeapSize::kProduct && left->left == right)) {
    return Times(right, left == right ? 2 : left->right->minimum + 1);
  }
  return Intern({.kind = HeapSize::kSum,
                 .minimum = left->minimum + right->minimum,
                 .left = left,
                 .right = right});
}

const HeapSize* HeapLayoutTable::Times(const HeapSize* left, uint64_t count) {
  // Past 4 GiB the checker refuses the block; the cap only keeps the arithmetic from wrapping.
  const uint64_t minimum = std::min(left->minimum, uint64_t{1} << 32) * count;
  if (IsNumber(left)) return Number(minimum);
  if (count == 1) return left;
  return Intern(
      {.kind = HeapSize::kProduct, .minimum = minimum, .left = left, .right = Number(count)});
}

const HeapSize* HeapLayoutTable::Max(const HeapSize* left, const HeapSize* right) {
  if (IsNumber(left)) std::swap(left, right);
  if (IsNumber(right) && right->minimum <= left->minimum) return left;
  if (IsNumber(left)) return right;
  for (const HeapSize* seen = left;; seen = seen->left) {
    if (seen == right || (seen->kind == HeapSize::kMax && seen->right == right)) return left;
    if (seen->kind != HeapSize::kMax) break;
  }
  return Intern({.kind = HeapSize::kMax,
                 .minimum = std::max(left->minimum, right->minimum),
                 .left = left,
                 .right = right});
}

const HeapSize* HeapLayoutTable::RoundedUp(const HeapSize* value, const HeapSize* unit) {
  if (IsMultiple(value, unit)) return value;
  const uint64_t minimum = RoundUp(value->minimum, unit->minimum);
  if (IsNumber(value) && IsNumber(unit)) return Number(minimum);
  const auto [base, number] = SplitNumber(value);
  if (IsNumber(unit) && IsMultiple(base, unit))
    return Sum(base, Number(RoundUp(number, unit->minimum)));
  if (value->kind == HeapSize::kSum && IsMultiple(value->left, unit) &&
      IsMultiple(value->right, unit))
    return value;
  return Intern({.kind = HeapSize::kRoundUp, .minimum = minimum, .left = value, .right = unit});
}

}  // namespace glslang_ext
