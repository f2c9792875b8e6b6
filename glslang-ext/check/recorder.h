#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "glslang-ext/check/declarations.h"

namespace glslang_ext {

// What held a syntax error.
enum class BrokenConstruct : uint8_t { kDeclaration, kStatement, kMember, kParameters };

// Watches the parser and the checker for an editor; a compile has none. With one, the parser also
// makes what it can of unfinished code, rather than one message for each mistake. A position is an
// index into the tokens.
class NameRecorder {
 public:
  // Of each token, as soon as the parser has taken it.
  virtual void Take(size_t position) = 0;
  // The identifier just taken is a word of the grammar, such as a layout qualifier, and no name.
  virtual void TakeAsWord() = 0;
  // The token just taken is a `.` after `base`.
  virtual void Select(const Expr* base) = 0;
  // `open` is the parenthesis of the call.
  virtual void Pass(size_t open, const Expr* argument) = 0;
  virtual void Call(Span name, const Expr* call) = 0;

  // The qualifiers of a declaration, member or parameter, even if there are none.
  virtual void Qualify(size_t begin, size_t end) = 0;
  // Those of the struct or block whose brace is at `open`, before it is checked.
  virtual void ListMembers(size_t open, std::span<const WrittenMember> members) = 0;
  virtual void MakeStruct(const Type* type) = 0;
  virtual void Declare(Name name, const Symbol& symbol) = 0;
  // `function` is the same for all declarations of one overload.
  virtual void DeclareFunction(Span name, const Function& function,
                               std::span<Variable* const> parameters, bool is_definition) = 0;

  virtual bool StartsLine(size_t position) const = 0;
  // Where to go on after a syntax error at `position`, in a construct that began at `start`.
  virtual size_t Resume(BrokenConstruct construct, size_t start, size_t position) = 0;

 protected:
  ~NameRecorder() = default;
};

}  // namespace glslang_ext
