#include <algorithm>
#include <charconv>

#include "Driver/tools/tools.h"
#include "glslang-ext/api/compile.h"

namespace glslang_ext {
namespace {

// Empty at the end of the text.
std::string_view TakeWord(std::string_view& text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(kSpace));
  text.remove_prefix(word.size());
  return word;
}

}  // namespace

Result<std::vector<Limit>> ParseLimits(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::vector<Limit> limits;
  for (std::string_view name = TakeWord(text); !name.empty(); name = TakeWord(text)) {
    const std::string_view digits = TakeWord(text);
    Limit limit{std::string(name)};
    const auto [stop, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), limit.value);
    if (error != std::errc() || stop != digits.data() + digits.size()) {
      return Failure{"the limit `" + limit.name + "` must be followed by a number"};
    }
    limits.push_back(std::move(limit));
  }
  return limits;
}

Result<std::string> DefaultLimits() { return ToolsOfProgram().DefaultLimits(); }

}  // namespace glslang_ext
