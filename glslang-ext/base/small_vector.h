#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <initializer_list>
#include <new>
#include <span>
#include <type_traits>

#include "glslang-ext/base/compiler.h"

namespace glslang_ext {

// A list of plain values whose first kInline lie in the object itself. A compile makes thousands
// of short lists, and allocating each would take longer than using it.
template <typename T, size_t kInline>
class SmallVector {
  static_assert(std::is_trivially_copyable_v<T> && kInline > 0);

 public:
  SmallVector() {}  // Not `= default`, under which `{}` would clear the storage.
  SmallVector(std::initializer_list<T> items) { Append(items); }
  SmallVector(const SmallVector& other) { Append(other); }
  SmallVector& operator=(const SmallVector& other) {
    if (this != &other) {
      clear();
      Append(other);
    }
    return *this;
  }
  ~SmallVector() { Release(); }

  size_t size() const { return end_ - begin_; }
  bool empty() const { return end_ == begin_; }
  T* data() { return begin_; }
  const T* data() const { return begin_; }
  T* begin() { return begin_; }
  const T* begin() const { return begin_; }
  T* end() { return end_; }
  const T* end() const { return end_; }
  T& operator[](size_t i) { return std::span(*this)[i]; }
  const T& operator[](size_t i) const { return std::span(*this)[i]; }
  T& back() { return (*this)[size() - 1]; }

  void clear() { end_ = begin_; }
  void pop_back() { end_ = &back(); }
  void push_back(T item) { new (Extend(1)) T(item); }
  // `items` must lie elsewhere.
  void Append(std::span<const T> items) {
    T* place = Extend(items.size());
    for (const T& item : items) new (place++) T(item);
  }
  void Append(std::initializer_list<T> items) { Append(std::span(items)); }
  // Adds `count` items, which the caller must set, and gives the first.
  T* Extend(size_t count) {
    if (count > static_cast<size_t>(limit_ - end_)) Grow(count);
    end_ += count;
    return end_ - count;
  }

 private:
  T* inline_items() { return reinterpret_cast<T*>(storage_); }

  void Release() {
    if (begin_ != inline_items()) ::operator delete(begin_);
  }

  GLSLANG_EXT_NOINLINE void Grow(size_t count) {
    const size_t old_size = size();
    const size_t capacity = old_size + std::max(count, old_size + kInline);
    // NOLINTBEGIN(bugprone-sizeof-expression)
    T* grown = static_cast<T*>(::operator new(capacity * sizeof(T)));
    std::memcpy(grown, begin_, old_size * sizeof(T));
    // NOLINTEND(bugprone-sizeof-expression)
    Release();
    begin_ = grown;
    end_ = grown + old_size;
    limit_ = grown + capacity;
  }

  T* begin_ = inline_items();
  T* end_ = begin_;
  T* limit_ = begin_ + kInline;
  alignas(T) std::byte storage_[kInline * sizeof(T)];  // NOLINT(bugprone-sizeof-expression)
};

}  // namespace glslang_ext
