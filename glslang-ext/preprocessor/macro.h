#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "glslang-ext/api/target.h"
#include "glslang-ext/base/context.h"
#include "glslang-ext/preprocessor/lexer.h"
#include "glslang-ext/preprocessor/token.h"

namespace glslang_ext {

// One step of a macro's expansion: a token to copy, or a parameter whose argument goes here.
struct BodyItem {
  enum class Role : uint8_t { kToken, kExpandedArgument, kRawArgument, kQuotedArgument };

  Role role = Role::kToken;
  TokenKind kind = TokenKind::kEnd;
  uint8_t flags = 0;
  bool pastes_to_previous = false;  // It followed `##`.
  uint16_t parameter = 0;
  uint32_t written_at = 0;
  Name name;
};

struct Macro {
  enum class Kind : uint8_t { kObject, kFunction, kLine, kFile };

  Kind kind = Kind::kObject;
  bool is_expanding = false;
  Span defined_at;  // Empty if it is predefined.
  std::span<const Name> parameters;
  std::span<const BodyItem> body;
};

// What decides which macros are predefined.
struct MacroEnvironment {
  LanguageVersion version;
  Stage stage;
  bool is_vulkan;
};

class MacroTable {
 public:
  MacroTable(const MacroEnvironment& environment, Context& context)
      : environment_(environment), context_(context) {}

  Macro* Find(Name name) { return SlotOf(name).macro; }

  // These read the rest of a `#define` or `#undef`, from after the macro's name.
  void Define(const Token& name, Lexer& lexer, bool may_be_reserved);
  void Undefine(const Token& name, bool may_be_reserved);

 private:
  struct Slot {
    Macro* macro = nullptr;
    // A predefined macro is made when its name is first seen, so start-up costs nothing.
    bool is_looked_up = false;
  };

  Slot& SlotOf(Name name) {
    const uint32_t index = name.index();
    return index < slots_.size() && slots_[index].is_looked_up ? slots_[index] : LookUp(name);
  }
  Slot& LookUp(Name name);
  Macro* MakePredefined(std::string_view name);
  bool CheckName(const Token& name);
  bool ReadParameters(const Token& name, Lexer& lexer);
  bool ReadBody(Token token, Lexer& lexer);
  BodyItem MakeItem(const Token& token) const;

  MacroEnvironment environment_;
  Context& context_;
  std::vector<Slot> slots_;  // By Name::index().
  // Of the definition being read.
  std::vector<Name> parameters_;
  std::vector<BodyItem> body_;
};

}  // namespace glslang_ext
