#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace glslang_ext::lsp {

// What the characters of a position count.
enum class PositionEncoding : uint8_t { kUtf8, kUtf16, kUtf32 };

struct TextPosition {
  size_t line = 0;
  size_t character = 0;
};

// Between offsets in a text and positions. A line ends with LF, CR LF or CR. A byte that is no part
// of a UTF-8 sequence counts as one character.
class LineTable {
 public:
  // `text` must outlive it.
  LineTable(std::string_view text, PositionEncoding encoding);

  TextPosition PositionOf(size_t offset) const;
  // One past the end of its line is that end, and one within a character is its start.
  size_t OffsetOf(TextPosition position) const;

 private:
  // Moves over whole characters from the start of `line`, up to either bound.
  std::pair<size_t, size_t> Walk(size_t line, size_t most_offset, size_t most_units) const;

  std::string_view text_;
  PositionEncoding encoding_;
  std::vector<size_t> starts_;
  // Where the last walk ended, since a generated file may be one line with many places in it.
  mutable size_t last_line_ = 0;
  mutable std::pair<size_t, size_t> last_walk_;
};

}  // namespace glslang_ext::lsp
