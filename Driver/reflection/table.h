#pragma once

#include <string>
#include <vector>

namespace glslang_ext {

// Rows of text in aligned columns. A column that is empty below its heading is left out.
class Table {
 public:
  explicit Table(std::vector<std::string> headings) { rows_.push_back(std::move(headings)); }

  // The cells may hold any bytes, and may be fewer than the headings.
  void Add(std::vector<std::string> cells);

  // After a blank line and the title; nothing at all if no row was added.
  std::string Write(const std::string& title) const;

 private:
  std::vector<std::vector<std::string>> rows_;
};

// Those of `items` that are not empty, with ", " between them.
std::string JoinWithCommas(const std::vector<std::string>& items);

}  // namespace glslang_ext
