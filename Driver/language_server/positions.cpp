#include "Driver/language_server/positions.h"

#include <algorithm>
#include <bit>

#include "glslang-ext/base/source.h"

namespace glslang_ext::lsp {
namespace {

size_t LengthOfCharacter(std::string_view text) {
  const auto length = static_cast<size_t>(std::countl_one(static_cast<uint8_t>(text[0])));
  const bool is_sequence = length >= 2 && length <= std::min<size_t>(4, text.size()) &&
                           std::all_of(text.begin() + 1, text.begin() + length, IsUtf8Continuation);
  return is_sequence ? length : 1;
}

}  // namespace

LineTable::LineTable(std::string_view text, PositionEncoding encoding)
    : text_(text), encoding_(encoding), starts_(1) {
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n")))
      starts_.push_back(at + 1);
  }
}

std::pair<size_t, size_t> LineTable::Walk(size_t line, size_t most_offset,
                                          size_t most_units) const {
  const bool goes_on =
      line == last_line_ && last_walk_.first <= most_offset && last_walk_.second <= most_units;
  auto [at, units] = goes_on ? last_walk_ : std::pair<size_t, size_t>(starts_[line], 0);
  while (at < text_.size() && text_[at] != '\n' && text_[at] != '\r') {
    const size_t length = LengthOfCharacter(text_.substr(at));
    const size_t width = encoding_ == PositionEncoding::kUtf8                   ? length
                         : encoding_ == PositionEncoding::kUtf16 && length == 4 ? 2
                                                                                : 1;
    if (at + length > most_offset || units + width > most_units) break;
    at += length;
    units += width;
  }
  last_line_ = line;
  return last_walk_ = {at, units};
}

TextPosition LineTable::PositionOf(size_t offset) const {
  const size_t line =
      std::upper_bound(starts_.begin(), starts_.end(), offset) - starts_.begin() - 1;
  return {line, Walk(line, offset, SIZE_MAX).second};
}

size_t LineTable::OffsetOf(TextPosition position) const {
  if (position.line >= starts_.size()) return text_.size();
  return Walk(position.line, SIZE_MAX, position.character).first;
}

}  // namespace glslang_ext::lsp
