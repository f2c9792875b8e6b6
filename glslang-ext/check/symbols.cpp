#include "glslang-ext/check/symbols.h"

namespace glslang_ext {

SymbolTable::Scope::Scope(SymbolTable& table)
    : table_(table),
      names_before_(table.declared_.size()),
      precisions_before_(table.precisions_.size()) {
  ++table_.depth_;
}

SymbolTable::Scope::~Scope() {
  for (; table_.declared_.size() > names_before_; table_.declared_.pop_back()) {
    Symbol*& slot = table_.innermost_[table_.declared_.back().index()];
    slot = slot->shadowed;
  }
  table_.precisions_.resize(precisions_before_);
  --table_.depth_;
}

Symbol* SymbolTable::FindInThisScope(Name name) const {
  Symbol* symbol = Find(name);
  return symbol != nullptr && symbol->depth == depth_ ? symbol : nullptr;
}

void SymbolTable::Declare(Name name, const Symbol& symbol) {
  Symbol* added = arena_.New<Symbol>(symbol);
  added->depth = depth_;
  added->shadowed = std::exchange(Slot(name), added);
  declared_.push_back(name);
}

void SymbolTable::DeclareOutermost(Name name, const Symbol& symbol) {
  CHECK(Find(name) == nullptr);
  Slot(name) = arena_.New<Symbol>(symbol);
}

QualifierSet SymbolTable::DefaultPrecision(const Type* type) const {
  for (auto entry = precisions_.rbegin(); entry != precisions_.rend(); ++entry) {
    if (entry->first == type) return {entry->second};
  }
  return {};
}

Symbol*& SymbolTable::Slot(Name name) {
  if (name.index() >= innermost_.size()) innermost_.resize(size_t{name.index()} * 2 + 64);
  return innermost_[name.index()];
}

}  // namespace glslang_ext
