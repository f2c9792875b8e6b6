#pragma once

#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>

#include "Driver/batch/digest.h"

// A line of the state: a word for its kind, and then fields that each follow a tab.
namespace glslang_ext::batch {

// Escapes tabs, line feeds and backslashes.
void AddField(std::string_view field, std::string& line);
// A digest of nothing is an empty field.
void AddField(const Digest& digest, std::string& line);
void AddField(uint64_t number, std::string& line);

class FieldReader {
 public:
  explicit FieldReader(std::string_view line) : rest_(line) {}

  bool has_more() const { return !rest_.empty(); }
  // False once a digest was damaged.
  bool is_sound() const { return is_sound_; }

  // As it is in the file.
  std::string_view Take();
  std::string TakeText();
  Digest TakeDigest();

  // False if the field is empty.
  template <typename Number>
  bool TakeNumber(Number& number) {
    const std::string_view field = Take();
    return std::from_chars(field.data(), field.data() + field.size(), number).ec == std::errc();
  }

  // A number, an enumerator or a boolean.
  template <typename T>
  T TakeAs() {
    uint64_t number = 0;
    TakeNumber(number);
    return static_cast<T>(number);
  }

 private:
  std::string_view rest_;
  bool is_sound_ = true;
};

}  // namespace glslang_ext::batch
