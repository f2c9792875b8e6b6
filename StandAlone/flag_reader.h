#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "glslang-ext/api/compile.h"

// What the command lines of glslangValidator and of glslc share. Neither fits getopt: flags such as
// `-gVS` are whole words, and some take a varying number of values.

namespace glslang_ext {

// Hands out the words of a command line, and keeps the first thing that is wrong with them.
class FlagReader {
 public:
  explicit FlagReader(std::span<const char* const> words) : words_(words) {}

  bool has_more() const { return !words_.empty() && error_.empty(); }
  // The next flag or input, which later messages are about.
  std::string_view TakeFlag();
  std::string_view TakeValue(std::string_view what);
  uint32_t TakeNumber(std::string_view what);
  // These two take a word only if it is of their kind.
  std::optional<Stage> TakeStageIfAny(std::optional<Stage> (*parse)(std::string_view));
  std::optional<uint32_t> TakeNumberIfAny();
  // Whether there are `count` more words, of which the last is a number.
  bool HasNumberAt(size_t count) const;
  bool NextIsFlag() const { return !words_.empty() && words_[0][0] == '-'; }

  void Fail(std::initializer_list<std::string_view> parts);
  // "FLAG takes `expected`, not `given`".
  void Refuse(std::string_view given, std::string_view expected);
  const std::string& error() const { return error_; }

 private:
  std::span<const char* const> words_;
  std::string_view flag_;
  std::string error_;
};

enum class FlagValue : uint8_t {
  kNone,            // Or the flag takes its values from the reader itself.
  kNext,            // The next word.
  kAttached,        // The rest of a short flag's word, but the word after a long one.
  kAttachedOrNext,  // The rest of the word, or the next one if there is no rest.
};

struct FlagSyntax {
  // Long names may be in any case. If `word` is this flag, the rest of it.
  std::optional<std::string_view> Match(std::string_view word) const;
  std::string_view TakeValue(std::string_view word, FlagReader& reader) const;
  std::string_view first_name() const { return names.substr(0, names.find(' ')); }
  // Its lines in the help.
  std::string Help() const;

  std::string_view names;  // With spaces between.
  FlagValue value;
  std::string_view value_name;
  std::string_view help;
};

template <typename State>
struct CompilerFlag {
  FlagSyntax syntax;
  void (*apply)(State&, std::string_view value);
};

// Applies the first of `flags` that `word` is. False if it is none of them.
template <typename State, size_t kCount>
bool ApplyFlag(const CompilerFlag<State> (&flags)[kCount], std::string_view word, State& state) {
  for (const CompilerFlag<State>& flag : flags) {
    if (!flag.syntax.Match(word)) continue;
    flag.apply(state, flag.syntax.TakeValue(word, state.reader));
    return true;
  }
  return false;
}

template <typename Flags>
std::string HelpFor(const Flags& flags) {
  std::string text;
  for (const auto& flag : flags) text += flag.syntax.Help();
  return text;
}

// Takes the first of some words with spaces between.
std::string_view TakeFirstWord(std::string_view& words);

// The last digit of a name such as "vulkan1.3".
std::optional<int> MinorVersion(std::string_view name, std::string_view prefix, int highest);

}  // namespace glslang_ext
