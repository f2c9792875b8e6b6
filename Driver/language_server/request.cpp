#include "Driver/language_server/request.h"

namespace glslang_ext::lsp {

Request::Request(Workspace& in, Document& document, const ClientTraits& traits, JsonView parameters,
                 const std::atomic<bool>& cancelled)
    : workspace(in),
      client(traits),
      params(parameters),
      is_cancelled(cancelled),
      snapshot(in.documents(), traits.encoding),
      file(snapshot.Add(document)),
      context(in.ContextOf(document, snapshot)) {}

std::optional<indexing::WrittenName> Request::NameAtPosition() const {
  const Token* token = file.scan().IdentifierAt(Offset());
  if (token == nullptr) return std::nullopt;
  // No name in these is the shader's, and the name of a directive never is.
  if (const auto* directive = file.scan().DirectiveAt(token->span.begin)) {
    const std::string_view name = directive->name();
    if (token == &directive->tokens[1] ||
        (name != "define" && name != "line" && !directive->TestsMacros())) {
      return std::nullopt;
    }
  }
  return indexing::WrittenName{{file.key(), token->span.begin, token->span.end},
                               std::string(token->name.text()),
                               file.scan().FollowsDot(*token)};
}

indexing::ShaderIndex Request::IndexAround(uint32_t offset, bool is_cursor) {
  return {snapshot.InputOf(context), {file.key(), offset, is_cursor}};
}

void Request::ThrowIfCancelled() const {
  if (is_cancelled) throw ResponseError{ErrorCode::kRequestCancelled, "the request was cancelled"};
}

}  // namespace glslang_ext::lsp
