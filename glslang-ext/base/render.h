#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "glslang-ext/base/diagnostics.h"
#include "glslang-ext/base/source.h"

namespace glslang_ext {

std::string_view ToString(Severity severity);

// A diagnostic that no longer needs its sources.
struct PlacedDiagnostic {
  void SetPlace(const Location& location, size_t byte_count);

  Severity severity;
  std::string_view name;
  std::string message;
  std::string file;
  int64_t line = 0;
  uint32_t column = 0;      // 0 if it is about the file as a whole.
  uint32_t end_column = 0;  // Just after its last character on that line.
  // The source line, or enough of a long one, and the bytes of it that are meant.
  std::optional<std::string> line_text;
  size_t offset_in_line = 0;
  size_t length = 0;
};

// One that has no place is given to `main_file` as a whole.
std::vector<PlacedDiagnostic> PlaceAll(std::span<const Diagnostic> diagnostics,
                                       const SourceManager& sources, std::string_view main_file);

// Each diagnostic as `FILE:LINE:COLUMN: error: MESSAGE [name]`, then its source line and a caret.
std::string Render(std::span<const PlacedDiagnostic> diagnostics, bool has_color);
std::string Render(const Diagnostics& diagnostics, const SourceManager& sources,
                   std::string_view main_file);

}  // namespace glslang_ext
