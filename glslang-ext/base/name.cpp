#include "glslang-ext/base/name.h"

namespace glslang_ext {

Name NameTable::Add(std::string_view text, uint32_t hash, size_t slot) {
  const Name name(slots_[slot] = arena_.New<Name::Entry>(arena_.CopyText(text), size_++, hash));
  if (size_t{size_} * 3 > slots_.size()) Rehash();
  return name;
}

void NameTable::Rehash() {
  std::vector<const Name::Entry*> grown(slots_.size() * 4);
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
