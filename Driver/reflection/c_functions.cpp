#include "Driver/reflection/c_functions.h"

#include <algorithm>
#include <map>

#include "Driver/reflection/c_file.h"
#include "SPIRV/analysis/formula_text.h"
#include "SPIRV/inspect/listing_budget.h"

namespace glslang_ext {
namespace {

using spirv::Formula;
using spirv::FormulaSymbol;

bool IsAmongSizes(const FormulaSymbol& symbol) {
  return symbol.kind == FormulaSymbol::Kind::kDescriptorSize && symbol.name != "tensor";
}

}  // namespace

// A formula as the pieces of a C function.
struct CFunctions::Code {
  std::vector<const FormulaSymbol*> symbols;
  std::string parameters = "glslang_ext_descriptor_sizes sizes";
  std::string statements;
  std::string expression;
  size_t known_count = 0;  // The room in `_known` that the shared parts which it calls need.
};

CFunctions::CFunctions(const spirv::Formulas& formulas, std::span<const Formula> shared_parts,
                       Style style)
    : formulas_(formulas),
      shared_formulas_(shared_parts),
      style_(std::move(style)),
      taken_in_functions_(style_.prefix) {
  CPrelude(taken_in_functions_);
  taken_in_functions_.Declare("sizes");
  for (const Formula part : shared_parts) AddSharedPart(part);
}

bool CFunctions::is_too_long() const {
  return text_.size() > spirv::ListingBudget::kMaxMebibytes << 20;
}

void CFunctions::Add(const spirv::Resource& resource) {
  if (resource.bank || resource.member_offset) AddBank(resource);
  if (!resource.heap) return;

  std::vector<Formula> place{resource.heap->offset};
  for (const spirv::ArrayDimension& dimension : resource.dimensions) {
    place.push_back(dimension.stride);
  }
  if (!written_.emplace(resource.name, place).second) return;

  // One stem, so that two names that read alike do not trade functions.
  const std::string stem = stems_.Declare(style_.prefix + resource.name);
  text_ += "\n// " + CCommentText(resource.name) + ": " + std::string(ToString(resource.kind)) +
           (resource.heap->is_sampler_heap ? " in the sampler heap\n" : " in the resource heap\n");
  AddFunction(stem + "_offset", place[0]);
  for (size_t i = 1; i < place.size(); ++i) {
    AddFunction(stem + "_stride" + (i == 1 ? "" : std::to_string(i)), place[i]);
  }
}

void CFunctions::AddBank(const spirv::Resource& resource) {
  if (!written_.emplace(resource.name, std::vector<Formula>()).second) return;
  const std::string stem = stems_.Declare(style_.prefix + resource.name);
  text_ += "\n// " + CCommentText(resource.name) + ": push constants\nenum { " +
           style_.declare(stem + "_bank") + " = " + std::to_string(resource.bank.value_or(0)) +
           ", " + style_.declare(stem + "_member_offset") + " = " +
           std::to_string(resource.member_offset.value_or(0)) + " };\n";
}

void CFunctions::AddFunction(const std::string& name, Formula formula) {
  if (is_too_long()) return;
  const Code code = Translate(formula);
  text_ += "static inline uint32_t " + style_.declare(name) + "(" + code.parameters + ") {\n";
  if (code.known_count != 0) {
    text_ += "  uint64_t _known[" + std::to_string(code.known_count) + "] = {0};\n";
  }
  text_ += code.statements + "  return " + code.expression + ";\n}\n";
}

// It remembers its value for the rest of one call, or parts that each use the one before twice
// would take exponential time.
void CFunctions::AddSharedPart(Formula part) {
  if (is_too_long()) return;
  Code code = Translate(part);
  const std::string slot = "_known[" + std::to_string(shared_parts_.size()) + ']';
  std::string name =
      style_.declare(style_.part_prefix + "part" + std::to_string(shared_parts_.size() + 1));
  if (shared_parts_.empty()) text_ += "\n// Parts that the functions below share.\n";
  text_ += "static inline uint32_t " + name + "(uint64_t* _known, " + code.parameters +
           ") {\n  if (" + slot + ") return (uint32_t)(" + slot + " - 1u);\n" + code.statements +
           "  const uint32_t _value = " + code.expression + ";\n  " + slot +
           " = (uint64_t)_value + 1u;\n  return _value;\n}\n";
  shared_parts_.push_back({std::move(name), std::move(code.symbols)});
}

// Whatever the formula needs besides the three sizes becomes a parameter.
CFunctions::Code CFunctions::Translate(Formula formula) const {
  Code code{.symbols = SymbolsOf(formula)};
  CScope locals = taken_in_functions_;
  std::map<const FormulaSymbol*, std::string> spellings;
  code.statements = "  (void)sizes;\n";
  for (const FormulaSymbol* symbol : code.symbols) {
    if (IsAmongSizes(*symbol)) {
      spellings[symbol] = "sizes." + symbol->name;
      code.statements.clear();
    } else {
      spellings[symbol] = locals.Declare(style_.names_parameters ? symbol->name : "value");
      code.parameters += ", uint32_t " + spellings[symbol];
    }
  }

  const auto call_shared_part = [&](size_t position) {
    code.known_count = std::max(code.known_count, position + 1);
    std::string call = shared_parts_[position].function + "(_known, sizes";
    for (const FormulaSymbol* symbol : shared_parts_[position].symbols) {
      if (!IsAmongSizes(*symbol)) call += ", " + spellings[symbol];
    }
    return call + ')';
  };
  // No name from a CScope starts with an underscore.
  spirv::FormulaText text =
      WriteFormula(formulas_, formula,
                   {.name_of = [&](const FormulaSymbol& symbol) { return spellings[&symbol]; },
                    .function_prefix = "glslang_ext_",
                    .temporary_prefix = "_part",
                    .number_suffix = "u",
                    .shared_parts = shared_formulas_,
                    .name_of_shared_part = call_shared_part});
  for (const spirv::FormulaText::Temporary& temporary : text.temporaries) {
    code.statements += "  const uint32_t " + temporary.name + " = " + temporary.expression + ";\n";
  }
  code.expression = std::move(text.expression);
  return code;
}

// In the order of a function's parameters.
std::vector<const FormulaSymbol*> CFunctions::SymbolsOf(Formula formula) const {
  const auto is_long = [&](Formula part) { return formulas_.IsLong(part); };
  std::vector<const FormulaSymbol*> symbols;
  for (const Formula part : formulas_.PartsOf(formula, is_long)) {
    if (formulas_[part].kind == spirv::Formulas::Node::Kind::kSymbol) {
      symbols.push_back(&formulas_.SymbolOf(formulas_[part]));
    } else if (part != formula && is_long(part)) {
      const size_t position =
          std::lower_bound(shared_formulas_.begin(), shared_formulas_.end(), part) -
          shared_formulas_.begin();
      const std::vector<const FormulaSymbol*>& inner = shared_parts_[position].symbols;
      symbols.insert(symbols.end(), inner.begin(), inner.end());
    }
  }
  std::sort(symbols.begin(), symbols.end(),
            [](const FormulaSymbol* a, const FormulaSymbol* b) { return *a < *b; });
  symbols.erase(std::unique(symbols.begin(), symbols.end()), symbols.end());
  return symbols;
}

}  // namespace glslang_ext
