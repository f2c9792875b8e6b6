#include "Driver/diagnostics_json.h"

#include <nlohmann/json.hpp>

namespace glslang_ext {

std::string DiagnosticsAsJson(std::span<const PlacedDiagnostic> diagnostics) {
  using Json = nlohmann::ordered_json;
  Json all = Json::array();
  for (const PlacedDiagnostic& diagnostic : diagnostics) {
    Json object;
    object["severity"] = ToString(diagnostic.severity);
    object["message"] = diagnostic.message;
    object["file"] = diagnostic.file;
    if (diagnostic.column != 0) {
      object["line"] = diagnostic.line;
      object["column"] = diagnostic.column;
      object["end_column"] = diagnostic.end_column;
    }
    if (diagnostic.severity == Severity::kNote && !all.empty()) {
      all.back()["notes"].push_back(std::move(object));
      continue;
    }
    object["name"] = diagnostic.name;
    object["notes"] = Json::array();
    all.push_back(std::move(object));
  }
  // File names and quoted source need not be UTF-8.
  return all.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace glslang_ext
