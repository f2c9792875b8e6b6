#include "StandAlone/options.h"

#include <algorithm>

namespace glslang_ext {
namespace {

using Text = std::string_view;

class OptionReader {
 public:
  OptionReader(std::span<const Option> options, std::span<const char* const> words,
               const OptionHandler& handle)
      : options_(options), words_(words), handle_(handle) {}

  Result<std::vector<std::string>> Read() {
    std::vector<std::string> others;
    while (!words_.empty()) {
      const Text word = TakeWord();
      if (word == "--") break;
      if (word.size() < 2 || word[0] != '-') {
        others.emplace_back(word);
      } else if (auto failure = word[1] == '-' ? ReadName(word) : ReadLetters(word)) {
        return *failure;
      }
    }
    others.insert(others.end(), words_.begin(), words_.end());
    return others;
  }

 private:
  static Failure Unknown(Text word) { return {"unknown flag `" + std::string(word) + '`'}; }

  Text TakeWord() {
    const Text word = words_.front();
    words_ = words_.subspan(1);
    return word;
  }

  // The option of that name, or else the only one whose name starts so.
  const Option* Find(Text name) const {
    const Option* found = nullptr;
    size_t count = 0;
    for (const Option& option : options_) {
      if (option.name == name) return &option;
      if (!Text(option.name).starts_with(name)) continue;
      found = &option;
      ++count;
    }
    return count == 1 ? found : nullptr;
  }

  std::optional<Failure> Handle(const Option& option, Text word, std::optional<Text> value) {
    if (option.takes_value && !value) {
      if (words_.empty()) return Failure{'`' + std::string(word) + "` needs a value"};
      value = TakeWord();
    }
    return handle_(&option - options_.data(), value.value_or(""));
  }

  std::optional<Failure> ReadName(Text word) {
    const size_t equals = word.find('=');
    const Option* option = Find(word.substr(0, equals).substr(2));
    if (!option) return Unknown(word);
    if (equals == Text::npos) return Handle(*option, word, std::nullopt);
    return option->takes_value ? Handle(*option, word, word.substr(equals + 1)) : Unknown(word);
  }

  std::optional<Failure> ReadLetters(Text word) {
    for (size_t at = 1; at < word.size(); ++at) {
      const auto option = std::find_if(options_.begin(), options_.end(),
                                       [&](const Option& it) { return it.letter == word[at]; });
      if (option == options_.end()) return Unknown(std::string{'-', word[at]});
      const Text rest = word.substr(at + 1);
      if (option->takes_value && !rest.empty()) return Handle(*option, word, rest);
      if (auto failure = Handle(*option, word, std::nullopt)) return failure;
    }
    return std::nullopt;
  }

  const std::span<const Option> options_;
  std::span<const char* const> words_;
  const OptionHandler& handle_;
};

}  // namespace

Result<std::vector<std::string>> ReadOptions(std::span<const Option> options,
                                             std::span<const char* const> words,
                                             const OptionHandler& handle) {
  return OptionReader(options, words, handle).Read();
}

}  // namespace glslang_ext
