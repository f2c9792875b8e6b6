#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace glslang_ext {

enum class Severity : uint8_t { kNote, kWarning, kError };

// A stretch of one line, as `#line` numbers it. Columns count UTF-8 characters from 1. In a SPIR-V
// module, `line` counts instructions from 1, and both columns are 0.
struct SourceRange {
  friend auto operator<=>(const SourceRange&, const SourceRange&) = default;

  int64_t line = 0;
  uint32_t column = 0;
  uint32_t end_column = 0;  // Just after its last character.
};

// The source line of a range, or enough of a long one, and the bytes of it that are meant.
struct SourceExcerpt {
  std::string text;
  size_t offset = 0;
  size_t length = 0;
};

struct Diagnostic {
  Severity severity = Severity::kError;
  std::string name;  // Stable, such as "undeclared-identifier". A note has none.
  std::string message;
  std::string file;                  // Empty for a module, or for a fault of the call itself.
  std::optional<SourceRange> range;  // Absent if it is about the file as a whole.
  std::optional<SourceExcerpt> excerpt;
  std::vector<Diagnostic> notes;  // They have no notes of their own.
};

enum class DiagnosticsFormat : uint8_t { kText, kColoredText, kJson };

// As the programs print them.
std::string FormatDiagnostics(std::span<const Diagnostic> diagnostics, DiagnosticsFormat format);

}  // namespace glslang_ext
