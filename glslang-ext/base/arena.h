#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace glslang_ext {

// Memory that lives as long as one compilation. Objects never move and are never destroyed, so
// they may point at each other freely but must own nothing.
class Arena {
 public:
  template <typename T, typename... Args>
  T* New(Args&&... args) {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (Allocate(sizeof(T))) T{std::forward<Args>(args)...};
  }

  template <typename T>
  std::span<T> NewArray(size_t count) {
    T* items = AllocateArray<T>(count);
    std::uninitialized_value_construct_n(items, count);
    return {items, count};
  }

  // The caller must set every item.
  template <typename T>
  std::span<T> NewUnsetArray(size_t count) {
    static_assert(std::is_trivial_v<T>);
    return {AllocateArray<T>(count), count};
  }

  template <typename Range>
  auto Copy(const Range& range) {
    using T = std::remove_cvref_t<decltype(*range.begin())>;
    T* items = AllocateArray<T>(range.size());
    std::uninitialized_copy(range.begin(), range.end(), items);
    return std::span<T>{items, range.size()};
  }

  std::string_view CopyText(std::string_view text) { return {Copy(text).data(), text.size()}; }

 private:
  static constexpr size_t kAlignment = 8;

  template <typename T>
  T* AllocateArray(size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
    return static_cast<T*>(Allocate(count * sizeof(T)));  // NOLINT(bugprone-sizeof-expression)
  }

  void* Allocate(size_t size) {
    size = (size + kAlignment - 1) & ~(kAlignment - 1);
    if (size > remaining_) Grow(size);
    remaining_ -= size;
    return std::exchange(next_, next_ + size);
  }

  void Grow(size_t size);

  std::vector<std::unique_ptr<std::byte[]>> chunks_;
  std::byte* next_ = nullptr;
  size_t remaining_ = 0;
};

}  // namespace glslang_ext
