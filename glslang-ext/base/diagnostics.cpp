#include "glslang-ext/base/diagnostics.h"

#include <fmt/args.h>

namespace glslang_ext {

void Diagnostics::Unsupported(Span span, std::string_view feature) {
  if (unsupported_feature_.empty()) unsupported_feature_ = feature;
  Error(span, "unsupported", "the native front end does not implement {}", feature);
}

void Diagnostics::Add(Severity severity, std::string_view name, Span span, std::string_view format,
                      std::initializer_list<std::string_view> args) {
  if (severity != Severity::kNote) dropped_last_ = is_full();
  if (severity == Severity::kWarning && ++warning_count_ > kMaxWarnings) {
    if (warning_count_ == kMaxWarnings + 1 && !dropped_last_) {
      all_.push_back({severity, "too-many-warnings", span,
                      fmt::format("warnings past the limit of {} are not shown", kMaxWarnings)});
    }
    dropped_last_ = true;
  }
  if (dropped_last_) return;
  fmt::dynamic_format_arg_store<fmt::format_context> store;
  for (const std::string_view arg : args) store.push_back(arg);
  all_.push_back({severity, name, span, fmt::vformat(format, store)});
  if (severity == Severity::kError) ++error_count_;
}

}  // namespace glslang_ext
