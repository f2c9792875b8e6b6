#include <algorithm>

#include "Driver/language_server/diagnostics.h"
#include "glslang-ext/preprocessor/spelling.h"

namespace glslang_ext::lsp {
namespace {

struct QuickFix {
  std::string title;
  JsonText edit;
};

// The word that follows `start` in a message; empty if that is not there.
std::string WordAfter(std::string_view message, std::string_view start) {
  const size_t at = message.find(start);
  if (at == std::string_view::npos) return "";
  message.remove_prefix(at + start.size());
  return {message.begin(), std::find_if_not(message.begin(), message.end(), IsWordCharacter)};
}

std::optional<QuickFix> UseSuggestion(const ShownDiagnostic& shown, const SnapshotFile& file) {
  const Token* token = file.scan().IdentifierAt(shown.range.begin);
  // If the name came from a macro, the range is that of the macro's use.
  if (shown.is_in_header || token == nullptr ||
      shown.diagnostic.message.find('`' + std::string(token->name.text()) + '`') ==
          std::string::npos) {
    return std::nullopt;
  }
  for (const Diagnostic& note : shown.diagnostic.notes) {
    const std::string meant = WordAfter(note.message, "did you mean `");
    if (!meant.empty())
      return QuickFix{"Change to `" + meant + '`',
                      file.EditOf(token->span.begin, token->span.end, meant)};
  }
  return std::nullopt;
}

std::optional<QuickFix> AddExtension(const ShownDiagnostic& shown, const SnapshotFile& file) {
  if (shown.diagnostic.name == "error-directive") return std::nullopt;
  const std::string extension = WordAfter(shown.diagnostic.message, "`#extension ");
  if (extension.empty()) return std::nullopt;
  const std::string directive = "#extension " + extension + " : require";
  const std::string_view text = file.text();
  const std::string line_break = text.find("\r\n") != std::string_view::npos ? "\r\n" : "\n";
  // After the `#version` and the `#extension`s that the file starts with.
  uint32_t end = 0;
  const Token* next = file.scan().tokens().data();
  for (const indexing::TextScan::Directive& it : file.scan().directives()) {
    if (it.tokens.data() != next || (it.name() != "version" && it.name() != "extension") ||
        (it.name() == "extension" && it.span.begin > shown.range.begin)) {
      break;
    }
    end = it.span.end - (text[it.span.end - 1] == '\r' ? 1 : 0);
    next += it.tokens.size();
  }
  return QuickFix{
      "Add `" + directive + '`',
      file.EditOf(end, end, end == 0 ? directive + line_break : line_break + directive)};
}

}  // namespace

JsonText CodeActions(Request& request) {
  const SnapshotFile& file = request.file;
  const size_t first_line = ReadPosition(request.params["range"]["start"]).line;
  const size_t last_line = ReadPosition(request.params["range"]["end"]).line;
  JsonText actions = JsonText::List();
  const std::vector<JsonView> kinds = request.params["context"]["only"].items();
  const auto is_ours = [](JsonView kind) {
    return kind.text() == "quickfix" || kind.text().empty();
  };
  if (!kinds.empty() && std::none_of(kinds.begin(), kinds.end(), is_ours)) return actions;

  std::set<std::string> edits;
  for (const ShownDiagnostic& shown : CheckDocument(request)) {
    const size_t line = file.PositionOf(shown.range.begin).line;
    if (line < first_line || line > last_line) continue;
    for (const auto& fix : {UseSuggestion(shown, file), AddExtension(shown, file)}) {
      if (!fix || !edits.insert(fix->edit.text()).second) continue;
      const JsonText changes = JsonText::Object({{file.uri(), JsonText::List({fix->edit})}});
      actions.Add(JsonText::Object({{"title", fix->title},
                                    {"kind", "quickfix"},
                                    {"diagnostics", JsonText::List({shown.json})},
                                    {"isPreferred", true},
                                    {"edit", JsonText::Object({{"changes", changes}})}}));
    }
  }
  return actions;
}

}  // namespace glslang_ext::lsp
