#include "glslang-ext/base/render.h"

#include <algorithm>

namespace glslang_ext {
namespace {

constexpr std::string_view kIndent = "  ";
constexpr std::string_view kEllipsis = "...";
// Generated shaders have lines of megabytes; a longer line is cut around the caret.
constexpr size_t kMaxLineBytes = 160;

std::string_view Label(Severity severity) {
  switch (severity) {
    case Severity::kNote: return "note";
    case Severity::kWarning: return "warning";
    case Severity::kError: break;
  }
  return "error";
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

void AppendExcerpt(const Location& location, size_t length, std::string& out) {
  const std::string_view line = location.line_text;
  const size_t caret = location.offset_in_line;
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
  out += '^';
  for (size_t at = caret + 1; at < std::min(last, caret + length); ++at) {
    if (!IsUtf8Continuation(line[at])) out += '~';
  }
  out += '\n';
}

void AppendMessage(const Diagnostic& diagnostic, std::string& out) {
  out.append(": ").append(Label(diagnostic.severity)).append(": ");
  AppendPrintable(diagnostic.message, out);
  if (!diagnostic.name.empty()) out.append(" [").append(diagnostic.name).append("]");
  out += '\n';
}

}  // namespace

std::string Render(const Diagnostics& diagnostics, const SourceManager& sources,
                   std::string_view main_file) {
  std::string out;
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    const Span span = diagnostic.span;
    const SourceFile* file = sources.FileAt(span.begin);
    if (file == nullptr) {
      out += main_file;
      AppendMessage(diagnostic, out);
      continue;
    }
    const Location location = file->Locate(span.begin);
    AppendPrintable(location.file, out);
    out.append(":").append(ToString(location.line)).append(":").append(ToString(location.column));
    AppendMessage(diagnostic, out);
    AppendExcerpt(location, std::max(span.begin, span.end) - span.begin, out);
  }
  return out;
}

}  // namespace glslang_ext
