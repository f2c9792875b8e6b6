#include "Driver/batch/state.h"

#include <algorithm>

#include "Driver/batch/fields.h"
#include "Driver/platform/file.h"

// Fields are separated by tabs:
//   trace       DIGEST  ("HEADER or <HEADER, then :INCLUDER...)...
//   diagnostic  (SEVERITY  NAME  MESSAGE  FILE  LINE  COLUMN  END  OFFSET  LENGTH  EXCERPT)...
//   module      NAME  native|glslang  KEY  TRACE  MODULE  REFLECTION  HEADER
//   (SUMMARY|DIAGNOSTIC)... pack        KEY  FILE
// and the summaries, which a record names by the digests of their lines. A diagnostic's notes
// follow it on its line. An absent number, or a digest of nothing, is an empty field. Lines of
// other kinds are passed over.

namespace glslang_ext::batch {
namespace {

using Text = std::string_view;

void AddFields(const Diagnostic& diagnostic, std::string& line) {
  const auto add_number = [&](bool is_present, auto number) {
    AddField(is_present ? std::to_string(number) : "", line);
  };
  add_number(true, static_cast<int>(diagnostic.severity));
  AddField(diagnostic.name, line);
  AddField(diagnostic.message, line);
  AddField(diagnostic.file, line);
  const SourceRange range = diagnostic.range.value_or(SourceRange{});
  add_number(diagnostic.range.has_value(), range.line);
  add_number(diagnostic.range.has_value(), range.column);
  add_number(diagnostic.range.has_value(), range.end_column);
  const SourceExcerpt excerpt = diagnostic.excerpt.value_or(SourceExcerpt{});
  add_number(diagnostic.excerpt.has_value(), excerpt.offset);
  add_number(diagnostic.excerpt.has_value(), excerpt.length);
  AddField(excerpt.text, line);
}

// A damaged trace needs no check here, since it will not give its digest again.
void ReadTrace(FieldReader& fields, State& state) {
  Trace& trace = state.traces[fields.TakeDigest()] = {};
  while (fields.has_more()) {
    const std::string field = fields.TakeText();
    if (field.starts_with('"') || field.starts_with('<')) {
      trace.push_back({field.substr(1), field[0] == '<'});
    } else if (field.starts_with(':') && !trace.empty()) {
      trace.back().includers.push_back(field.substr(1));
    }
  }
}

// A damaged one needs no check either, since no record will have its digest.
Diagnostic TakeDiagnostic(FieldReader& fields) {
  uint8_t severity = 0;
  fields.TakeNumber(severity);
  Diagnostic diagnostic{std::min(static_cast<Severity>(severity), Severity::kError),
                        fields.TakeText(), fields.TakeText(), fields.TakeText()};
  SourceRange range;
  const bool has_range = fields.TakeNumber(range.line);
  fields.TakeNumber(range.column);
  fields.TakeNumber(range.end_column);
  if (has_range) diagnostic.range = range;
  SourceExcerpt excerpt;
  const bool has_excerpt = fields.TakeNumber(excerpt.offset);
  fields.TakeNumber(excerpt.length);
  excerpt.text = fields.TakeText();
  if (has_excerpt) diagnostic.excerpt = std::move(excerpt);
  return diagnostic;
}

void ReadDiagnostic(FieldReader& fields, State& state) {
  Diagnostic diagnostic = TakeDiagnostic(fields);
  while (fields.has_more()) diagnostic.notes.push_back(TakeDiagnostic(fields));
  const Digest digest = DigestOf(diagnostic);
  state.diagnostics.emplace(digest, std::move(diagnostic));
}

std::optional<SummaryKind> KindOfSummary(Text line) {
  const Text word = FieldReader(line).Take();
  for (const SummaryKind kind : kSummaryKinds) {
    if (word == kSummaryWords[kind]) return kind;
  }
  return std::nullopt;
}

void ReadRecord(FieldReader& fields, State& state) {
  std::string module = fields.TakeText();
  Record record;
  record.is_by_glslang = fields.Take() == "glslang";
  record.key = fields.TakeDigest();
  record.trace = fields.TakeDigest();
  for (Digest& file : record.files) file = fields.TakeDigest();
  while (fields.has_more()) {
    const Digest digest = fields.TakeDigest();
    if (const auto summary = state.summaries.find(digest); summary != state.summaries.end()) {
      record.summaries[*KindOfSummary(summary->second)] = digest;
    } else if (state.diagnostics.contains(digest)) {
      record.diagnostics.push_back(digest);
    } else {
      // It is damaged, or in a `message` line of formatted text, so the job must run again.
      record.key = {};
    }
  }
  if (fields.is_sound() && record.files[kModule] && state.traces.contains(record.trace) &&
      FaultOfName(module).empty()) {
    state.records.emplace(std::move(module), std::move(record));
  }
}

void ReadLine(Text line, State& state) {
  FieldReader fields(line);
  const Text kind = fields.Take();
  if (kind == "trace") ReadTrace(fields, state);
  if (kind == "module") ReadRecord(fields, state);
  if (kind == "diagnostic") ReadDiagnostic(fields, state);
  if (kind == "pack") state.pack = {fields.TakeDigest(), fields.TakeDigest()};
  if (KindOfSummary(kind)) state.summaries.emplace(DigestOf(line), line);
}

}  // namespace

Digest DigestOf(const Diagnostic& diagnostic) { return DigestOf(DiagnosticLine(diagnostic)); }

State ReadState(const std::string& path) {
  State state;
  const platform::File file(path, platform::OpenMode::kRead);
  std::string unread;
  char piece[size_t{64} << 10];
  while (const size_t count = file.is_open() ? file.Read(piece).value_or(0) : 0) {
    size_t start = 0;
    size_t end = unread.size();
    unread.append(piece, count);
    for (; (end = unread.find('\n', end)) != Text::npos; start = ++end) {
      const Text line = Text(unread).substr(start, end + 1 - start);
      if (state.size == 0 && line != kStateHeading) return state;
      ReadLine(line.substr(0, line.size() - 1), state);
      state.size += line.size();
    }
    unread.erase(0, start);
  }
  return state;
}

std::string TraceLine(const Digest& digest, const Trace& trace) {
  std::string line = "trace";
  AddField(digest, line);
  for (const Lookup& lookup : trace) {
    AddField((lookup.is_system ? '<' : '"') + lookup.header, line);
    for (const std::string& includer : lookup.includers) AddField(':' + includer, line);
  }
  return line += '\n';
}

std::string DiagnosticLine(const Diagnostic& diagnostic) {
  std::string line = "diagnostic";
  AddFields(diagnostic, line);
  for (const Diagnostic& note : diagnostic.notes) AddFields(note, line);
  return line += '\n';
}

std::string RecordLine(Text module, const Record& record) {
  constexpr size_t kUsualBytes = 256;
  std::string line = "module";
  line.reserve(kUsualBytes);
  AddField(module, line);
  AddField(record.is_by_glslang ? "glslang" : "native", line);
  AddField(record.key, line);
  AddField(record.trace, line);
  for (const Digest& file : record.files) AddField(file, line);
  for (const Digest& summary : record.summaries) {
    if (summary) AddField(summary, line);
  }
  for (const Digest& diagnostic : record.diagnostics) AddField(diagnostic, line);
  return line += '\n';
}

std::string PackLine(const PackRecord& pack) {
  std::string line = "pack";
  AddField(pack.key, line);
  AddField(pack.file, line);
  return line += '\n';
}

}  // namespace glslang_ext::batch
