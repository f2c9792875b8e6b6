#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace glslang_ext {

// FNV-1a, which takes a byte at a time, so that the lexer can hash a word as it looks for its end.
class TextHash {
 public:
  constexpr void Add(char c) { value_ = (value_ ^ static_cast<uint8_t>(c)) * 16777619; }
  // Tables use the low bits, which alone would not depend on the high ones.
  constexpr uint32_t value() const { return value_ ^ value_ >> 16; }

  static constexpr uint32_t Of(std::string_view text) {
    TextHash hash;
    for (const char c : text) hash.Add(c);
    return hash.value();
  }

 private:
  uint32_t value_ = 2166136261;
};

// These two know ASCII letters only, whatever the locale.
constexpr char UpperCase(char c) {
  return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}
constexpr bool EqualIgnoringCase(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return UpperCase(x) == UpperCase(y); });
}

}  // namespace glslang_ext
