#include "glslang-ext/preprocessor/directives.h"

#include <algorithm>

#include "glslang-ext/preprocessor/condition.h"
#include "glslang-ext/preprocessor/spelling.h"

namespace glslang_ext {
namespace {

using enum TokenKind;

bool IsHashes(const Token& token) { return token.kind == kHash || token.kind == kHashHash; }

}  // namespace

// Handles this directive and, while lines are being skipped, those that follow.
void Preprocessor::HandleDirective(const Token& hash) {
  for (Token start = hash; IsHashes(start) && !has_stopped(); start = lexer().Next()) {
    lexer().BeginDirective();
    Token name = lexer().Next();
    // In a skipped group glslang takes any number of `#`, and shipped shaders have `##else`.
    const bool is_doubled = skipping_depth_ != 0 && (start.kind == kHashHash || IsHashes(name));
    while (is_doubled && IsHashes(name)) name = lexer().Next();
    const Span span = Join(start.span, name.span);
    const bool is_conditional =
        name.kind == kIdentifier && HandleConditional(name.name.text(), span);
    if (is_conditional && is_doubled) {
      diagnostics_.Warning(span, "doubled-hash", "this is read as `#{}`; remove the extra `#`",
                           name.name);
    }
    if (!is_conditional && skipping_depth_ == 0 && name.kind != kEnd) Dispatch(name, span);
    expander_.Discard();
    lexer().EndDirective();
    if (skipping_depth_ == 0) break;
    lexer().SkipToDirective();
  }
  if (included_ != nullptr) Push(std::move(included_));
}

void Preprocessor::Dispatch(const Token& name, Span span) {
  const std::string_view word = name.kind == kIdentifier ? name.name.text() : "";
  if (word == "define" || word == "undef") return DefineOrUndefine(word == "define");
  if (word == "include") return Include();
  if (word == "extension") return SetExtension(span);
  if (word == "pragma") return AddPragma(span);
  if (word == "line") return SetLine();
  if (word == "error") return RaiseError(span);
  if (word == "version") {
    return diagnostics_.Error(span, "version-not-first",
                              "`#version` must come once, before everything else in the shader");
  }
  diagnostics_.Error(span, "unknown-directive", "there is no directive `#{}`", Spelling(name));
}

void Preprocessor::DefineOrUndefine(bool is_define) {
  const std::optional<Token> name = Expect(kIdentifier, "a macro's name");
  if (!name) return;
  const bool may_be_reserved = file().is_preamble || has_spirv_intrinsics_;
  if (is_define) {
    macros_.Define(*name, lexer(), may_be_reserved);
  } else if (ExpectEnd(lexer().Next())) {
    macros_.Undefine(*name, may_be_reserved);
  }
  if (options_.recorder != nullptr)
    options_.recorder->Define(*name, macros_.Find(name->name), token_index());
}

void Preprocessor::SetExtension(Span span) {
  const std::optional<Token> name = Expect(kIdentifier, "an extension's name");
  if (!name || !Expect(kColon, "`:`")) return;
  const Token last = lexer().Next();
  const std::string_view behavior = last.kind == kIdentifier ? last.name.text() : "";
  if (behavior != "require" && behavior != "enable" && behavior != "warn" &&
      behavior != "disable") {
    return ReportExpected("`require`, `enable`, `warn` or `disable`", last, diagnostics_);
  }
  if (!ExpectEnd(lexer().Next())) return;
  span = Join(span, last.span);

  ChangeExtensions(*name, behavior);
  const ExtensionSet enabled = WithImplied(requested_);
  ever_enabled_ = ever_enabled_ | enabled;
  stream_.extension_changes.push_back({token_index(), enabled, span});
  Resume();
  if (options_.for_printing) {
    Keep(span, std::string("#extension ").append(name->name.text()).append(" : ").append(behavior));
  }
}

void Preprocessor::ChangeExtensions(const Token& name, std::string_view behavior) {
  const bool is_disable = behavior == "disable";
  if (name.name.text() == "all") {
    if (!is_disable && behavior != "warn") {
      return diagnostics_.Error(name.span, "enable-all-extensions",
                                "`all` takes `warn` or `disable`, not `{}`", behavior);
    }
    requested_ = is_disable ? ExtensionSet() : ExtensionSet::All();
    return;
  }
  const KnownExtension* known = FindExtension(name.name.text());
  if (known == nullptr && behavior == "require") {
    return diagnostics_.Error(name.span, "unknown-extension", "extension not supported: {}",
                              name.name);
  }
  if (known == nullptr) {
    return diagnostics_.Warning(name.span, "unknown-extension", "extension not supported: {}",
                                name.name);
  }
  if (known->name == "GL_EXT_spirv_intrinsics") has_spirv_intrinsics_ = !is_disable;
  if (is_disable) return requested_.Remove(known->native);
  requested_.Add(known->native);
  if (options_.for_printing) return;
  stream_.named_extensions.Add(known->native);
  std::vector<ForeignExtension>& foreign = stream_.foreign_extensions;
  const auto is_same = [&](const ForeignExtension& other) { return other.name == known->name; };
  if (known->native == Extension::kNone && !diagnostics_.has_errors() &&
      std::none_of(foreign.begin(), foreign.end(), is_same)) {
    foreign.push_back({known->name, name.span});
  }
  CheckExtensionFits(known->native, name.span, version_.version, options_, diagnostics_);
}

void Preprocessor::AddPragma(Span span) {
  const std::vector<Token> tokens = ReadRestOfLine();
  if (tokens.empty()) return;
  if (tokens.size() == 1 && tokens[0].kind == kIdentifier && tokens[0].name.text() == "once") {
    included_once_.insert(file().identity);
    return;
  }
  span = Join(span, tokens.back().span);
  stream_.pragmas.push_back({token_index(), span, context_.arena.Copy(tokens)});
  if (options_.for_printing) Keep(span, "#pragma " + Spell(tokens));
}

void Preprocessor::SetLine() {
  ConditionReader reader(expander_, macros_, version_.version.is_es, diagnostics_);
  const std::optional<int32_t> line = reader.ReadExpression();
  if (!line) return;
  std::string_view name;
  if (reader.next().kind == kString) {
    // Its backslashes are those of a path, not escapes.
    name = reader.Advance().name.text();
    file().number.reset();
    file().is_named = true;
  } else if (reader.next().kind != kEnd) {
    file().number = reader.ReadExpression();
    if (!file().number) return;
  }
  if (!ExpectEnd(reader.next())) return;
  // Before GLSL 3.30 the number was that of the directive's own line.
  const int own_line = version_.version.AtLeast(330, 100) ? 0 : 1;
  file().source.RenumberAfter(lexer().offset(), int64_t{*line} + own_line, name);
  Resume();
}

void Preprocessor::RaiseError(Span span) {
  diagnostics_.Error(span, "error-directive", "#error {}", Spell(ReadRestOfLine()));
}

std::optional<Token> Preprocessor::Expect(TokenKind kind, std::string_view what) {
  const Token token = lexer().Next();
  if (token.kind == kind) return token;
  ReportExpected(what, token, diagnostics_);
  return std::nullopt;
}

bool Preprocessor::ExpectEnd(const Token& token) {
  if (token.kind != kEnd) ReportExpected("the end of the directive", token, diagnostics_);
  return token.kind == kEnd;
}

std::vector<Token> Preprocessor::ReadRestOfLine() {
  constexpr size_t kMostKept = 1024;  // More than any pragma has, or any message needs.
  std::vector<Token> tokens;
  for (Token token = lexer().Next(); token.kind != kEnd; token = lexer().Next()) {
    if (tokens.size() < kMostKept) tokens.push_back(token);
  }
  return tokens;
}

void Preprocessor::Keep(Span span, std::string text) {
  if (options_.for_printing) stream_.directives.push_back({token_index(), span, std::move(text)});
}

}  // namespace glslang_ext
