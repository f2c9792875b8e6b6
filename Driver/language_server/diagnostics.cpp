#include "Driver/language_server/diagnostics.h"

#include <algorithm>
#include <utility>

namespace glslang_ext::lsp {
namespace {

// DiagnosticSeverity and DiagnosticTag in the specification.
enum class Level : uint8_t { kError = 1, kWarning, kInformation, kHint };
constexpr int kUnnecessary = 1;

JsonText JsonOf(const Request& request, const FileRange& range, Level level, std::string_view code,
                const std::string& message) {
  JsonText json = JsonText::Object({{"range", request.file.RangeOf(range.begin, range.end)},
                                    {"severity", static_cast<int>(level)},
                                    {"source", "glslang-ext"},
                                    {"message", message}});
  if (!code.empty()) json.Set("code", code);
  return json;
}

// These depend on a stage or an entry point, which such a file need not have.
bool NeedsWholeShader(const Diagnostic& diagnostic) {
  return diagnostic.name == "missing-main" || diagnostic.name == "wrong-stage";
}

// What the parser says of the code that follows an unfinished declaration.
bool MayComeFromEarlierText(const Diagnostic& diagnostic) {
  return diagnostic.name == "syntax-error" || diagnostic.name == "nested-function";
}

// One that lies neither in the document nor in a header of it is shown at `otherwise`, if at all.
std::optional<ShownDiagnostic> Show(Diagnostic diagnostic, const Request& request,
                                    const indexing::PreprocessedShader& preprocessed,
                                    const std::optional<FileRange>& otherwise) {
  const auto locate = [&](const Diagnostic& it) {
    const std::optional<FileRange> range = preprocessed.Locate(it);
    return range && !range->file.empty() ? range : std::nullopt;
  };
  const std::string& key = request.file.key();
  const std::optional<FileRange> place = locate(diagnostic);
  const bool is_in_header = place && place->file != key;
  std::optional<FileRange> range =
      is_in_header ? preprocessed.IncludeLeadingTo(place->file, key) : place;
  if (!range) range = otherwise;
  if (!range) return std::nullopt;

  JsonText related = JsonText::List();
  const auto relate = [&](const FileRange& where, const std::string& message) {
    related.Add(
        JsonText::Object({{"location", request.snapshot.LocationOf(where)}, {"message", message}}));
  };
  std::string message = diagnostic.message;
  if (is_in_header) {
    relate(*place, message);
    message.insert(0, "in " + request.snapshot.Describe(*place) + ": ");
  } else if (!place && diagnostic.range) {
    message.insert(0, "in " + diagnostic.file + ": ");
  }
  for (const Diagnostic& note : diagnostic.notes)
    relate(locate(note).value_or(*range), note.message);
  const Level level = diagnostic.severity == Severity::kError     ? Level::kError
                      : diagnostic.severity == Severity::kWarning ? Level::kWarning
                                                                  : Level::kInformation;
  JsonText json = JsonOf(request, *range, level, diagnostic.name, message);
  if (is_in_header || !diagnostic.notes.empty()) json.Set("relatedInformation", related);
  return ShownDiagnostic{std::move(diagnostic), *range, is_in_header, std::move(json)};
}

}  // namespace

std::vector<ShownDiagnostic> CheckDocument(Request& request) {
  indexing::IndexInput input = request.snapshot.InputOf(request.context);
  // The optimiser changes no verdict, and the editor is told where the files are in another way.
  input.options.optimization = Optimization::kNone;
  input.options.absolute_paths = false;
  const std::string& key = request.file.key();
  const indexing::PreprocessedShader preprocessed(input);
  const bool is_shader = input.identity == key;
  bool is_read = is_shader;
  input.options.include = [&, find = input.options.include](const IncludeRequest& header) {
    std::optional<IncludedFile> found = find(header);
    is_read = is_read || (found && found->identity == key);
    return found;
  };
  CompileResult result = Compile(input.shader, input.options);

  std::vector<ShownDiagnostic> shown;
  std::optional<FileRange> unfinished =
      is_shader ? std::nullopt : preprocessed.UnfinishedEndOf(key);
  bool shows_error = false;
  for (Diagnostic& diagnostic : result.diagnostic_list) {
    if (request.context.is_alone && NeedsWholeShader(diagnostic)) continue;
    std::optional<FileRange> otherwise;
    if (is_shader) otherwise = FileRange{key};
    if (unfinished && MayComeFromEarlierText(diagnostic))
      otherwise = std::exchange(unfinished, std::nullopt);
    if (auto one = Show(std::move(diagnostic), request, preprocessed, otherwise)) {
      shows_error |= one->diagnostic.severity == Severity::kError;
      shown.push_back(std::move(*one));
    }
  }
  // After an error of the preprocessor, nothing is parsed.
  if (result.outcome != Outcome::kSuccess && !shows_error &&
      (!is_read || preprocessed.has_errors())) {
    const std::string message = "this header is not checked, since an error ends the compile of `" +
                                input.shader.name + "` early";
    shown.push_back({.json = JsonOf(request, {key}, Level::kInformation, "not-checked", message)});
  }
  if (!request.workspace.settings().dims_skipped_groups) return shown;
  for (FileRange range : preprocessed.SkippedIn(key)) {
    // Up to the end of its last line, and not the start of the next.
    const std::string_view text = request.file.text().substr(0, range.end);
    range.end = static_cast<uint32_t>(text.find_last_not_of("\r\n") + 1);
    if (range.end <= range.begin) continue;
    shown.push_back({.json = JsonOf(request, range, Level::kHint, "skipped-group",
                                    "`#if` skips this in the permutation that is checked")
                                 .Set("tags", JsonText::List({kUnnecessary}))});
  }
  return shown;
}

}  // namespace glslang_ext::lsp
