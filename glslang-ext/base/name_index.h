#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "glslang-ext/base/name.h"

namespace glslang_ext {

// Finds the rows of a constant table by their `name`. Rows of one name must lie together.
template <typename Row>
class NameIndex {
 public:
  // A hash table that the compiler fills, so that it costs nothing at start-up.
  template <const auto& kRows>
  static constexpr NameIndex Of() {
    return NameIndex(kRows, kSlotsOf<kRows>);
  }

  std::span<const Row> rows() const { return rows_; }

  // Empty if there is none.
  std::span<const Row> Find(Name name) const {
    const size_t mask = slots_.size() - 1;
    for (size_t at = name.hash() & mask; slots_[at].count != 0; at = (at + 1) & mask) {
      const Slot& slot = slots_[at];
      if (slot.hash == name.hash() && rows_[slot.first].name == name.text()) {
        return rows_.subspan(slot.first, slot.count);
      }
    }
    return {};
  }

 private:
  struct Slot {
    uint32_t hash;
    uint16_t first;
    uint16_t count;
  };

  template <const auto& kRows>
  static constexpr auto kSlotsOf = [] {
    std::array<Slot, std::bit_ceil(2 * std::size(kRows))> slots{};
    for (size_t row = 0; row < std::size(kRows); ++row) {
      const uint32_t hash = TextHash::Of(kRows[row].name);
      size_t at = hash % slots.size();
      while (slots[at].count != 0 && kRows[slots[at].first].name != kRows[row].name) {
        at = (at + 1) % slots.size();
      }
      if (slots[at].count == 0) slots[at] = {hash, static_cast<uint16_t>(row), 0};
      if (slots[at].first + slots[at].count++ != static_cast<int>(row)) throw "rows lie apart";
    }
    return slots;
  }();

  constexpr NameIndex(std::span<const Row> rows, std::span<const Slot> slots)
      : rows_(rows), slots_(slots) {}

  std::span<const Row> rows_;
  std::span<const Slot> slots_;
};

}  // namespace glslang_ext
