#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "glslang-ext/api/result.h"

// All the JSON that a batch needs, so that only one file waits for nlohmann_json to compile.
namespace glslang_ext::batch {

// A value that knows its place, and keeps the order, the repeated keys and the spelling of numbers.
struct JsonValue {
  enum class Kind : uint8_t { kNull, kBoolean, kNumber, kString, kList, kObject };

  Kind kind = Kind::kNull;
  std::string place;  // "FILE:LINE:COLUMN"
  std::string text;   // Of a string, number or boolean.
  std::vector<JsonValue> items;
  // Of an object's item.
  std::string key;
  std::string key_place;
};

// "PLACE: error: MESSAGE"
Failure FailureAt(std::string_view place, std::string_view message);

// Takes comments and a byte order mark. A failure starts with its place in `file_name`.
Result<JsonValue> ParseJson(std::string_view text, std::string_view file_name);

// What is not UTF-8 is replaced.
std::string QuoteJson(std::string_view text);

bool IsUtf8(std::string_view text);

}  // namespace glslang_ext::batch
