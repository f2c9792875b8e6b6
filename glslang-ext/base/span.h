#pragma once

#include <cstdint>

namespace glslang_ext {

// A range of bytes in the one address space that all sources of a compilation share. Offset 0
// belongs to no source, so the default names no place.
struct Span {
  uint32_t begin = 0;
  uint32_t end = 0;
};

// From the start of `first` to the end of `last`; only `first` if a macro or include reordered
// them.
inline Span Join(Span first, Span last) {
  return last.end >= first.end ? Span{first.begin, last.end} : first;
}

}  // namespace glslang_ext
