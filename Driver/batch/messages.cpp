#include "Driver/batch/messages.h"

#include <algorithm>

#include "glslang-ext/base/render.h"

// Render lets no control character of a source through, so every escape here is its own. A heading
// is a line that starts with one, and has its place and its severity each between two.

namespace glslang_ext::batch {
namespace {

using Text = std::string_view;

constexpr char kEscape = '\x1B';

Text TakeLine(Text& text) {
  const Text line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
  text.remove_prefix(line.size());
  return line;
}

// What follows the first `count` escapes.
Text AfterEscapes(Text line, int count) {
  while (count-- > 0) line.remove_prefix(line.find('m', line.find(kEscape)) + 1);
  return line;
}

std::string MessageOf(Severity severity, const std::string& file, const std::string& text) {
  const PlacedDiagnostic diagnostic{severity, "", text, file};
  return Render({&diagnostic, 1}, /*has_color=*/true);
}

}  // namespace

std::vector<std::string> SplitIntoMessages(Text diagnostics) {
  std::vector<std::string> messages;
  while (!diagnostics.empty()) {
    const Text line = TakeLine(diagnostics);
    const bool starts_one =
        line[0] == kEscape && !AfterEscapes(line, 3).starts_with(ToString(Severity::kNote));
    if (starts_one || messages.empty()) messages.emplace_back();
    messages.back() += line;
  }
  return messages;
}

std::string ErrorMessage(const std::string& file, const std::string& text) {
  return MessageOf(Severity::kError, file, text);
}

std::string WarningMessage(const std::string& file, const std::string& text) {
  return MessageOf(Severity::kWarning, file, text);
}

std::string ShowMessage(Text message, Text folder, bool has_color) {
  std::string shown;
  while (!message.empty()) {
    const Text line = TakeLine(message);
    const Text place = line[0] == kEscape ? AfterEscapes(line, 1) : "";
    shown += line.substr(0, line.size() - place.size());
    if (!place.empty() && place[0] != '/' && place[0] != '<') shown += folder;
    shown += place;
  }
  for (size_t at = 0; !has_color && (at = shown.find(kEscape, at)) != Text::npos;) {
    shown.erase(at, std::min(shown.find('m', at), shown.size()) - at + 1);
  }
  return shown;
}

}  // namespace glslang_ext::batch
