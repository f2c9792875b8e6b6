#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "Driver/batch/json.h"

namespace glslang_ext::lsp {

// Looks into a value that was read. Whatever is absent or of another kind reads as empty.
class JsonView {
 public:
  using Kind = batch::JsonValue::Kind;

  JsonView() = default;
  explicit JsonView(const batch::JsonValue& value) : value_(&value) {}

  JsonView operator[](std::string_view key) const;
  std::vector<JsonView> items() const;  // Of a list or an object.

  bool exists() const { return value_ != nullptr; }
  bool Is(Kind kind) const { return value_ != nullptr && value_->kind == kind; }
  bool is_true() const { return Is(Kind::kBoolean) && value_->text == "true"; }
  // Of a string, or as a number or a boolean is written.
  std::string_view text() const { return value_ != nullptr ? value_->text : std::string_view(); }
  std::string_view key() const { return value_ != nullptr ? value_->key : std::string_view(); }
  std::optional<int64_t> integer() const;

 private:
  const batch::JsonValue* value_ = nullptr;
};

// A value to be sent, as its text. The default is null.
class JsonText {
 public:
  using Field = std::pair<std::string_view, JsonText>;

  JsonText() = default;
  // NOLINTBEGIN(google-explicit-constructor)
  JsonText(std::string_view string) : text_(batch::QuoteJson(string)) {}
  JsonText(const std::string& string) : JsonText(std::string_view(string)) {}
  JsonText(const char* string) : JsonText(std::string_view(string)) {}
  JsonText(bool truth) : text_(truth ? "true" : "false") {}
  template <std::integral Number>
  JsonText(Number number) : text_(std::to_string(number)) {}
  // NOLINTEND(google-explicit-constructor)

  static JsonText Object(std::initializer_list<Field> fields = {});
  static JsonText List(std::initializer_list<JsonText> items = {});
  static JsonText Verbatim(std::string text);

  JsonText& Set(std::string_view key, const JsonText& value);  // Adds to an object.
  JsonText& Add(const JsonText& item);                         // Adds to a list.

  const std::string& text() const { return text_; }

 private:
  void Append(std::string_view prefix, const JsonText& value);

  std::string text_ = "null";
};

}  // namespace glslang_ext::lsp
