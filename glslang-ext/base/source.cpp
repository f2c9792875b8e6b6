#include "glslang-ext/base/source.h"

#include <algorithm>

namespace glslang_ext {

SourceFile::SourceFile(std::string name, std::string text, uint32_t begin)
    : name_(std::move(name)), text_(std::move(text)), begin_(begin) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text_.starts_with(kByteOrderMark)) text_.erase(0, kByteOrderMark.size());
  for (size_t at = text_.find('\r'); at != std::string::npos; at = text_.find('\r', at + 1)) {
    if (text_[at + 1] != '\n') text_[at] = '\n';
  }
}

void SourceFile::RenumberAfter(uint32_t offset, int64_t line, std::string_view name) {
  if (name.empty() && !numberings_.empty()) name = numberings_.back().name;
  numberings_.push_back({LineIndex(offset) + 1, line, name});
}

int64_t SourceFile::LineAt(uint32_t offset) const {
  const size_t index = LineIndex(offset);
  const Numbering* numbering = NumberingOf(index);
  if (numbering == nullptr) return static_cast<int64_t>(index) + 1;
  return numbering->first_line + static_cast<int64_t>(index - numbering->first_index);
}

std::string_view SourceFile::NameAt(uint32_t offset) const {
  const Numbering* numbering = NumberingOf(LineIndex(offset));
  if (numbering == nullptr || numbering->name.empty()) return name_;
  return numbering->name;
}

Location SourceFile::Locate(uint32_t offset) const {
  const size_t index = LineIndex(offset);
  const size_t start = line_starts_[index];
  std::string_view line = std::string_view(text_).substr(start);
  if (index + 1 < line_starts_.size()) line = line.substr(0, line_starts_[index + 1] - 1 - start);
  if (line.ends_with('\r')) line.remove_suffix(1);
  const std::string_view before = line.substr(0, offset - begin_ - start);
  return {.file = NameAt(offset),
          .line = LineAt(offset),
          .column = static_cast<uint32_t>(CountCharacters(start, start + before.size()) + 1),
          .line_text = line,
          .offset_in_line = before.size()};
}

// Debug information asks for every statement, and a generated shader may be one line.
size_t SourceFile::CountCharacters(size_t begin, size_t end) const {
  constexpr size_t kBlock = 256;
  const auto count = [&](size_t from, size_t to) {
    return to - from - std::count_if(text_.data() + from, text_.data() + to, IsUtf8Continuation);
  };
  if (end - begin <= kBlock) return count(begin, end);
  const auto count_before = [&](size_t at) {
    if (character_counts_.empty()) character_counts_.push_back(0);
    for (size_t known = character_counts_.size(); known <= at / kBlock; ++known) {
      character_counts_.push_back(character_counts_.back() +
                                  count((known - 1) * kBlock, known * kBlock));
    }
    return character_counts_[at / kBlock] + count(at - at % kBlock, at);
  };
  return count_before(end) - count_before(begin);
}

size_t SourceFile::LineIndex(uint32_t offset) const {
  if (line_starts_.empty()) {
    line_starts_.push_back(0);
    for (size_t at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1)) {
      line_starts_.push_back(static_cast<uint32_t>(at + 1));
    }
  }
  const auto after = std::upper_bound(line_starts_.begin(), line_starts_.end(), offset - begin_);
  return after - line_starts_.begin() - 1;
}

const SourceFile::Numbering* SourceFile::NumberingOf(size_t line_index) const {
  const auto after =
      std::partition_point(numberings_.begin(), numberings_.end(),
                           [&](const Numbering& each) { return each.first_index <= line_index; });
  return after == numberings_.begin() ? nullptr : &after[-1];
}

SourceFile& SourceManager::Add(std::string name, std::string text) {
  SourceFile& file = *files_.emplace_back(
      std::make_unique<SourceFile>(std::move(name), std::move(text), next_offset_));
  // The end of a file is a place too.
  next_offset_ += static_cast<uint32_t>(file.text().size()) + 1;
  return file;
}

const SourceFile* SourceManager::FileAt(uint32_t offset) const {
  const auto after = std::partition_point(
      files_.begin(), files_.end(), [&](const auto& file) { return file->begin() <= offset; });
  return after == files_.begin() ? nullptr : after[-1].get();
}

}  // namespace glslang_ext
