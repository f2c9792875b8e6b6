#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "glslang-ext/base/arena.h"
#include "glslang-ext/base/text.h"

namespace glslang_ext {

// An interned spelling. Equal spellings from one NameTable are equal Names, and their indices are
// dense, so a phase keeps what it knows about names in a plain vector.
class Name {
 public:
  constexpr Name() = default;

  std::string_view text() const { return entry_ != nullptr ? entry_->text : std::string_view(); }
  uint32_t index() const { return entry_->index; }
  uint32_t hash() const { return entry_->hash; }  // The TextHash.
  explicit operator bool() const { return entry_ != nullptr; }
  friend bool operator==(Name, Name) = default;

 private:
  friend class NameTable;
  struct Entry {
    std::string_view text;
    uint32_t index;
    uint32_t hash;
  };
  explicit Name(const Entry* entry) : entry_(entry) {}

  const Entry* entry_ = nullptr;
};

class NameTable {
 public:
  explicit NameTable(Arena& arena) : arena_(arena), slots_(kFirstSlots) {}

  Name Intern(std::string_view text) { return Intern(text, TextHash::Of(text)); }
  Name Intern(std::string_view text, uint32_t hash) {
    const size_t mask = slots_.size() - 1;
    size_t slot = hash & mask;
    for (const Name::Entry* entry; (entry = slots_[slot]) != nullptr; slot = (slot + 1) & mask) {
      if (entry->hash == hash && entry->text == text) return Name(entry);
    }
    return Add(text, hash, slot);
  }
  // One more than the highest index so far.
  uint32_t size() const { return size_; }

 private:
  static constexpr size_t kFirstSlots = 512;

  Name Add(std::string_view text, uint32_t hash, size_t slot);
  void Rehash();

  Arena& arena_;
  std::vector<const Name::Entry*> slots_;
  uint32_t size_ = 0;
};

}  // namespace glslang_ext
