#include "Driver/batch/fields.h"

#include <algorithm>

namespace glslang_ext::batch {
namespace {

using Text = std::string_view;

constexpr Text kSpecial = "\\\t\n";
constexpr Text kEscapes = "\\tn";

}  // namespace

void AddField(Text field, std::string& line) {
  line += '\t';
  const auto is_special = [](char c) { return c == '\\' || c == '\t' || c == '\n'; };
  if (std::none_of(field.begin(), field.end(), is_special)) {
    line += field;
    return;
  }
  for (const char c : field) {
    if (is_special(c)) line += '\\';
    line += is_special(c) ? kEscapes[kSpecial.find(c)] : c;
  }
}

void AddField(const Digest& digest, std::string& line) {
  line += '\t';
  if (digest) line += digest.Hex();
}

void AddField(uint64_t number, std::string& line) { AddField(std::to_string(number), line); }

Text FieldReader::Take() {
  const Text field = rest_.substr(0, rest_.find('\t'));
  rest_.remove_prefix(std::min(field.size() + 1, rest_.size()));
  return field;
}

std::string FieldReader::TakeText() {
  Text field = Take();
  std::string text;
  for (size_t at = 0; (at = field.find('\\')) != Text::npos && at + 1 < field.size();) {
    const size_t which = kEscapes.find(field[at + 1]);
    text.append(field.substr(0, at)) += which == Text::npos ? '\\' : kSpecial[which];
    field.remove_prefix(at + (which == Text::npos ? 1 : 2));
  }
  text += field;
  return text;
}

Digest FieldReader::TakeDigest() {
  const Text field = Take();
  const std::optional<Digest> digest = field.empty() ? Digest{} : Digest::FromHex(field);
  is_sound_ &= digest.has_value();
  return digest.value_or(Digest{});
}

}  // namespace glslang_ext::batch
