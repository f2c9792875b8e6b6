#include "glslang-ext/base/render.h"

#include <algorithm>

namespace glslang_ext {
namespace {

constexpr std::string_view kIndent = "  ";
constexpr std::string_view kEllipsis = "...";
// Generated shaders have lines of megabytes; a longer line is cut around the caret.
constexpr size_t kMaxLineBytes = 160;

constexpr std::string_view kBold = "\x1B[1m";
constexpr std::string_view kGreen = "\x1B[1;32m";
constexpr std::string_view kPlain = "\x1B[0m";
// In the order of Severity.
constexpr std::string_view kSeverityColors[] = {"\x1B[1;36m", "\x1B[1;35m", "\x1B[1;31m"};

std::string Paint(std::string_view text, std::string_view color, bool has_color) {
  return has_color ? std::string(color).append(text).append(kPlain) : std::string(text);
}

// Control characters from a source would otherwise act on the terminal.
void AppendPrintable(std::string_view text, std::string& out) {
  for (const char c : text) {
    const bool is_control = (static_cast<unsigned char>(c) < ' ' && c != '\t') || c == '\x7F';
    out += is_control ? '?' : c;
  }
}

// The part of the line to show, which holds the caret and splits no character.
std::pair<size_t, size_t> VisibleRange(std::string_view line, size_t caret) {
  if (line.size() <= kMaxLineBytes) return {0, line.size()};
  size_t first = caret - std::min(caret, kMaxLineBytes / 2);
  size_t last = std::min(line.size(), first + kMaxLineBytes);
  while (first < caret && IsUtf8Continuation(line[first])) ++first;
  while (last > caret && last < line.size() && IsUtf8Continuation(line[last])) --last;
  return {first, last};
}

void AppendExcerpt(const SourceExcerpt& excerpt, bool has_color, std::string& out) {
  const std::string_view line = excerpt.text;
  const size_t caret = std::min(excerpt.offset, line.size());
  const auto [first, last] = VisibleRange(line, caret);

  out += kIndent;
  if (first > 0) out += kEllipsis;
  AppendPrintable(line.substr(first, last - first), out);
  if (last < line.size()) out += kEllipsis;
  out += '\n';

  out += kIndent;
  if (first > 0) out.append(kEllipsis.size(), ' ');
  for (const char c : line.substr(first, caret - first)) {
    // Repeating a tab lines the caret up at any tab width.
    if (!IsUtf8Continuation(c)) out += c == '\t' ? '\t' : ' ';
  }
  std::string marks = "^";
  for (size_t at = caret + 1; at < std::min(last, caret + excerpt.length); ++at) {
    if (!IsUtf8Continuation(line[at])) marks += '~';
  }
  out += Paint(marks, kGreen, has_color) + '\n';
}

void AppendHeading(const Diagnostic& diagnostic, bool has_color, std::string& out) {
  std::string place;
  AppendPrintable(diagnostic.file, place);
  if (const std::optional<SourceRange>& range = diagnostic.range) {
    const bool is_in_module = range->column == 0;
    place += (is_in_module && place.empty() ? "line " : ":") + ToString(range->line);
    if (!is_in_module) place += ':' + ToString(range->column);
  }
  if (!place.empty()) out += Paint(place + ':', kBold, has_color) + ' ';
  out += Paint(std::string(ToString(diagnostic.severity)) + ':',
               kSeverityColors[static_cast<int>(diagnostic.severity)], has_color);
  out += ' ';
  AppendPrintable(diagnostic.message, out);
  if (!diagnostic.name.empty()) out.append(" [").append(diagnostic.name).append("]");
  out += '\n';
}

}  // namespace

std::string_view ToString(Severity severity) {
  switch (severity) {
    case Severity::kNote: return "note";
    case Severity::kWarning: return "warning";
    case Severity::kError: break;
  }
  return "error";
}

void SetPlace(Diagnostic& diagnostic, const Location& location, size_t byte_count) {
  diagnostic.file = location.file;
  SourceRange range{location.line, location.column, location.column};
  for (const char c : location.line_text.substr(location.offset_in_line, byte_count)) {
    if (!IsUtf8Continuation(c)) ++range.end_column;
  }
  diagnostic.range = range;
  // One byte more than can be shown at either end tells that the line goes on.
  const size_t first =
      location.offset_in_line - std::min(location.offset_in_line, kMaxLineBytes + 1);
  const std::string_view text = location.line_text.substr(first, 2 * (kMaxLineBytes + 1));
  const size_t offset = location.offset_in_line - first;
  diagnostic.excerpt = {std::string(text), offset, std::min(byte_count, text.size() - offset)};
}

std::vector<Diagnostic> PlaceAll(std::span<const DiagnosticEntry> entries,
                                 const SourceManager& sources, std::string_view main_file) {
  std::vector<Diagnostic> all;
  for (const auto& [severity, name, span, message] : entries) {
    Diagnostic diagnostic{severity, std::string(name), message, std::string(main_file)};
    if (const SourceFile* file = sources.FileAt(span.begin)) {
      SetPlace(diagnostic, file->Locate(span.begin), std::max(span.begin, span.end) - span.begin);
    }
    const bool is_note = severity == Severity::kNote && !all.empty();
    (is_note ? all.back().notes : all).push_back(std::move(diagnostic));
  }
  return all;
}

std::string Render(std::span<const Diagnostic> diagnostics, bool has_color) {
  std::string out;
  for (const Diagnostic& diagnostic : diagnostics) {
    AppendHeading(diagnostic, has_color, out);
    if (diagnostic.excerpt) AppendExcerpt(*diagnostic.excerpt, has_color, out);
    out += Render(diagnostic.notes, has_color);
  }
  return out;
}

std::string Render(const Diagnostics& diagnostics, const SourceManager& sources,
                   std::string_view main_file) {
  return Render(PlaceAll(diagnostics.all(), sources, main_file), /*has_color=*/false);
}

}  // namespace glslang_ext
