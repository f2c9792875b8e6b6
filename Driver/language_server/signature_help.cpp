#include <algorithm>

#include "Driver/language_server/request.h"

namespace glslang_ext::lsp {
namespace {

using enum TokenKind;

struct OpenCall {
  const Token* name;
  const Token* open;
  size_t argument;
};

// The innermost call around `offset`. It is found in the text, since a macro's leaves no tokens.
// `skipped` are in order.
std::optional<OpenCall> FindOpenCall(const indexing::TextScan& scan, std::vector<FileRange> skipped,
                                     uint32_t offset) {
  constexpr std::string_view kNoCallees[] = {"if",     "for",  "while", "switch",
                                             "return", "else", "case"};
  const auto* own_directive = scan.DirectiveAt(offset);
  const std::span<const Token> tokens = scan.TokensBefore(offset);
  size_t depth = 0;
  size_t commas = 0;
  for (size_t at = tokens.size(); at-- > 1;) {
    const TokenKind kind = tokens[at].kind;
    while (!skipped.empty() && skipped.back().begin > tokens[at].span.begin) skipped.pop_back();
    if (!skipped.empty() && tokens[at].span.begin < skipped.back().end) continue;
    if (scan.DirectiveAt(tokens[at].span.end) != own_directive) {
      if (own_directive != nullptr) break;
      continue;
    }
    if (kind == kSemicolon || kind == kLeftBrace || kind == kRightBrace) break;
    if (kind == kRightParen || kind == kRightBracket) ++depth;
    if (kind == kComma && depth == 0) ++commas;
    if (kind != kLeftParen && kind != kLeftBracket) continue;
    const Token& name = tokens[at - 1];
    if (depth > 0) {
      --depth;
    } else if (kind == kLeftParen && name.kind == kIdentifier &&
               std::count(std::begin(kNoCallees), std::end(kNoCallees), name.name.text()) == 0) {
      if (scan.FollowsDot(name)) break;
      return OpenCall{&name, &tokens[at], commas};
    } else {
      commas = 0;
    }
  }
  return std::nullopt;
}

// If the token at the cursor ends an argument, the focus lies after it, so that its type counts.
indexing::Focus FocusAt(const SnapshotFile& file, uint32_t offset) {
  const std::span<const Token> all = file.scan().tokens();
  size_t next = file.scan().TokensBefore(offset).size();
  if (next < all.size() && &all[next] == file.scan().IdentifierAt(offset)) ++next;
  const auto is_one_of = [&](size_t at, std::initializer_list<TokenKind> kinds) {
    return std::count(kinds.begin(), kinds.end(), at < all.size() ? all[at].kind : kEnd) != 0;
  };
  const bool ends_argument =
      next > 0 && file.scan().DirectiveAt(offset) == nullptr &&
      file.scan().DirectiveAt(all[next - 1].span.end) == nullptr &&
      is_one_of(next - 1, {kIdentifier, kNumber, kRightParen, kRightBracket}) &&
      is_one_of(next, {kComma, kRightParen, kSemicolon, kRightBrace, kEnd});
  return {file.key(), ends_argument ? all[next - 1].span.end : offset, true, ends_argument};
}

JsonText JsonOf(const indexing::SignatureText& signature, const ClientTraits& client) {
  JsonText parameters = JsonText::List();
  for (const auto [begin, end] : signature.parameters) {
    parameters.Add(JsonText::Object(
        {{"label", client.takes_label_offsets ? JsonText::List({begin, end})
                                              : signature.label.substr(begin, end - begin)}}));
  }
  JsonText json = JsonText::Object({{"label", signature.label}, {"parameters", parameters}});
  if (!signature.comment.empty()) json.Set("documentation", signature.comment);
  return json;
}

}  // namespace

JsonText SignatureHelp(Request& request) {
  const uint32_t offset = request.Offset();
  const indexing::ShaderIndex index(request.snapshot.InputOf(request.context),
                                    FocusAt(request.file, offset));
  const std::optional<OpenCall> call =
      FindOpenCall(request.file.scan(), index.preprocessed().SkippedIn(request.file.key()), offset);
  if (!call) return {};
  const indexing::CallSignatures found = SignaturesOf(
      index, call->name->name.text(),
      {request.file.key(), call->open->span.begin, call->open->span.end}, call->argument);
  if (found.all.empty()) return {};
  JsonText signatures = JsonText::List();
  for (const indexing::SignatureText& it : found.all) signatures.Add(JsonOf(it, request.client));
  return JsonText::Object({{"signatures", signatures},
                           {"activeSignature", found.best},
                           {"activeParameter", call->argument}});
}

}  // namespace glslang_ext::lsp
