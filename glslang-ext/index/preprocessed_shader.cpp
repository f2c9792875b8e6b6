#include "glslang-ext/index/preprocessed_shader.h"

#include <algorithm>

#include "glslang-ext/preprocessor/macro.h"

namespace glslang_ext::indexing {
namespace {

// Far above a compile's limit, since one missing header causes hundreds.
constexpr size_t kMaxErrors = 20'000;
// Each takes another run of the preprocessor.
constexpr size_t kMaxForcedBranches = 16;
// It makes an identifier of whatever is at the cursor, even of nothing.
constexpr std::string_view kCursorMark = "_cursor_";

std::string WithCursor(std::string text, const std::string& file, const Focus& focus) {
  if (!focus.is_cursor || file != focus.file || focus.offset > text.size()) return text;
  text.insert(focus.offset, kCursorMark);
  if (focus.follows_argument) text.insert(focus.offset, ",");
  return text;
}

uint32_t EndOf(const SourceFile& file) {
  return file.begin() + static_cast<uint32_t>(file.text().size());
}

// Both are in order, and so is the result.
std::vector<Span> Intersect(const std::vector<Span>& a, const std::vector<Span>& b) {
  std::vector<Span> common;
  for (size_t i = 0, k = 0; i < a.size() && k < b.size(); ++(a[i].end < b[k].end ? i : k)) {
    const Span both{std::max(a[i].begin, b[k].begin), std::min(a[i].end, b[k].end)};
    if (both.begin < both.end) common.push_back(both);
  }
  return common;
}

// Columns count characters from 1.
size_t OffsetOfColumn(std::string_view line, uint32_t column) {
  size_t at = 0;
  for (uint32_t count = 0; at < line.size(); ++at) {
    if (!IsUtf8Continuation(line[at]) && ++count >= column) break;
  }
  return at;
}

}  // namespace

std::optional<size_t> IndentationAt(const SourceManager& sources, uint32_t offset) {
  const SourceFile* file = sources.FileAt(offset);
  if (file == nullptr) return std::nullopt;
  const std::string_view before = std::string_view(file->text()).substr(0, offset - file->begin());
  const size_t start = before.find_last_not_of(" \t") + 1;
  if (start != 0 && before[start - 1] != '\n') return std::nullopt;
  return before.size() - start;
}

PreprocessedShader::PreprocessedShader(const IndexInput& input, const Focus& focus, Branches forced)
    : forced_(std::move(forced)) {
  const CompileOptions& options = input.options;
  identities_[input.shader.name] = input.identity;
  const auto include = [&](const IncludeRequest& request) {
    std::optional<IncludedFile> file = options.include ? options.include(request) : std::nullopt;
    if (!file) return file;
    identities_[file->name] = file->identity;
    found_.try_emplace({IdentityOf(request.includers[0]), std::string(request.header)},
                       file->identity);
    file->text = WithCursor(std::move(file->text), file->identity, focus);
    return file;
  };
  context_.diagnostics.set_max_errors(kMaxErrors);
  stream_ = Preprocess(input.shader.name, WithCursor(input.shader.text, input.identity, focus),
                       {.stage = input.shader.stage,
                        .target = VulkanTarget(4),
                        .version = options.version,
                        .preamble = options.preamble,
                        .include = include,
                        .is_vulkan = options.client == Client::kVulkan,
                        .names_files = options.names_files,
                        .recorder = this},
                       context_);
}

std::unique_ptr<PreprocessedShader> PreprocessedShader::Around(const IndexInput& input,
                                                               const Focus& focus) {
  // No offset before a branch depends on whether it is taken, so the next run finds it again.
  for (Branches forced;;) {
    std::unique_ptr<PreprocessedShader> shader(new PreprocessedShader(input, focus, forced));
    const SkippedGroup* group = shader->GroupToRead(focus);
    if (group == nullptr || forced.size() == kMaxForcedBranches ||
        !forced.emplace(group->conditional, group->span.begin).second) {
      return shader;
    }
  }
}

void PreprocessedShader::Define(const Token& name, const Macro* macro, uint32_t token_index) {
  // After a bad directive, an earlier definition still holds.
  if (macro == nullptr || macro->defined_at.begin == name.span.begin)
    macro_changes_.push_back({name.name, name.span, macro, token_index});
}

bool PreprocessedShader::Branch(Span conditional, Span directive, bool is_taken) {
  if (!skipped_.empty() && skipped_.back().conditional == conditional.begin &&
      !std::exchange(skipped_.back().is_closed, true)) {
    skipped_.back().span.end = directive.begin;
  }
  if (const auto forced = forced_.find(conditional.begin);
      forced != forced_.end() && directive.begin <= forced->second) {
    is_taken = directive.begin == forced->second;
  }
  if (!is_taken)
    skipped_.push_back(
        {conditional.begin, {directive.begin, EndOf(*sources().FileAt(directive.begin))}});
  return is_taken;
}

// Without the lines of the two directives.
Span PreprocessedShader::LinesOf(const SkippedGroup& group) const {
  const SourceFile& file = *sources().FileAt(group.span.begin);
  std::string_view text = std::string_view(file.text()).substr(0, group.span.end - file.begin());
  if (group.is_closed) text = text.substr(0, StartOfLine(text, text.size()));
  size_t at = group.span.begin - file.begin();
  do {
    at = std::min(text.find('\n', at), text.size() - 1) + 1;
  } while (at < text.size() &&
           (text.substr(0, at).ends_with("\\\n") || text.substr(0, at).ends_with("\\\r\n")));
  return {file.begin() + static_cast<uint32_t>(at),
          file.begin() + static_cast<uint32_t>(text.size())};
}

const PreprocessedShader::SkippedGroup* PreprocessedShader::GroupToRead(const Focus& focus) const {
  const SkippedGroup* first = nullptr;
  for (const SourceFile* reading : ReadingsOf(focus.file)) {
    const uint32_t offset = reading->begin() + focus.offset;
    const auto around = std::find_if(skipped_.begin(), skipped_.end(), [&](const SkippedGroup& it) {
      return it.span.begin < offset && offset < it.span.end && LinesOf(it).begin <= offset;
    });
    if (around == skipped_.end()) {
      first = nullptr;
      break;
    }
    if (first == nullptr) first = &*around;
  }
  if (first != nullptr) return first;
  const auto open = std::find_if(skipped_.begin(), skipped_.end(),
                                 [](const SkippedGroup& it) { return !it.is_closed; });
  return open != skipped_.end() ? &*open : nullptr;
}

std::string PreprocessedShader::IdentityOf(std::string_view name) const {
  const auto found = identities_.find(name);
  return found != identities_.end() ? found->second : "";
}

std::vector<const SourceFile*> PreprocessedShader::ReadingsOf(const std::string& file) const {
  std::vector<const SourceFile*> readings;
  for (const auto& reading : sources().files()) {
    if (!file.empty() && IdentityOf(reading->name()) == file) readings.push_back(reading.get());
  }
  return readings;
}

FileRange PreprocessedShader::RangeOf(Span span) const {
  const SourceFile* file = sources().FileAt(span.begin);
  if (file == nullptr) return {};
  const uint32_t end = std::max(span.begin, std::min(span.end, EndOf(*file)));
  return {IdentityOf(file->name()), span.begin - file->begin(), end - file->begin()};
}

std::vector<FileRange> PreprocessedShader::SkippedIn(const std::string& file) const {
  const std::vector<const SourceFile*> readings = ReadingsOf(file);
  std::map<const SourceFile*, std::vector<Span>> by_reading;
  for (const SkippedGroup& group : skipped_) {
    const SourceFile* reading = sources().FileAt(group.span.begin);
    const Span lines = LinesOf(group);
    by_reading[reading].push_back({lines.begin - reading->begin(), lines.end - reading->begin()});
  }
  std::vector<Span> common(readings.empty() ? 0 : 1, {0, UINT32_MAX});
  for (const SourceFile* reading : readings) common = Intersect(common, by_reading[reading]);
  std::vector<FileRange> ranges;
  for (const Span span : common) ranges.push_back({file, span.begin, span.end});
  return ranges;
}

const std::vector<uint32_t>& PreprocessedShader::LineStartsOf(const SourceFile& file) const {
  std::vector<uint32_t>& starts = line_starts_[&file];
  if (!starts.empty()) return starts;
  size_t at = 0;
  do {
    starts.push_back(static_cast<uint32_t>(at));
  } while ((at = file.text().find('\n', at) + 1) != 0);
  return starts;
}

std::optional<FileRange> PreprocessedShader::Locate(const Diagnostic& diagnostic) const {
  if (!diagnostic.range) return std::nullopt;
  const SourceRange& range = *diagnostic.range;
  const auto line_at = [](const SourceFile& file, uint32_t start) {
    const std::string_view rest = std::string_view(file.text()).substr(start);
    return rest.substr(0, rest.find_first_of("\r\n"));
  };
  const auto range_in = [&](const SourceFile& file, uint32_t start) {
    const std::string_view line = line_at(file, start);
    return FileRange{IdentityOf(file.name()),
                     start + static_cast<uint32_t>(OffsetOfColumn(line, range.column)),
                     start + static_cast<uint32_t>(OffsetOfColumn(line, range.end_column))};
  };
  // Under `#line` several lines may have one number, and then their texts tell them apart.
  std::optional<FileRange> of_other_text;
  const auto is_meant = [&](const SourceFile& file, uint32_t start) {
    if (!diagnostic.excerpt ||
        line_at(file, start).find(diagnostic.excerpt->text) != std::string_view::npos) {
      return true;
    }
    if (!of_other_text) of_other_text = range_in(file, start);
    return false;
  };
  for (const auto& file : sources().files()) {
    if (!file->is_renumbered() && file->name() != diagnostic.file) continue;
    const std::vector<uint32_t>& starts = LineStartsOf(*file);
    if (!file->is_renumbered()) {
      const auto index = static_cast<uint64_t>(range.line - 1);
      if (index < starts.size() && is_meant(*file, starts[index]))
        return range_in(*file, starts[index]);
      continue;
    }
    for (const uint32_t start : starts) {
      if (file->LineAt(file->begin() + start) == range.line &&
          file->NameAt(file->begin() + start) == diagnostic.file && is_meant(*file, start)) {
        return range_in(*file, start);
      }
    }
  }
  return of_other_text;
}

std::optional<FileRange> PreprocessedShader::IncludeLeadingTo(std::string file,
                                                              const std::string& includer) const {
  const std::vector<Inclusion>& all = stream_.provenance.inclusions;
  // An includer's own inclusion comes earlier, so this ends.
  for (auto end = all.end();;) {
    const auto inclusion = std::find_if(
        all.begin(), end, [&](const Inclusion& it) { return IdentityOf(it.file->name()) == file; });
    if (inclusion == end) return std::nullopt;
    FileRange header = RangeOf(inclusion->header);
    if (header.file == includer) return header;
    file = std::move(header.file);
    end = inclusion;
  }
}

std::optional<FileRange> PreprocessedShader::UnfinishedEndOf(const std::string& header) const {
  using enum TokenKind;
  const std::vector<const SourceFile*> readings = ReadingsOf(header);
  if (readings.empty()) return std::nullopt;
  const SourceFile& reading = *readings.front();
  size_t depth = 0;
  bool is_in_function = false;
  bool is_between = true;
  TokenKind previous = kEnd;
  std::optional<bool> starts_between;
  const Token* unfinished = nullptr;
  for (const Token& token : stream_.tokens) {
    const bool is_own = reading.begin() <= token.span.begin && token.span.begin < EndOf(reading);
    if (is_own && !starts_between) starts_between = is_between;
    if (token.kind == kLeftBrace && depth++ == 0) is_in_function = previous == kRightParen;
    if (token.kind == kRightBrace && depth > 0) --depth;
    is_between =
        depth == 0 && (token.kind == kSemicolon || (token.kind == kRightBrace && is_in_function));
    previous = token.kind;
    if (is_own) unfinished = is_between ? nullptr : &token;
  }
  if (unfinished == nullptr || starts_between != true) return std::nullopt;
  return RangeOf(unfinished->span);
}

std::string PreprocessedShader::FoundFor(const std::string& includer,
                                         const std::string& header) const {
  const auto found = found_.find({includer, header});
  return found != found_.end() ? found->second : "";
}

}  // namespace glslang_ext::indexing
