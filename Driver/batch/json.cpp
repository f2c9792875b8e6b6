#include "Driver/batch/json.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "glslang-ext/base/source.h"

namespace glslang_ext::batch {
namespace {

using Json = nlohmann::json;
using Kind = JsonValue::Kind;

constexpr size_t kMaxDepth = 32;

// Lets the reader see how far the parser has come, which its events do not say.
struct Cursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  char operator*() const { return text[offset]; }
  Cursor& operator++() {
    *furthest = ++offset;
    return *this;
  }
  bool operator==(const Cursor& other) const { return offset == other.offset; }

  const char* text;
  size_t offset;
  size_t* furthest;
};

class Reader final : public nlohmann::json_sax<Json> {
 public:
  Reader(std::string_view text, std::string_view file_name) : text_(text), file_name_(file_name) {}

  Result<JsonValue> Read() && {
    const bool is_read = Json::sax_parse(
        Cursor{text_.data(), 0, &read_}, Cursor{text_.data(), text_.size(), &read_}, this,
        Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
    if (!is_read) return failure_;
    return std::move(open_.front().items.front());
  }

  bool null() override { return Add(Kind::kNull); }
  bool boolean(bool value) override { return Add(Kind::kBoolean, value ? "true" : "false"); }
  bool number_integer(number_integer_t) override { return AddNumber(); }
  bool number_unsigned(number_unsigned_t) override { return AddNumber(); }
  bool number_float(number_float_t, const string_t&) override { return AddNumber(); }
  bool string(string_t& value) override { return Add(Kind::kString, std::move(value)); }
  bool binary(binary_t&) override { return false; }
  bool start_object(size_t) override { return Open(Kind::kObject); }
  bool end_object() override { return Close(); }
  bool start_array(size_t) override { return Open(Kind::kList); }
  bool end_array() override { return Close(); }

  bool key(string_t& name) override {
    next_.key = std::move(name);
    next_.key_place = TakeToken();
    return true;
  }

  bool parse_error(size_t, const std::string&, const Json::exception& error) override {
    const std::string reason(Explain(error.what()));
    failure_ = FailureAt(TakeToken(), "this is not JSON: " + reason);
    return false;
  }

 private:
  std::string_view Explain(std::string_view error) const {
    const size_t start = StartOfToken();
    if (start == text_.size() && token_end_ == 0) return "the file is empty";
    const bool is_closer = start < text_.size() && (text_[start] == '}' || text_[start] == ']');
    if (is_closer && text_.find(',', token_end_) < start) return "remove the comma before this";
    // Before the reason, the library gives a number for the error and its own idea of the place.
    const size_t dash = error.find(" - ");
    return error.substr(dash == std::string_view::npos ? error.find("] ") + 2 : dash + 3);
  }

  size_t StartOfToken() const {
    size_t at = token_end_;
    for (;;) {
      at = std::min(text_.find_first_not_of(" \t\r\n,:", at), text_.size());
      const std::string_view start = text_.substr(at, 2);
      if (start != "//" && start != "/*") return at;
      const size_t end = start == "//" ? text_.find_first_of("\r\n", at) : text_.find("*/", at + 2);
      if (end == std::string_view::npos) return at;
      at = start == "//" ? end : end + 2;
    }
  }

  // The place of the token that the parser has just read.
  std::string TakeToken() {
    for (const size_t start = StartOfToken(); counted_ < start; ++counted_) {
      if (!IsUtf8Continuation(text_[counted_])) ++column_;
      if (text_[counted_] != '\n') continue;
      ++line_;
      column_ = 1;
    }
    token_end_ = read_;
    return std::string(file_name_) + ':' + std::to_string(line_) + ':' + std::to_string(column_);
  }

  JsonValue TakeValue(Kind kind, std::string text) {
    JsonValue value = std::exchange(next_, {});
    value.kind = kind;
    value.place = TakeToken();
    value.text = std::move(text);
    return value;
  }

  bool Add(Kind kind, std::string text = "") {
    open_.back().items.push_back(TakeValue(kind, std::move(text)));
    return true;
  }

  bool AddNumber() {
    const size_t start = StartOfToken();
    const size_t end = std::min(text_.find_first_not_of("0123456789+-.eE", start), read_);
    Add(Kind::kNumber, std::string(text_.substr(start, end - start)));
    token_end_ = end;  // The parser has looked one character further.
    return true;
  }

  bool Open(Kind kind) {
    open_.push_back(TakeValue(kind, ""));
    if (open_.size() <= kMaxDepth) return true;
    failure_ = FailureAt(open_.back().place,
                         "the nesting here passes the limit of " + std::to_string(kMaxDepth));
    return false;
  }

  bool Close() {
    token_end_ = read_;
    open_[open_.size() - 2].items.push_back(std::move(open_.back()));
    open_.pop_back();
    return true;
  }

  const std::string_view text_;
  const std::string_view file_name_;
  size_t read_ = 0;
  size_t token_end_ = 0;
  size_t counted_ = 0;  // The offset that `line_` and `column_` are of.
  size_t line_ = 1;
  size_t column_ = 1;
  std::vector<JsonValue> open_ = std::vector<JsonValue>(1);  // The first holds the whole document.
  JsonValue next_;
  Failure failure_;
};

}  // namespace

Failure FailureAt(std::string_view place, std::string_view message) {
  return {std::string(place).append(": error: ").append(message)};
}

Result<JsonValue> ParseJson(std::string_view text, std::string_view file_name) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  // The parser would take a null character for the end of the text.
  if (text.find('\0') != std::string_view::npos) {
    return FailureAt(file_name, "this is not UTF-8 text; if it is UTF-16, save it as UTF-8");
  }
  return Reader(text, file_name).Read();
}

std::string QuoteJson(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  // An index has thousands of names, and nearly all are plain.
  if (std::all_of(text.begin(), text.end(), is_plain)) return '"' + std::string(text) + '"';
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

bool IsUtf8(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), [](char c) { return (c & 0x80) == 0; })) return true;
  return QuoteJson(text) == Json(text).dump(-1, ' ', false, Json::error_handler_t::ignore);
}

}  // namespace glslang_ext::batch
