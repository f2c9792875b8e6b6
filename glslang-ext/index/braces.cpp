#include "glslang-ext/index/braces.h"

#include <algorithm>

namespace glslang_ext::indexing {
namespace {

using enum TokenKind;

// `tokens` end with kEnd.
bool StartsGlobal(std::span<const Token> tokens) {
  const std::string_view word = tokens[0].name.text();
  if (word == "layout" || word == "struct") return true;
  return tokens[0].kind == kIdentifier && tokens[1].kind == kIdentifier &&
         tokens[2].kind == kLeftParen && word != "return" && word != "else" && word != "do";
}

void DropSurplus(std::vector<Token>& tokens, size_t surplus, const SourceManager& sources) {
  size_t depth = 0;
  for (Token& token : tokens) {
    if (token.kind == kLeftBrace) ++depth;
    if (token.kind != kRightBrace) continue;
    const bool is_indented = IndentationAt(sources, token.span.begin).value_or(0) > 0;
    if (depth > 1 || (depth == 1 && !is_indented)) {
      --depth;
      continue;
    }
    token.kind = kSemicolon;
    if (--surplus == 0) return;
  }
}

struct OpenBrace {
  bool is_line_indented;
  bool starts_initializer;
};

// `tokens` end with kEnd.
bool EndsInitializer(std::span<const Token> tokens, bool starts_line) {
  return tokens[0].kind == kSemicolon ||
         (starts_line && tokens[0].kind == kIdentifier && tokens[1].kind == kIdentifier);
}

// The positions before which a `}` belongs, once for each.
std::vector<uint32_t> FindMissing(std::span<const Token> tokens, size_t count,
                                  const SourceManager& sources) {
  std::vector<uint32_t> missing;
  std::vector<OpenBrace> open;
  bool is_line_indented = false;
  for (uint32_t at = 0; at < tokens.size() && missing.size() < count; ++at) {
    const Token& token = tokens[at];
    const std::optional<size_t> indentation = IndentationAt(sources, token.span.begin);
    if (indentation) is_line_indented = *indentation > 0;
    size_t stay_open = open.size();
    if (token.kind == kEnd || (indentation == size_t{0} && StartsGlobal(tokens.subspan(at)))) {
      stay_open = 0;
    } else if (indentation == size_t{0} && token.kind == kRightBrace) {
      while (stay_open > 1 && open[stay_open - 1].is_line_indented) --stay_open;
    } else if (EndsInitializer(tokens.subspan(at), indentation.has_value())) {
      while (stay_open > 0 && open[stay_open - 1].starts_initializer) --stay_open;
    }
    for (; open.size() > stay_open && missing.size() < count; open.pop_back())
      missing.push_back(at);
    if (token.kind == kLeftBrace) {
      const bool starts_initializer = (at > 0 && tokens[at - 1].kind == kAssign) ||
                                      (!open.empty() && open.back().starts_initializer);
      open.push_back({is_line_indented, starts_initializer});
    }
    if (token.kind == kRightBrace && !open.empty()) open.pop_back();
  }
  return missing;
}

// Each is followed by a `;`, which ends a struct and does no harm after a body.
void AddMissing(PreprocessedShader& shader, const std::vector<uint32_t>& missing) {
  TokenStream& stream = shader.stream();
  std::vector<Token> tokens;
  tokens.reserve(stream.tokens.size() + 2 * missing.size());
  auto next = missing.begin();
  for (uint32_t at = 0; at < stream.tokens.size(); ++at) {
    for (; next != missing.end() && *next == at; ++next) {
      const uint32_t end = tokens.back().span.end;
      tokens.insert(tokens.end(), {{kRightBrace, 0, {end, end}}, {kSemicolon, 0, {end, end}}});
    }
    tokens.push_back(stream.tokens[at]);
  }
  stream.tokens = std::move(tokens);
  const auto shift = [&](auto& events) {
    for (auto& event : events) {
      event.token_index += static_cast<uint32_t>(
          2 *
          (std::upper_bound(missing.begin(), missing.end(), event.token_index) - missing.begin()));
    }
  };
  shift(stream.extension_changes);
  shift(stream.pragmas);
  shift(shader.macro_changes());
}

}  // namespace

void BalanceBraces(PreprocessedShader& shader) {
  std::vector<Token>& tokens = shader.stream().tokens;
  size_t opened = 0;
  size_t closed = 0;
  for (const Token& token : tokens) {
    opened += token.kind == kLeftBrace;
    closed += token.kind == kRightBrace;
  }
  if (closed > opened) DropSurplus(tokens, closed - opened, shader.sources());
  if (opened > closed) AddMissing(shader, FindMissing(tokens, opened - closed, shader.sources()));
}

}  // namespace glslang_ext::indexing
