#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "SPIRV/analysis/formula.h"

namespace glslang_ext::spirv {

struct FormulaStyle {
  std::function<std::string(const FormulaSymbol&)> name_of;
  std::string function_prefix;   // Before `align` and `max`.
  std::string temporary_prefix;  // Before a temporary's number.
  std::string number_suffix;
  // Sorted. Within a formula these are not written out, but named by their position here.
  std::span<const Formula> shared_parts;
  std::function<std::string(size_t position)> name_of_shared_part;
};

// A C expression. Long parts are given names, since shared parts that were written out each time
// could make the text grow exponentially.
struct FormulaText {
  struct Temporary {
    std::string name;
    std::string expression;
  };

  std::vector<Temporary> temporaries;  // Each may use those before it.
  std::string expression;
};

FormulaText WriteFormula(const Formulas& formulas, Formula formula, const FormulaStyle& style);

// On one line: "align(4, image) + 2 * image", or "$1 + 8 where $1 = ...". The first of
// `shared_parts` is called "@1".
std::string ToString(const Formulas& formulas, Formula formula,
                     std::span<const Formula> shared_parts = {});

}  // namespace glslang_ext::spirv
