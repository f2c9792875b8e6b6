#include "Driver/batch/state.h"

#include <algorithm>

#include "Driver/platform/file.h"

// Fields are separated by tabs:
//   trace    DIGEST  ("HEADER or <HEADER, then :INCLUDER...)...
//   message  TEXT
//   module   NAME  native|glslang  KEY  TRACE  MODULE  REFLECTION  HEADER  MESSAGE...
// A digest of nothing is an empty field.

namespace glslang_ext::batch {
namespace {

using Text = std::string_view;

constexpr Text kSpecial = "\\\t\n";
constexpr Text kEscapes = "\\tn";

void AddField(Text field, std::string& line) {
  line += '\t';
  const auto is_special = [](char c) { return c == '\\' || c == '\t' || c == '\n'; };
  if (std::none_of(field.begin(), field.end(), is_special)) {
    line += field;
    return;
  }
  for (const char c : field) {
    if (is_special(c)) line += '\\';
    line += is_special(c) ? kEscapes[kSpecial.find(c)] : c;
  }
}

void AddField(const Digest& digest, std::string& line) {
  line += '\t';
  if (digest) line += digest.Hex();
}

class FieldReader {
 public:
  explicit FieldReader(Text line) : rest_(line) {}

  bool has_more() const { return !rest_.empty(); }
  bool is_sound() const { return is_sound_; }

  // As it is in the file.
  Text Take() {
    const Text field = rest_.substr(0, rest_.find('\t'));
    rest_.remove_prefix(std::min(field.size() + 1, rest_.size()));
    return field;
  }

  std::string TakeText() {
    std::string text(Take());
    for (size_t at = 0; (at = text.find('\\', at)) != Text::npos; ++at) {
      const size_t which = kEscapes.find(text[at + 1]);
      if (which != Text::npos) text.replace(at, 2, 1, kSpecial[which]);
    }
    return text;
  }

  Digest TakeDigest() {
    const Text field = Take();
    const std::optional<Digest> digest = field.empty() ? Digest{} : Digest::FromHex(field);
    is_sound_ &= digest.has_value();
    return digest.value_or(Digest{});
  }

 private:
  Text rest_;
  bool is_sound_ = true;
};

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

void ReadRecord(FieldReader& fields, State& state) {
  std::string module = fields.TakeText();
  Record record;
  record.is_by_glslang = fields.Take() == "glslang";
  record.key = fields.TakeDigest();
  record.trace = fields.TakeDigest();
  for (Digest& file : record.files) file = fields.TakeDigest();
  while (fields.has_more()) {
    record.messages.push_back(fields.TakeDigest());
    if (!state.messages.contains(record.messages.back())) return;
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
  if (kind == "message") {
    const std::string text = fields.TakeText();
    state.messages.emplace(DigestOf(text), text);
  }
}

}  // namespace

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

std::string MessageLine(Text text) {
  std::string line = "message";
  AddField(text, line);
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
  for (const Digest& message : record.messages) AddField(message, line);
  return line += '\n';
}

}  // namespace glslang_ext::batch
