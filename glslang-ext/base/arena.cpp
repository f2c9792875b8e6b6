#include "glslang-ext/base/arena.h"

#include <algorithm>

namespace glslang_ext {

void Arena::Grow(size_t size) {
  constexpr size_t kFirstChunk = size_t{32} << 10;
  constexpr size_t kMaxDoublings = 5;
  remaining_ = std::max(size, kFirstChunk << std::min(chunks_.size(), kMaxDoublings));
  next_ = chunks_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(remaining_)).get();
}

}  // namespace glslang_ext
