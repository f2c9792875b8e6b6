#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "glslang-ext/base/diagnostics.h"
#include "glslang-ext/base/source.h"

namespace glslang_ext {

std::string_view ToString(Severity severity);

// Sets its file, range and excerpt.
void SetPlace(Diagnostic& diagnostic, const Location& location, size_t byte_count);

// One that has no place is given to `main_file` as a whole.
std::vector<Diagnostic> PlaceAll(std::span<const DiagnosticEntry> entries,
                                 const SourceManager& sources, std::string_view main_file);

// Each diagnostic as `FILE:LINE:COLUMN: error: MESSAGE [name]`, then its source line and a caret.
std::string Render(std::span<const Diagnostic> diagnostics, bool has_color);
std::string Render(const Diagnostics& diagnostics, const SourceManager& sources,
                   std::string_view main_file);

}  // namespace glslang_ext
