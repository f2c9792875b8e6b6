#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "Driver/reflection/c_names.h"
#include "SPIRV/inspect/reflection.h"

namespace glslang_ext {

// Writes the C functions that say where resources lie in a heap, and the constants that say where
// push constants lie in a bank.
class CFunctions {
 public:
  struct Style {
    std::string prefix;
    std::string part_prefix;  // Of the functions for shared parts.
    std::function<std::string(const std::string& wanted)> declare;
    bool names_parameters = true;  // Otherwise they are only numbered.
  };

  // `shared_parts` are as in a Reflection.
  CFunctions(const spirv::Formulas& formulas, std::span<const spirv::Formula> shared_parts,
             Style style);

  // Does nothing for one that is in neither.
  void Add(const spirv::Resource& resource);

  const std::string& text() const { return text_; }
  // The inspector has not counted the parameters that each function takes on from its parts.
  bool is_too_long() const;

 private:
  struct SharedPart {
    std::string function;
    std::vector<const spirv::FormulaSymbol*> symbols;  // Its parameters stand for them.
  };
  struct Code;

  void AddBank(const spirv::Resource& resource);
  void AddFunction(const std::string& name, spirv::Formula formula);
  void AddSharedPart(spirv::Formula part);
  Code Translate(spirv::Formula formula) const;
  std::vector<const spirv::FormulaSymbol*> SymbolsOf(spirv::Formula formula) const;

  const spirv::Formulas& formulas_;
  const std::span<const spirv::Formula> shared_formulas_;
  const Style style_;
  CScope stems_;
  CScope taken_in_functions_;
  std::string text_;
  std::vector<SharedPart> shared_parts_;  // One for each of `shared_formulas_`.
  std::set<std::pair<std::string, std::vector<spirv::Formula>>> written_;
};

}  // namespace glslang_ext
