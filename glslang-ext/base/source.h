#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "glslang-ext/base/span.h"

namespace glslang_ext {

// A place as the user counts it, after `#line`.
struct Location {
  std::string_view file;
  int64_t line = 0;
  uint32_t column = 0;         // From 1, in UTF-8 characters.
  std::string_view line_text;  // Without its line break.
  size_t offset_in_line = 0;   // In bytes.
};

// One reading of a file. A file that is included twice is two of these, as `#line` may differ.
class SourceFile {
 public:
  // Drops a UTF-8 byte order mark, and turns a carriage return that ends a line alone into '\n'.
  SourceFile(std::string name, std::string text, uint32_t begin);

  const std::string& name() const { return name_; }
  const std::string& text() const { return text_; }
  // The offset of the text's first byte.
  uint32_t begin() const { return begin_; }

  // Gives the line after the one that holds `offset` the number `line`, and from there on gives the
  // file the name `name`, unless that is empty. It must outlive the file, and offsets must
  // not decrease between calls.
  void RenumberAfter(uint32_t offset, int64_t line, std::string_view name);

  bool is_renumbered() const { return !numberings_.empty(); }
  int64_t LineAt(uint32_t offset) const;
  // From 1, whatever `#line` says.
  int64_t PhysicalLineAt(uint32_t offset) const {
    return static_cast<int64_t>(LineIndex(offset)) + 1;
  }
  std::string_view NameAt(uint32_t offset) const;
  Location Locate(uint32_t offset) const;

 private:
  struct Numbering {
    size_t first_index;  // Of the first physical line that it covers, from 0.
    int64_t first_line;
    std::string_view name;  // Empty for the file's own.
  };

  size_t LineIndex(uint32_t offset) const;
  size_t CountCharacters(size_t begin, size_t end) const;
  const Numbering* NumberingOf(size_t line_index) const;

  std::string name_;
  std::string text_;
  uint32_t begin_;
  std::vector<Numbering> numberings_;
  mutable std::vector<uint32_t> line_starts_;  // Most compilations never need them.
  // The characters before each block of the text. Only long lines need them.
  mutable std::vector<uint32_t> character_counts_;
};

// Lays the sources of one compilation end to end, so that an offset names both file and place.
class SourceManager {
 public:
  // The caller keeps size() below 4 GiB.
  SourceFile& Add(std::string name, std::string text);

  // Null for the offset of the empty Span.
  const SourceFile* FileAt(uint32_t offset) const;
  const std::vector<std::unique_ptr<SourceFile>>& files() const { return files_; }
  size_t size() const { return next_offset_; }

 private:
  std::vector<std::unique_ptr<SourceFile>> files_;
  uint32_t next_offset_ = 1;
};

constexpr bool IsUtf8Continuation(char byte) { return (byte & 0xC0) == 0x80; }

}  // namespace glslang_ext
