#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "glslang-ext/api/diagnostic.h"
#include "glslang-ext/base/compiler.h"
#include "glslang-ext/base/name.h"
#include "glslang-ext/base/span.h"

namespace glslang_ext {

// What becomes a Diagnostic, or a note of one, once its span is looked up in the sources.
struct DiagnosticEntry {
  Severity severity;
  std::string_view name;  // Stable, such as "undeclared-identifier". A note has none.
  Span span;
  std::string message;
};

// A message with exactly `kArguments` places written `{}`. A literal brace is doubled.
template <size_t kArguments>
struct Message {
  consteval Message(const char* format) : text(format) {  // NOLINT(google-explicit-constructor)
    size_t places = 0;
    for (size_t at = text.find("{}"); at != std::string_view::npos; at = text.find("{}", at + 2)) {
      ++places;
    }
    if (places != kArguments) throw "the message and its arguments do not match";
  }
  std::string_view text;
};

inline std::string_view ToString(std::string_view text) { return text; }
inline std::string_view ToString(Name name) { return name.text(); }
template <std::integral T>
std::string ToString(T number) {
  return std::to_string(number);
}

// What went wrong in one compilation, in order. A note belongs to the error or warning before it.
// An argument is anything for which `ToString` is declared.
class Diagnostics {
 public:
  template <typename... Args>
  GLSLANG_EXT_COLD void Error(Span span, std::string_view name, Message<sizeof...(Args)> message,
                              const Args&... args) {
    Add(Severity::kError, name, span, message.text, {ToString(args)...});
  }

  template <typename... Args>
  GLSLANG_EXT_COLD void Warning(Span span, std::string_view name, Message<sizeof...(Args)> message,
                                const Args&... args) {
    Add(Severity::kWarning, name, span, message.text, {ToString(args)...});
  }

  template <typename... Args>
  GLSLANG_EXT_COLD void Note(Span span, Message<sizeof...(Args)> message, const Args&... args) {
    Add(Severity::kNote, {}, span, message.text, {ToString(args)...});
  }

  // The shader may be right, but needs `feature`, which this front end does not implement.
  void Unsupported(Span span, std::string_view feature);

  bool has_errors() const { return error_count_ > 0; }
  size_t error_count() const { return error_count_; }
  // Later errors are dropped, so a phase may as well stop.
  bool is_full() const { return error_count_ >= max_errors_; }
  void set_max_errors(size_t count) { max_errors_ = count; }
  // The first feature given to Unsupported, or empty.
  const std::string& unsupported_feature() const { return unsupported_feature_; }
  const std::vector<DiagnosticEntry>& all() const { return all_; }

 private:
  static constexpr size_t kMaxWarnings = 1000;

  void Add(Severity severity, std::string_view name, Span span, std::string_view format,
           std::initializer_list<std::string_view> args);

  std::vector<DiagnosticEntry> all_;
  size_t max_errors_ = 50;
  size_t error_count_ = 0;
  size_t warning_count_ = 0;
  bool dropped_last_ = false;
  std::string unsupported_feature_;
};

}  // namespace glslang_ext
