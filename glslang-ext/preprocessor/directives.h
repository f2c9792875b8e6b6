#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "glslang-ext/preprocessor/expander.h"
#include "glslang-ext/preprocessor/preprocessor.h"
#include "glslang-ext/preprocessor/version.h"

namespace glslang_ext {

// The state behind Preprocess. preprocessor.cpp has the main loop and the stack of files,
// conditionals.cpp the `#if` family, and directives.cpp the rest.
class Preprocessor {
 public:
  struct OpenFile {
    OpenFile(SourceFile& file, Context& context) : source(file), lexer(file, context) {}

    SourceFile& source;
    Lexer lexer;
    std::string identity;
    size_t outer_conditionals = 0;  // How many were open when the file was entered.
    bool is_preamble = false;
    // What `#line` last said of the file. A name takes the number's place.
    std::optional<int> number;
    bool is_named = false;
  };

  // `main` has been read up to the end of its `#version`.
  Preprocessor(std::unique_ptr<OpenFile> main, const VersionDirective& version,
               const PreprocessOptions& options, Context& context);

  TokenStream Run() &&;

  // Adds a source to `context`; null, and an error at `span`, if it cannot be read as GLSL.
  static std::unique_ptr<OpenFile> Open(std::string name, std::string text, Span span,
                                        Context& context);

 private:
  struct Conditional {
    Span opened_at;
    bool is_decided;  // No later branch can be taken.
    bool has_else = false;
  };

  // preprocessor.cpp
  void ExpectTokensOf(const SourceFile& source);
  void Push(std::unique_ptr<OpenFile> file);
  void Pop();
  void Resume();
  void EmitUnusual(Token token);
  void Include();
  bool has_stopped() const { return stopped_ || expander_.gave_up() || diagnostics_.is_full(); }
  OpenFile& file() { return *files_.back(); }
  Lexer& lexer() { return files_.back()->lexer; }
  uint32_t token_index() const { return static_cast<uint32_t>(stream_.tokens.size()); }

  // conditionals.cpp. Each takes the span of its `#` and name.
  bool HandleConditional(std::string_view name, Span span);
  void If(std::string_view name, Span span);
  void Else(std::string_view name, Span span);
  void Endif(Span span);
  bool CheckInConditional(std::string_view name, Span span);
  bool ReadCondition(std::string_view name);
  bool Branch(Span conditional, Span span, bool is_taken) {
    DirectiveRecorder* recorder = options_.recorder;
    return recorder != nullptr ? recorder->Branch(conditional, span, is_taken) : is_taken;
  }
  void CloseConditionals();

  // directives.cpp
  void HandleDirective(const Token& hash);
  void Dispatch(const Token& name, Span span);
  void DefineOrUndefine(bool is_define);
  void SetExtension(Span span);
  void ChangeExtensions(const Token& name, std::string_view behavior);
  void AddPragma(Span span);
  void SetLine();
  void RaiseError(Span span);
  std::optional<Token> Expect(TokenKind kind, std::string_view what);
  bool ExpectEnd(const Token& token);
  std::vector<Token> ReadRestOfLine();
  void Keep(Span span, std::string text);

  const PreprocessOptions& options_;
  Context& context_;
  Diagnostics& diagnostics_;
  VersionDirective version_;
  MacroTable macros_;
  Expander expander_;
  TokenStream stream_;

  std::vector<std::unique_ptr<OpenFile>> files_;
  std::unique_ptr<OpenFile> included_;  // To be entered when its directive has ended.
  std::unordered_set<std::string> included_once_;
  size_t include_count_ = 0;

  std::vector<Conditional> conditionals_;
  // While lines are being skipped, how many conditionals were open when that began; else 0.
  size_t skipping_depth_ = 0;

  ExtensionSet requested_;
  ExtensionSet ever_enabled_;
  // Its headers stand in for extensions, and define `GL_` names.
  bool has_spirv_intrinsics_ = false;
  bool stopped_ = false;  // Going on would only report the consequences of an error.
};

}  // namespace glslang_ext
