#pragma once

#include <string>
#include <vector>

// The words that mutation puts into a shader.
namespace glslang_ext::test {

using Spellings = std::vector<std::string>;

struct Vocabulary {
  static const Vocabulary& Get();

  // The words that could stand where `word` does; none if it is of no family.
  const Spellings* FamilyOf(const std::string& word) const;

  Spellings data_types;
  Spellings opaque_types;
  Spellings qualifiers;
  Spellings layouts;  // Whole items, such as `location=1`.
  Spellings literals;
  Spellings operators;
  Spellings assignments;
  Spellings jumps;
  Spellings builtin_variables;
  Spellings swizzles;
};

}  // namespace glslang_ext::test
