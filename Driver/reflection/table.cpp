#include "Driver/reflection/table.h"

#include <algorithm>

#include "SPIRV/analysis/names.h"

namespace glslang_ext {

void Table::Add(std::vector<std::string> cells) {
  cells.resize(rows_[0].size());
  for (std::string& cell : cells) cell = spirv::Printable(cell);
  rows_.push_back(std::move(cells));
}

std::string Table::Write(const std::string& title) const {
  if (rows_.size() == 1) return {};
  std::vector<size_t> widths(rows_[0].size());
  for (size_t column = 0; column < widths.size(); ++column) {
    for (size_t row = 1; row < rows_.size(); ++row) {
      widths[column] = std::max(widths[column], rows_[row][column].size());
    }
    if (widths[column] != 0) widths[column] = std::max(widths[column], rows_[0][column].size());
  }

  std::string text = '\n' + spirv::Printable(title) + '\n';
  for (const std::vector<std::string>& row : rows_) {
    std::string line;
    for (size_t column = 0; column < widths.size(); ++column) {
      if (widths[column] == 0) continue;
      line += "  " + row[column] + std::string(widths[column] - row[column].size(), ' ');
    }
    line.erase(line.find_last_not_of(' ') + 1);
    text += line + '\n';
  }
  return text;
}

std::string JoinWithCommas(const std::vector<std::string>& items) {
  std::string text;
  for (const std::string& item : items) {
    if (!item.empty()) text += (text.empty() ? "" : ", ") + item;
  }
  return text;
}

}  // namespace glslang_ext
