#pragma once

#include <string>

#include "Driver/language_server/json_values.h"
#include "Driver/language_server/positions.h"

namespace glslang_ext::lsp {

enum class ErrorCode : int {
  kParseError = -32700,
  kInvalidRequest = -32600,
  kMethodNotFound = -32601,
  kInvalidParams = -32602,
  kInternalError = -32603,
  kServerNotInitialized = -32002,
  kRequestCancelled = -32800,
  kRequestFailed = -32803,
};

// Thrown to answer a request with an error.
struct ResponseError {
  ErrorCode code;
  std::string message;
};

// What the client has said that it can do.
struct ClientTraits {
  PositionEncoding encoding = PositionEncoding::kUtf16;
  bool shows_markdown = false;
  bool takes_label_offsets = false;
  bool takes_quick_fixes = false;
  bool nests_symbols = false;
  bool prepares_rename = false;
  bool watches_files = false;
};

inline TextPosition ReadPosition(JsonView position) {
  const int64_t line = position["line"].integer().value_or(-1);
  const int64_t character = position["character"].integer().value_or(-1);
  if (line < 0 || character < 0)
    throw ResponseError{ErrorCode::kInvalidParams, "a position needs a `line` and a `character`"};
  return {static_cast<size_t>(line), static_cast<size_t>(character)};
}

inline std::string_view ReadString(JsonView object, std::string_view key) {
  if (object[key].Is(JsonView::Kind::kString)) return object[key].text();
  throw ResponseError{ErrorCode::kInvalidParams, '`' + std::string(key) + "` must be a string"};
}

}  // namespace glslang_ext::lsp
