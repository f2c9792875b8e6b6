#pragma once

#include <optional>
#include <vector>

#include "glslang-ext/index/shader_index.h"
#include "glslang-ext/parser/parser.h"

namespace glslang_ext::indexing {

constexpr uint32_t kAbsent = UINT32_MAX;

// One declaration. Its places are positions in the tokens, and it knows others by their numbers.
struct Entity {
  NameKind kind = NameKind::kVariable;
  Name name;             // None for a struct or block without one.
  uint32_t token = 0;    // Its name, or else its brace.
  uint32_t first = 0;    // Where its declaration starts, with any qualifiers.
  uint32_t type_at = 0;  // What follows those.
  uint32_t last = 0;     // For a function, only the end of its parameters.
  // A function or a buffer reference may be declared several times. Uses refer to the first, which
  // knows the one that has the body.
  uint32_t original = kAbsent;
  uint32_t definition = kAbsent;
  uint32_t parent = kAbsent;  // The function of a local, or the struct or block of a member.
  uint32_t first_member = 0;
  uint32_t member_count = 0;
  const Type* type = nullptr;  // Of a function, its result. It may be the error type, or null.
  const Type* body = nullptr;  // Of a struct or block that passed its checks.
  const Variable* variable = nullptr;
};

// What one token turned out to mean.
struct TokenMeaning {
  uint32_t entity = kAbsent;
  bool is_word = false;  // Of the language.
  bool is_declaration = false;
  bool is_guess = false;
  // Of a `.`, what comes before it; of a built-in function, the call.
  const Expr* expr = nullptr;
};

// What a `.` selects from. A struct or block with an error has no type, and yet has members.
struct Selection {
  const Type* type = nullptr;
  const Entity* owner = nullptr;
};

// Parses a shader, and keeps what each identifier means. The parser gets tokens whose spans are
// their own positions, since all tokens of a macro's expansion share one real span; so any span
// that the checker keeps identifies a token.
class NameRecord final : private NameRecorder {
 public:
  // What was in scope when the parser came to the cursor, or else at the end.
  struct Visible {
    Name name;
    const Symbol* symbol;
  };
  struct PassedArgument {
    uint32_t open;
    const Type* type;
  };

  NameRecord(PreprocessedShader& shader, const IndexInput& input, const Focus& focus);

  PreprocessedShader& shader() { return shader_; }
  Checker& checker() { return *parser_; }
  HeapLayoutTable& heap_layouts() { return *heap_layouts_; }
  Name Intern(std::string_view text) { return parser_->names.Intern(text); }

  const std::vector<Token>& tokens() const { return shader_.stream().tokens; }
  const std::vector<TokenMeaning>& meanings() const { return meanings_; }
  const std::vector<Entity>& entities() const { return entities_; }
  const std::vector<Visible>& visible() const { return visible_; }
  // Only with a cursor.
  const std::vector<PassedArgument>& arguments() const { return arguments_; }
  // The token at the cursor; kAbsent if it is in a directive, or a macro dropped it.
  uint32_t cursor() const { return cursor_; }

  static uint32_t PositionOf(Span checked) { return checked.begin - 1; }
  // Where the token took effect: for one from a macro's body, the use of that macro.
  Span SpanOf(size_t position) const { return spans_[position]; }
  FileRange WrittenRangeOf(size_t position) const;
  FileRange WrittenRangeOf(const MacroUse& use) const;
  // Null if the tokens lie in two files.
  std::optional<FileRange> RangeOf(const Entity& entity) const;

  // These give null if there is none.
  const Entity* EntityAt(size_t position) const;
  const Entity* EntityOf(const Symbol* symbol, Name name) const;
  const Entity& DefinitionOf(const Entity& entity) const;
  std::span<const Entity> MembersOf(const Entity& owner) const {
    return std::span(entities_).subspan(owner.first_member, owner.member_count);
  }
  Selection SelectionAt(size_t dot) const;
  // Those that are defined at the focus, each once.
  std::vector<const MacroChange*> MacrosAtFocus() const;

  // The token that closes the bracket at `open`, or the last one before something else does.
  uint32_t Closing(uint32_t open) const;
  bool StartsLine(size_t position) const override;

 private:
  struct QualifierRun {
    uint32_t begin;
    uint32_t end;
  };

  // name_recording.cpp
  void Take(size_t position) override;
  void TakeAsWord() override;
  void Select(const Expr* base) override;
  void Pass(size_t open, const Expr* argument) override;
  void Call(Span name, const Expr* call) override;
  void Qualify(size_t begin, size_t end) override;
  void ListMembers(size_t open, std::span<const WrittenMember> members) override;
  void MakeStruct(const Type* type) override;
  void Declare(Name name, const Symbol& symbol) override;
  void DeclareFunction(Span name, const Function& function, std::span<Variable* const> parameters,
                       bool is_definition) override;
  size_t Resume(BrokenConstruct construct, size_t start, size_t position) override;

  void FindCursor();
  void NoteVisible();
  void ResolveMember(size_t position);
  uint32_t NumberOf(const Entity* entity) const;
  Entity& Add(NameKind kind, uint32_t token, uint32_t parent);
  void ForgetQualifiersAfter(uint32_t position);
  uint32_t Enclosing() const { return parser_->symbols.at_global_scope() ? kAbsent : function_; }

  PreprocessedShader& shader_;
  const Focus focus_;
  std::vector<ResourceLimit> limits_;
  LanguageOptions options_;
  std::optional<Parser> parser_;
  std::optional<HeapLayoutTable> heap_layouts_;

  std::vector<Span> spans_;
  std::vector<TokenMeaning> meanings_;
  std::vector<Entity> entities_;
  std::vector<QualifierRun> qualifiers_;  // In order, without those of finished lists.
  std::vector<Visible> visible_;
  std::vector<PassedArgument> arguments_;
  uint32_t function_ = kAbsent;  // Whose body came last.
  uint32_t cursor_ = kAbsent;
  bool has_reached_cursor_ = false;
};

}  // namespace glslang_ext::indexing
