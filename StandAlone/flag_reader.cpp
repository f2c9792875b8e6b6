#include "StandAlone/flag_reader.h"

#include <algorithm>
#include <utility>

#include "StandAlone/subcommand.h"
#include "glslang-ext/base/text.h"

namespace glslang_ext {
namespace {

bool IsLong(std::string_view word) { return word.starts_with("--"); }

bool TakesRestOfWord(FlagValue value, std::string_view name) {
  return value == FlagValue::kAttachedOrNext || (value == FlagValue::kAttached && !IsLong(name));
}

}  // namespace

std::string_view FlagReader::TakeFlag() { return flag_ = TakeValue("a flag"); }

std::string_view FlagReader::TakeValue(std::string_view what) {
  if (!words_.empty()) return std::exchange(words_, words_.subspan(1)).front();
  Fail({flag_, " needs a value: ", what});
  return {};
}

uint32_t FlagReader::TakeNumber(std::string_view what) {
  if (const std::optional<uint32_t> number = TakeNumberIfAny()) return *number;
  Refuse(TakeValue(what), "a number as its " + std::string(what));
  return 0;
}

std::optional<Stage> FlagReader::TakeStageIfAny(std::optional<Stage> (*parse)(std::string_view)) {
  const std::optional<Stage> stage = words_.empty() ? std::nullopt : parse(words_[0]);
  if (stage) words_ = words_.subspan(1);
  return stage;
}

std::optional<uint32_t> FlagReader::TakeNumberIfAny() {
  return HasNumberAt(1) ? ParseNumber(TakeValue("a number")) : std::nullopt;
}

bool FlagReader::HasNumberAt(size_t count) const {
  return words_.size() >= count && ParseNumber(words_[count - 1]).value_or(UINT32_MAX) <= INT32_MAX;
}

void FlagReader::Fail(std::initializer_list<std::string_view> parts) {
  if (!error_.empty()) return;
  for (const std::string_view part : parts) error_ += part;
}

void FlagReader::Refuse(std::string_view given, std::string_view expected) {
  Fail({flag_.substr(0, flag_.find('=')), " takes ", expected, ", not `", given, "`"});
}

std::optional<std::string_view> FlagSyntax::Match(std::string_view word) const {
  if (!word.starts_with('-')) return std::nullopt;
  for (std::string_view rest = names; !rest.empty();) {
    const std::string_view name = TakeFirstWord(rest);
    if (TakesRestOfWord(value, name) && word.starts_with(name)) return word.substr(name.size());
    if (word.size() != name.size()) continue;
    if (word == name || (IsLong(name) && EqualIgnoringCase(word, name))) return "";
  }
  return std::nullopt;
}

std::string_view FlagSyntax::TakeValue(std::string_view word, FlagReader& reader) const {
  const std::string_view rest = *Match(word);
  if (value == FlagValue::kNone || !rest.empty()) return rest;
  if (value == FlagValue::kAttached && !IsLong(word)) {
    reader.Fail({word, " needs its ", value_name, " right after it, with no space"});
    return {};
  }
  return reader.TakeValue(value_name);
}

std::string FlagSyntax::Help() const {
  std::string text;
  std::string_view name;
  for (std::string_view rest = names; !rest.empty();) {
    name = TakeFirstWord(rest);
    text.append(text.empty() ? "  " : ", ").append(name);
    if (TakesRestOfWord(value, name)) text += value_name;
  }
  if (!TakesRestOfWord(value, name) && !value_name.empty()) text.append(" ").append(value_name);
  return text.append("\n        ").append(help) += '\n';
}

std::string_view TakeFirstWord(std::string_view& words) {
  const std::string_view word = words.substr(0, words.find(' '));
  words.remove_prefix(std::min(word.size() + 1, words.size()));
  return word;
}

std::optional<int> MinorVersion(std::string_view name, std::string_view prefix, int highest) {
  if (!name.starts_with(prefix) || name.size() != prefix.size() + 1) return std::nullopt;
  const int minor = name.back() - '0';
  return minor >= 0 && minor <= highest ? std::optional(minor) : std::nullopt;
}

}  // namespace glslang_ext
