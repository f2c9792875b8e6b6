#include <algorithm>

#include "Driver/language_server/request.h"
#include "Driver/platform/folder.h"

namespace glslang_ext::lsp {
namespace {

using indexing::NameCandidate;
using indexing::NameKind;
using Candidates = std::vector<NameCandidate>;
using Directive = indexing::TextScan::Directive;

// CompletionItemKind in the specification.
constexpr int kFileItem = 17;
constexpr int kFolderItem = 19;
int ItemKindOf(NameKind kind) {
  switch (kind) {
    case NameKind::kFunction: return 3;
    case NameKind::kMember: return 5;
    case NameKind::kMacroParameter:
    case NameKind::kParameter:
    case NameKind::kVariable: return 6;
    case NameKind::kExtension: return 9;
    case NameKind::kKeyword: return 14;
    case NameKind::kMacro:
    case NameKind::kConstant: return 21;
    default: return 22;
  }
}

Candidates Words(std::initializer_list<const char*> words) {
  Candidates candidates;
  for (const char* word : words) candidates.push_back({word, NameKind::kKeyword});
  return candidates;
}

JsonText IncludePaths(Request& request, const Directive& directive, uint32_t offset) {
  JsonText items = JsonText::List();
  const std::string_view before = request.file.text().substr(0, offset);
  const size_t open = before.find_first_of("\"<", directive.tokens[1].span.end);
  if (open == std::string_view::npos || before.find_first_of("\">", open + 1) != before.npos)
    return items;
  const std::string typed = FolderOfPath(before.substr(open + 1));
  const Compilation& context = request.context;
  std::vector<std::string> places = {FolderOfPath(request.file.path()),
                                     FolderOfPath(context.source)};
  for (const std::string& folder : context.include_folders) places.push_back(folder + '/');

  std::set<std::string> offered;
  for (const std::string& place : places) {
    const std::string folder = PathWithin(PathWithin(context.folder, place), typed);
    for (const std::string& name :
         platform::ListFolder(folder).value_or(std::vector<std::string>())) {
      if (name.starts_with('.') || folder + name == request.file.path() ||
          !offered.insert(name).second) {
        continue;
      }
      const bool is_folder = platform::StatusOf(folder + name).kind == platform::FileKind::kFolder;
      items.Add(JsonText::Object(
          {{"label", name},
           {"kind", is_folder ? kFolderItem : kFileItem},
           {"textEdit", request.file.EditOf(open + 1 + typed.size(), offset, name)}}));
    }
  }
  return items;
}

Candidates CandidatesAt(Request& request, uint32_t offset) {
  const indexing::TextScan& scan = request.file.scan();
  if (scan.IsInCommentOrLiteral(offset)) return {};
  // Those before the word that is being typed.
  std::span<const Token> before = scan.TokensBefore(offset);
  if (!before.empty() && before.back().kind == TokenKind::kIdentifier &&
      before.back().span.end >= offset) {
    before = before.first(before.size() - 1);
  }
  const bool follows_dot = !before.empty() && before.back().kind == TokenKind::kDot;
  const auto index = [&] { return request.IndexAround(offset, /*is_cursor=*/true); };
  const Directive* directive = scan.DirectiveAt(offset);
  if (directive == nullptr) return CandidatesInCode(index(), follows_dot);

  const auto count = static_cast<size_t>(before.data() + before.size() - directive->tokens.data());
  if (count == 1) {
    return Words({"define", "elif", "else", "endif", "error", "extension", "if", "ifdef", "ifndef",
                  "include", "line", "pragma", "undef", "version"});
  }
  if (directive->name() == "extension") {
    if (count == 2) return ExtensionCandidates(index());
    return before.back().kind == TokenKind::kColon ? Words({"require", "enable", "warn", "disable"})
                                                   : Candidates();
  }
  if (directive->TestsMacros()) {
    Candidates candidates = MacroCandidates(index());
    if (directive->name().ends_with("if")) candidates.push_back({"defined", NameKind::kKeyword});
    return candidates;
  }
  if (directive->name() != "define" || count == 2) return {};
  Candidates candidates = CandidatesInCode(index(), follows_dot);
  for (const Token& token : directive->ParameterList()) {
    if (token.kind == TokenKind::kIdentifier && !follows_dot)
      candidates.push_back({std::string(token.name.text()), NameKind::kMacroParameter, false});
  }
  return candidates;
}

JsonText ItemsAt(Request& request) {
  const uint32_t offset = request.Offset();
  const Directive* directive = request.file.scan().DirectiveAt(offset);
  if (directive != nullptr && directive->name() == "include" &&
      offset > directive->tokens[1].span.end)
    return IncludePaths(request, *directive, offset);
  JsonText items = JsonText::List();
  // The other characters ask only for a path.
  const std::string_view trigger = request.params["context"]["triggerCharacter"].text();
  if (!trigger.empty() && trigger != "." && trigger != "#") return items;
  for (const NameCandidate& candidate : CandidatesAt(request, offset)) {
    JsonText item =
        JsonText::Object({{"label", candidate.name}, {"kind", ItemKindOf(candidate.kind)}});
    if (!candidate.detail.empty()) item.Set("detail", candidate.detail);
    if (!candidate.comment.empty()) item.Set("documentation", candidate.comment);
    // The shader's own names come first.
    if (!candidate.is_builtin) item.Set("sortText", '0' + candidate.name);
    items.Add(item);
  }
  return items;
}

}  // namespace

JsonText Completion(Request& request) {
  return JsonText::Object({{"isIncomplete", false}}).Set("items", ItemsAt(request));
}

}  // namespace glslang_ext::lsp
