#pragma once

#include <string>
#include <vector>

// The words that mutation puts into a shader.
namespace glslang_ext::test {

using Words = std::vector<std::string>;

struct Vocabulary {
  static const Vocabulary& Get();

  // The words that could stand where `word` does; none if it is of no family.
  const Words* FamilyOf(const std::string& word) const;

  Words data_types;
  Words opaque_types;
  Words qualifiers;
  Words layouts;  // Whole items, such as `location=1`.
  Words literals;
  Words operators;
  Words assignments;
  Words jumps;
  Words builtin_variables;
  Words swizzles;
};

}  // namespace glslang_ext::test
