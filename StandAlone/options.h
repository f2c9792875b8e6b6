#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "glslang-ext/api/result.h"

namespace glslang_ext {

struct Option {
  const char* name;
  char letter;  // 0 if it has none.
  bool takes_value;
};

// Gets an option's position in the list, and its value. A Failure ends the reading.
using OptionHandler = std::function<std::optional<Failure>(size_t option, std::string_view value)>;

// Reads `words` by GNU's conventions: `--name=value` or `--name value`, any start of a name that is
// not another's, `-abvalue`, and `--` after the last option. Returns the other words.
Result<std::vector<std::string>> ReadOptions(std::span<const Option> options,
                                             std::span<const char* const> words,
                                             const OptionHandler& handle);

}  // namespace glslang_ext
