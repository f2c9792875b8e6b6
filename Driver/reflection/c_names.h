#pragma once

#include <set>
#include <string>
#include <string_view>

// Makes names from a module safe to write in C and C++.

namespace glslang_ext {

// The letters and digits of `name`, with one underscore for each run of anything else between them.
std::string CWordsOf(std::string_view name);

// `text` without anything that could end a `//` comment or continue it on the next line.
std::string CCommentText(std::string_view text);

// Hands out identifiers that are valid, are not reserved, and differ from each other.
class CScope {
 public:
  // None will start with `avoided_prefix`, which keeps a struct's members clear of the file's
  // names.
  explicit CScope(std::string avoided_prefix = "") : avoided_prefix_(std::move(avoided_prefix)) {}

  std::string Declare(std::string_view name);

 private:
  std::string avoided_prefix_;
  std::set<std::string> taken_;
};

}  // namespace glslang_ext
