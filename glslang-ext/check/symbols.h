#pragma once

#include <cstdint>
#include <vector>

#include "glslang-ext/ast/program.h"
#include "glslang-ext/base/arena.h"

namespace glslang_ext {

struct Symbol {
  enum Kind : uint8_t {
    kVariable,
    kBlockMember,  // Member `member` of `variable`, a block without an instance name.
    kType,
    kFunction,  // Its overloads are among the NameFacts.
  };

  Kind kind = kVariable;
  Span span;
  Variable* variable = nullptr;
  uint32_t member = 0;
  const Type* type = nullptr;
  uint32_t depth = 0;
  Symbol* shadowed = nullptr;
};

// The names in scope, and the default precisions, which are scoped alike.
class SymbolTable {
 public:
  explicit SymbolTable(Arena& arena) : arena_(arena) {}

  class Scope {
   public:
    explicit Scope(SymbolTable& table);
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    SymbolTable& table_;
    size_t names_before_;
    size_t precisions_before_;
  };

  bool at_global_scope() const { return depth_ == 0; }
  Symbol* Find(Name name) const {
    return name.index() < innermost_.size() ? innermost_[name.index()] : nullptr;
  }
  Symbol* FindInThisScope(Name name) const;
  // Without the built-ins.
  const std::vector<Name>& names_in_scope() const { return declared_; }
  void Declare(Name name, const Symbol& symbol);
  // Declares in the global scope from within any, for a name that is not in scope yet.
  void DeclareOutermost(Name name, const Symbol& symbol);

  void SetDefaultPrecision(const Type* type, Qualifier precision) {
    precisions_.emplace_back(type, precision);
  }
  // Empty if there is none.
  QualifierSet DefaultPrecision(const Type* type) const;

 private:
  Symbol*& Slot(Name name);

  Arena& arena_;
  uint32_t depth_ = 0;
  std::vector<Symbol*> innermost_;  // By name.
  std::vector<Name> declared_;
  std::vector<std::pair<const Type*, Qualifier>> precisions_;
};

}  // namespace glslang_ext
