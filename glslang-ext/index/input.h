#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "glslang-ext/api/compile.h"

namespace glslang_ext::indexing {

// Bytes of a file, after any byte order mark. A file goes by its IncludedFile::identity; the
// preamble has none.
struct FileRange {
  friend auto operator<=>(const FileRange&, const FileRange&) = default;
  bool Contains(const FileRange& other) const {
    return file == other.file && begin <= other.begin && other.end <= end;
  }

  std::string file;
  uint32_t begin = 0;
  uint32_t end = 0;
};

// One compile.
struct IndexInput {
  Shader shader;
  std::string identity;  // Of the shader's own file.
  CompileOptions options;
};

// The place that a question is about. The `#if` groups around it are read, even if a compile would
// skip them.
struct Focus {
  std::string file;
  uint32_t offset = 0;
  // A name is being typed there. The parser stops when it has come that far.
  bool is_cursor = false;
  // The cursor stands for a further argument, so that the parser finishes the one before it.
  bool follows_argument = false;
};

}  // namespace glslang_ext::indexing
