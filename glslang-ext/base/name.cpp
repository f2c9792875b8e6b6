#include "glslang-ext/base/name.h"

#include <algorithm>
#include <functional>

namespace glslang_ext {

Name NameTable::Intern(std::string_view text) {
  if (size_t{size_} * 2 >= slots_.size()) Rehash();
  const auto hash = static_cast<uint32_t>(std::hash<std::string_view>()(text));
  const size_t mask = slots_.size() - 1;
  size_t slot = hash & mask;
  for (; slots_[slot] != nullptr; slot = (slot + 1) & mask) {
    if (slots_[slot]->hash == hash && slots_[slot]->text == text) return Name(slots_[slot]);
  }
  slots_[slot] = arena_.New<Name::Entry>(arena_.CopyText(text), size_++, hash);
  return Name(slots_[slot]);
}

void NameTable::Rehash() {
  std::vector<const Name::Entry*> grown(std::max<size_t>(512, slots_.size() * 4));
  const size_t mask = grown.size() - 1;
  for (const Name::Entry* entry : slots_) {
    if (entry == nullptr) continue;
    size_t slot = entry->hash & mask;
    while (grown[slot] != nullptr) slot = (slot + 1) & mask;
    grown[slot] = entry;
  }
  slots_ = std::move(grown);
}

}  // namespace glslang_ext
