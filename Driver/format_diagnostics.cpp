#include <nlohmann/json.hpp>

#include "glslang-ext/api/diagnostic.h"
#include "glslang-ext/base/render.h"

namespace glslang_ext {
namespace {

using Json = nlohmann::ordered_json;

Json ToJson(std::span<const Diagnostic> diagnostics) {
  Json all = Json::array();
  for (const Diagnostic& diagnostic : diagnostics) {
    Json object;
    object["severity"] = ToString(diagnostic.severity);
    object["message"] = diagnostic.message;
    object["file"] = diagnostic.file;
    if (const std::optional<SourceRange>& range = diagnostic.range) {
      object["line"] = range->line;
      object["column"] = range->column;
      object["end_column"] = range->end_column;
    }
    if (diagnostic.severity != Severity::kNote) {
      object["name"] = diagnostic.name;
      object["notes"] = ToJson(diagnostic.notes);
    }
    all.push_back(std::move(object));
  }
  return all;
}

}  // namespace

std::string FormatDiagnostics(std::span<const Diagnostic> diagnostics, DiagnosticsFormat format) {
  if (format != DiagnosticsFormat::kJson) {
    return Render(diagnostics, format == DiagnosticsFormat::kColoredText);
  }
  // File names and quoted source need not be UTF-8.
  return ToJson(diagnostics).dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace glslang_ext
