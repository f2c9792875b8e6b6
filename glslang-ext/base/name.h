#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "glslang-ext/base/arena.h"

namespace glslang_ext {

// An interned spelling. Equal spellings from one NameTable are equal Names, and their indices are
// dense, so a phase keeps what it knows about names in a plain vector.
class Name {
 public:
  constexpr Name() = default;

  std::string_view text() const { return entry_ != nullptr ? entry_->text : std::string_view(); }
  uint32_t index() const { return entry_->index; }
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
  explicit NameTable(Arena& arena) : arena_(arena) {}

  Name Intern(std::string_view text);
  // One more than the highest index so far.
  uint32_t size() const { return size_; }

 private:
  void Rehash();

  Arena& arena_;
  std::vector<const Name::Entry*> slots_;
  uint32_t size_ = 0;
};

}  // namespace glslang_ext
