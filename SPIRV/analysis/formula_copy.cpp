#include "SPIRV/analysis/formula_copy.h"

#include <algorithm>
#include <set>

#include "glslang-ext/base/hash.h"

namespace glslang_ext::spirv {
namespace {

using Kind = Formulas::Node::Kind;

struct Part {
  std::vector<Formula> operands;  // Of nested maxima, all that they choose among.
  size_t depth = 0;
  uint64_t hash = 0;
};

std::vector<Formula> FlatOperandsOf(const Formulas& formulas, Formula formula) {
  if (formulas[formula].kind != Kind::kMax) return formulas[formula].operands;
  const auto is_leaf = [&](Formula it) { return formulas[it].kind != Kind::kMax; };
  std::vector<Formula> leaves = formulas.PartsOf(formula, is_leaf);
  std::erase_if(leaves, std::not_fn(is_leaf));
  return leaves;
}

std::map<Formula, Part> FindParts(const Formulas& formulas, std::span<const Formula> wanted) {
  std::map<Formula, Part> parts;
  for (std::vector<Formula> pending(wanted.begin(), wanted.end()); !pending.empty();) {
    const auto [part, is_new] = parts.try_emplace(pending.back());
    pending.pop_back();
    if (!is_new) continue;
    const auto& operands = part->second.operands = FlatOperandsOf(formulas, part->first);
    pending.insert(pending.end(), operands.begin(), operands.end());
  }
  return parts;
}

// A symbol counts by its place among the others, so that to rename one changes nothing.
void Rank(const Formulas& formulas, std::map<Formula, Part>& parts) {
  std::set<FormulaSymbol> all;
  for (const auto& [formula, part] : parts) {
    if (formulas[formula].kind == Kind::kSymbol) all.insert(formulas.SymbolOf(formulas[formula]));
  }
  const std::vector<FormulaSymbol> symbols(all.begin(), all.end());
  for (auto& [formula, part] : parts) {
    const Formulas::Node& node = formulas[formula];
    if (node.kind == Kind::kSymbol) {
      const auto place = std::lower_bound(symbols.begin(), symbols.end(), formulas.SymbolOf(node));
      part.hash = place - symbols.begin();
      continue;
    }
    const bool commutes = node.kind == Kind::kSum || node.kind == Kind::kMax ||
                          (node.kind == Kind::kOperation && node.value == spv::OpIMul);
    part.hash = MixHash(MixHash(static_cast<uint64_t>(node.kind) + 1, node.value), 0);
    for (size_t i = 0; i < part.operands.size(); ++i) {
      const Part& operand = parts.at(part.operands[i]);
      const uint64_t role = node.kind == Kind::kSum ? node.coefficients[i] : commutes ? 0 : i;
      part.hash += MixHash(MixHash(MixHash(operand.hash + 1, role), 0), 0);
      part.depth = std::max(part.depth, operand.depth + 1);
    }
  }
}

}  // namespace

std::map<Formula, Formula> CopyCanonically(const Formulas& from, std::span<const Formula> wanted,
                                           Formulas& to) {
  std::map<Formula, Part> parts = FindParts(from, wanted);
  Rank(from, parts);
  std::multimap<std::pair<size_t, uint64_t>, Formula> order;
  for (const auto& [formula, part] : parts)
    order.emplace(std::pair(part.depth, part.hash), formula);

  std::map<Formula, Formula> copies;
  for (const auto& [rank, formula] : order) {
    const Formulas::Node& node = from[formula];
    std::vector<Formula> operands = parts.at(formula).operands;
    for (Formula& operand : operands) operand = copies.at(operand);
    Formula& copy = copies[formula];
    if (node.kind == Kind::kSymbol) {
      copy = to.Of(from.SymbolOf(node));
    } else if (node.kind == Kind::kMax) {
      std::sort(operands.begin(), operands.end());
      for (const Formula operand : operands) copy = to.Max(copy, operand);
    } else {
      copy = to.Like(node, std::move(operands));
    }
  }
  return copies;
}

}  // namespace glslang_ext::spirv
