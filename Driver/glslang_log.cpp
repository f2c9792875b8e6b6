#include "Driver/glslang_log.h"

#include <algorithm>
#include <charconv>

namespace glslang_ext {
namespace {

struct Label {
  std::string_view text;
  Severity severity;
};

constexpr Label kLabels[] = {{"ERROR: ", Severity::kError},
                             {"INTERNAL ERROR: ", Severity::kError},
                             {"UNIMPLEMENTED: ", Severity::kError},
                             {"WARNING: ", Severity::kWarning},
                             // Those of the SPIR-V generator.
                             {"error: ", Severity::kError},
                             {"Missing functionality: ", Severity::kWarning},
                             {"TBD functionality: ", Severity::kWarning},
                             {"warning: ", Severity::kWarning}};

std::string_view Trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

// Takes ":NUMBER" from the end of `text`.
bool TakeNumber(std::string_view& text, uint32_t& number) {
  const size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) return false;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data() + colon + 1, end, number);
  text = text.substr(0, colon);
  return error == std::errc() && stop == end;
}

// Takes "FILE:LINE:COLUMN: " from the front of the message, if it is there.
void TakePlace(Diagnostic& diagnostic) {
  const std::string message = diagnostic.message;
  for (size_t end = 0; (end = message.find(": ", end + 1)) != std::string::npos;) {
    std::string_view place = std::string_view(message).substr(0, end);
    uint32_t line = 0;
    uint32_t column = 0;
    if (!TakeNumber(place, column) || !TakeNumber(place, line)) continue;
    diagnostic.file = place;
    column = std::max(column, 1U);
    diagnostic.range = {line, column, column};
    diagnostic.message = message.substr(end + 2);
    return;
  }
}

// "'x' : undeclared identifier" becomes "`x`: undeclared identifier".
void Requote(std::string& message) {
  const size_t end = message.find("' : ", 1);
  if (!message.starts_with('\'') || end == std::string::npos) return;
  const std::string subject = message.substr(1, end - 1);
  message = (subject.empty() ? "" : '`' + subject + "`: ") + std::string(Trim(&message[end + 4]));
}

void AddExcerpt(Diagnostic& diagnostic, const SourceManager& sources) {
  for (const auto& file : sources.files()) {
    const std::string& text = file->text();
    // After a `#line`, a line's number no longer says where it is.
    if (file->name() != diagnostic.file || text.find("#line") != std::string::npos) continue;
    size_t start = 0;
    for (int64_t line = 1; line < diagnostic.range->line; ++line) {
      start = text.find('\n', start);
      if (start++ == std::string::npos) return;
    }
    const size_t end = std::min(text.find_first_of("\r\n", start), text.size());
    const size_t offset = std::min(start + diagnostic.range->column - 1, end);
    return SetPlace(diagnostic, file->Locate(file->begin() + offset), 1);
  }
}

bool OnlySumsUp(std::string_view message) {
  return message.ends_with("No code generated.") || message.ends_with("compilation terminated");
}

}  // namespace

std::vector<Diagnostic> ReadGlslangLog(std::string_view log, std::string_view name,
                                       const SourceManager& sources) {
  std::vector<Diagnostic> all;
  const std::string& main_file = sources.files().front()->name();
  while (!log.empty()) {
    const std::string_view whole_line = log.substr(0, log.find('\n'));
    log.remove_prefix(std::min(whole_line.size() + 1, log.size()));
    const std::string_view line = Trim(whole_line);
    if (line.empty() || OnlySumsUp(line)) continue;
    const Label* label = std::find_if(std::begin(kLabels), std::end(kLabels),
                                      [&](const Label& it) { return line.starts_with(it.text); });
    if (label == std::end(kLabels)) {
      if (!all.empty())
        all.back().notes.push_back({Severity::kNote, "", std::string(line), main_file});
      continue;
    }
    all.push_back({label->severity,
                   std::string(label->severity == Severity::kError ? name : "glslang"),
                   std::string(line.substr(label->text.size())), main_file});
    TakePlace(all.back());
    Requote(all.back().message);
    if (all.back().range) AddExcerpt(all.back(), sources);
  }
  return all;
}

}  // namespace glslang_ext
