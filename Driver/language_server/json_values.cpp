#include "Driver/language_server/json_values.h"

#include <charconv>

namespace glslang_ext::lsp {

JsonView JsonView::operator[](std::string_view key) const {
  if (!Is(Kind::kObject)) return {};
  for (const batch::JsonValue& item : value_->items) {
    if (item.key == key) return JsonView(item);
  }
  return {};
}

std::vector<JsonView> JsonView::items() const {
  if (value_ == nullptr) return {};
  return std::vector<JsonView>(value_->items.begin(), value_->items.end());
}

std::optional<int64_t> JsonView::integer() const {
  if (!Is(Kind::kNumber)) return std::nullopt;
  int64_t number = 0;
  const char* end = value_->text.data() + value_->text.size();
  const auto [stop, error] = std::from_chars(value_->text.data(), end, number);
  return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

JsonText JsonText::Verbatim(std::string text) {
  JsonText json;
  json.text_ = std::move(text);
  return json;
}

JsonText JsonText::Object(std::initializer_list<Field> fields) {
  JsonText object = Verbatim("{}");
  for (const auto& [key, value] : fields) object.Set(key, value);
  return object;
}

JsonText JsonText::List(std::initializer_list<JsonText> items) {
  JsonText list = Verbatim("[]");
  for (const JsonText& item : items) list.Add(item);
  return list;
}

JsonText& JsonText::Set(std::string_view key, const JsonText& value) {
  Append(batch::QuoteJson(key) + ':', value);
  return *this;
}

JsonText& JsonText::Add(const JsonText& item) {
  Append("", item);
  return *this;
}

void JsonText::Append(std::string_view prefix, const JsonText& value) {
  const char closer = text_.back();
  text_.pop_back();
  if (text_.size() > 1) text_ += ',';
  text_.append(prefix).append(value.text_) += closer;
}

}  // namespace glslang_ext::lsp
