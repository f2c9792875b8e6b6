#include "Driver/platform/options.h"

#include <getopt.h>

#include <algorithm>

namespace glslang_ext::platform {
namespace {

// What getopt_long returns for an option that has no letter starts here.
constexpr int kFirstCode = 256;

}  // namespace

Result<std::vector<std::string>> ReadOptions(std::span<const Option> options, std::span<char*> args,
                                             const OptionHandler& handle) {
  std::string letters = ":";
  std::vector<option> table;
  for (const Option& it : options) {
    table.push_back({it.name, it.takes_value ? required_argument : no_argument, nullptr,
                     it.letter ? it.letter : kFirstCode + static_cast<int>(table.size())});
    if (it.letter) letters += std::string(1, it.letter) + (it.takes_value ? ":" : "");
  }
  table.push_back({});

  char program[] = "glslang-ext";
  std::vector<char*> words{program};
  words.insert(words.end(), args.begin(), args.end());
  const int count = static_cast<int>(words.size());
  for (int code = 0;
       (code = getopt_long(count, words.data(), letters.c_str(), table.data(), nullptr)) != -1;) {
    if (code == ':') return Failure{std::string("`") + words[optind - 1] + "` needs a value"};
    if (code == '?') {
      const bool is_letter = optopt > 0 && optopt < kFirstCode;
      const std::string word =
          is_letter ? std::string{'-', static_cast<char>(optopt)} : words[optind - 1];
      return Failure{"unknown flag `" + word + "`"};
    }
    const auto has_code = [&](const option& it) { return it.val == code; };
    const size_t index = std::find_if(table.begin(), table.end(), has_code) - table.begin();
    if (auto failure = handle(index, options[index].takes_value ? optarg : "")) return *failure;
  }
  return std::vector<std::string>(words.begin() + optind, words.end());
}

}  // namespace glslang_ext::platform
