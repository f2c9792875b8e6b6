#pragma once

#include <optional>
#include <span>
#include <vector>

#include "glslang-ext/base/context.h"
#include "glslang-ext/preprocessor/lexer.h"
#include "glslang-ext/preprocessor/macro.h"
#include "glslang-ext/preprocessor/provenance.h"

namespace glslang_ext {

// Reads tokens from a lexer and replaces macros by the rules of C++. Only an argument's own
// expansion recurses; rescanning is a stack of token buffers, which are reused.
class Expander {
 public:
  // With `keeps_bad_calls`, a call that cannot be expanded leaves its arguments.
  Expander(MacroTable& macros, Context& context, bool keeps_bad_calls)
      : macros_(macros), context_(context), keeps_bad_calls_(keeps_bad_calls) {}

  void ReadFrom(Lexer& lexer) { lexer_ = &lexer; }
  // What `__FILE__` gives; without a number it gives the file's name.
  void set_file_number(std::optional<int> file_number) { file_number_ = file_number; }

  void Read(Token& token) {
    for (;;) {
      ReadUnexpanded(token);
      if (token.kind != TokenKind::kIdentifier) return;
      Macro* macro = macros_.Find(token.name);
      if (macro == nullptr || !Expand(token, *macro)) return;
    }
  }
  Token Next() {
    Token token;
    Read(token);
    return token;
  }
  // Appends what Read gives, until `tokens` has `limit`. Gives the first token that does not fit,
  // or is not IsPlain.
  Token ReadPlainTokens(std::vector<Token>& tokens, size_t limit);
  Token NextUnexpanded() {
    Token token;
    ReadUnexpanded(token);
    return token;
  }

  // Forgets the rest of an expansion that a directive did not read to its end.
  void Discard();

  // A limit was passed and reported. The input then seems to have ended.
  bool gave_up() const { return gave_up_; }

  std::vector<MacroUse> TakeUses() { return std::move(uses_); }

 private:
  using Buffer = std::vector<Token>;

  struct Frame {
    Buffer tokens;
    size_t next = 0;
    // Whose expansion this is. Null for an argument, whose end is the end of the input.
    Macro* macro = nullptr;
  };

  struct Argument {
    Buffer raw;
    std::optional<Buffer> expanded;  // When first needed.
  };

  void ReadUnexpanded(Token& token) {
    if (frames_.empty() && pending_flags_ == 0 && !gave_up_) return lexer_->Read(token);
    ReadFromFrames(token);
  }
  bool NamesMacro(const Token& token) {
    return token.kind == TokenKind::kIdentifier && macros_.Find(token.name) != nullptr;
  }
  bool NamesExpandingMacro(const Token& token) {
    return NamesMacro(token) && macros_.Find(token.name)->is_expanding;
  }
  void ReadFromFrames(Token& token);
  void CopyPlainTokens(Frame& frame, Buffer& tokens, size_t most);
  void PopFinishedFrames();
  void PopFrame();
  bool NextIsLeftParen();

  // False if `name` stands for itself, or was changed into its value.
  bool Expand(Token& name, Macro& macro);
  void RecordUse(const Token& name, const Macro& macro);
  void KeepArguments(const Token& name, size_t first_argument, bool is_closed);
  void ReplaceByPlace(Token& name, Macro::Kind kind);
  bool ReadArguments(Token& name, const Macro& macro);
  void ContinueArgument(size_t& depth);
  bool CheckArgumentCount(const Token& name, const Macro& macro, size_t first_argument);
  void ExpandArgument(size_t index, const Token& name);
  Buffer Substitute(const Token& name, const Macro& macro, size_t first_argument);
  void AppendItem(const BodyItem& item, const Token& name, size_t first_argument, Buffer& out);
  Token Quote(std::span<const Token> tokens, const Token& name);
  void PasteAt(size_t index, const Token& name, Buffer& out);
  Name InternMadeToken(std::string_view text, const Token& name);

  bool Spend(size_t tokens);
  void ReportExpansionLimit();
  Buffer TakeBuffer();
  void Recycle(Buffer buffer);

  MacroTable& macros_;
  Context& context_;
  const bool keeps_bad_calls_;
  Lexer* lexer_ = nullptr;
  std::optional<int> file_number_ = 0;

  std::vector<Frame> frames_;
  std::vector<Argument> arguments_;  // Of all calls in progress, the innermost last.
  std::vector<Buffer> spare_buffers_;
  uint8_t pending_flags_ = 0;  // The spacing of a macro's name, for the token that takes its place.

  std::vector<MacroUse> uses_;
  Token outermost_use_;
  size_t nesting_ = 0;
  size_t spent_on_use_ = 0;
  size_t spent_in_total_ = 0;
  bool gave_up_ = false;
};

}  // namespace glslang_ext
