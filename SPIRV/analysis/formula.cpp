#include "SPIRV/analysis/formula.h"

#include <algorithm>
#include <array>
#include <set>

#include "SPIRV/analysis/operations.h"

namespace glslang_ext::spirv {
namespace {

using Kind = Formulas::Node::Kind;

// Flattening a sum or a maximum takes time for each of its terms, so longer ones are left nested.
constexpr size_t kMaxFlatTerms = 64;

// Of any node but a symbol, given the values of its operands.
std::optional<uint32_t> Fold(const Formulas::Node& node, std::vector<uint32_t> values) {
  if (node.kind == Kind::kSum) {
    uint32_t sum = node.value;
    for (size_t i = 0; i < values.size(); ++i) sum += node.coefficients[i] * values[i];
    return sum;
  }
  values.resize(3);
  const auto [a, b, c] = std::array{values[0], values[1], values[2]};
  if (node.kind == Kind::kMax) return std::max(a, b);
  if (node.kind == Kind::kAlign) return b != 0 ? std::optional((a + b - 1) / b * b) : std::nullopt;
  return FindIntegerOperation(static_cast<spv::Op>(node.value))->fold(a, b, c);
}

template <typename ValueOfOperand>
std::optional<uint32_t> FoldIfKnown(const Formulas::Node& node, const ValueOfOperand& value_of) {
  std::vector<uint32_t> values;
  for (const Formula operand : node.operands) {
    const std::optional<uint32_t> value = value_of(operand);
    if (!value) return std::nullopt;
    values.push_back(*value);
  }
  return Fold(node, std::move(values));
}

}  // namespace

Formula Formulas::Of(const FormulaSymbol& symbol) {
  const auto [at, is_new] = symbol_numbers_.emplace(symbol, symbols_.size());
  if (is_new) symbols_.push_back(symbol);
  return Intern({.kind = Kind::kSymbol, .value = at->second});
}

Formula Formulas::Subtract(Formula a, Formula b) {
  if (IsOperation(b, spv::OpUMod) && (*this)[b].operands[0] == a) {
    return RoundDown(a, (*this)[b].operands[1]);
  }
  return AddScaled(a, b, UINT32_MAX);
}

Formula Formulas::Multiply(Formula a, Formula b) {
  for (const auto& [quotient, divisor] : {std::pair(a, b), std::pair(b, a)}) {
    if (IsOperation(quotient, spv::OpUDiv) && (*this)[quotient].operands[1] == divisor) {
      return RoundDown((*this)[quotient].operands[0], divisor);
    }
  }
  if (const std::optional<uint32_t> factor = AsConstant(a)) return AddScaled({}, b, *factor);
  if (const std::optional<uint32_t> factor = AsConstant(b)) return AddScaled({}, a, *factor);
  return Operation(spv::OpIMul, {std::min(a, b), std::max(a, b)});
}

// Terms that are multiples of the alignment already are kept out of the rounding.
Formula Formulas::Align(Formula value, Formula alignment) {
  const uint32_t bytes = AsConstant(alignment).value_or(0);
  const Node sum = AsSum(value);
  Node aligned;
  Node rest;
  (bytes != 0 && sum.value % bytes == 0 ? aligned : rest).value = sum.value;
  for (size_t i = 0; i < sum.operands.size(); ++i) {
    const Node& term = (*this)[sum.operands[i]];
    const bool is_multiple = sum.operands[i] == alignment ||
                             (term.kind == Kind::kAlign && term.operands[1] == alignment) ||
                             (bytes != 0 && sum.coefficients[i] % bytes == 0);
    Node& side = is_multiple ? aligned : rest;
    side.operands.push_back(sum.operands[i]);
    side.coefficients.push_back(sum.coefficients[i]);
  }
  const Formula unaligned = FromSum(rest);
  if (unaligned == Formula{}) return value;
  return Add(FromSum(aligned), Intern({.kind = Kind::kAlign, .operands = {unaligned, alignment}}));
}

std::optional<Formula> Formulas::Apply(spv::Op opcode, const std::vector<Formula>& operands) {
  const IntegerOperation* operation = FindIntegerOperation(opcode);
  if (!operation || operation->arity != operands.size()) return std::nullopt;
  const auto is_constant = [&](Formula operand) { return AsConstant(operand).has_value(); };
  if (std::all_of(operands.begin(), operands.end(), is_constant)) {
    return Operation(opcode, operands);
  }
  switch (opcode) {
    case spv::OpIAdd: return Add(operands[0], operands[1]);
    case spv::OpISub: return Subtract(operands[0], operands[1]);
    case spv::OpSNegate: return Subtract({}, operands[0]);
    case spv::OpIMul: return Multiply(operands[0], operands[1]);
    case spv::OpUMod: return Remainder(operands[0], operands[1]);
    case spv::OpSelect: return Select(operands[0], operands[1], operands[2]);
    default: return Operation(opcode, operands);
  }
}

Formula Formulas::Like(const Node& model, std::vector<Formula> operands) {
  Node node{model.kind, model.value, std::move(operands)};
  if (node.kind == Kind::kSum) {
    std::map<Formula, uint32_t> terms;
    for (size_t i = 0; i < node.operands.size(); ++i)
      terms[node.operands[i]] += model.coefficients[i];
    node.operands.clear();
    for (const auto& [operand, coefficient] : terms) {
      node.operands.push_back(operand);
      node.coefficients.push_back(coefficient);
    }
  } else if (node.kind == Kind::kOperation && node.value == spv::OpIMul) {
    std::sort(node.operands.begin(), node.operands.end());
  }
  return Intern(std::move(node));
}

std::optional<uint32_t> Formulas::AsConstant(Formula formula) const {
  const Node& node = (*this)[formula];
  if (node.kind != Kind::kSum || !node.operands.empty()) return std::nullopt;
  return node.value;
}

std::optional<uint32_t> Formulas::Evaluate(Formula formula, const ValueOfSymbol& value_of) const {
  KnownValues known;
  return Evaluate(formula, value_of, known);
}

std::optional<uint32_t> Formulas::Evaluate(Formula formula, const ValueOfSymbol& value_of,
                                           KnownValues& known) const {
  for (const Formula part : PartsOf(formula, [&](Formula it) { return known.contains(it); })) {
    if (known.contains(part)) continue;
    const Node& node = (*this)[part];
    known.emplace(part, node.kind == Kind::kSymbol
                            ? value_of(SymbolOf(node))
                            : FoldIfKnown(node, [&](Formula it) { return known.at(it); }));
  }
  return known.at(formula);
}

std::vector<Formula> Formulas::PartsOf(Formula formula,
                                       const std::function<bool(Formula)>& is_leaf) const {
  std::set<Formula> parts{formula};
  for (std::vector<Formula> pending{formula}; !pending.empty();) {
    const Node& node = (*this)[pending.back()];
    pending.pop_back();
    for (const Formula operand : node.operands) {
      if (parts.insert(operand).second && !(is_leaf && is_leaf(operand)))
        pending.push_back(operand);
    }
  }
  return {parts.begin(), parts.end()};
}

std::vector<const FormulaSymbol*> Formulas::SymbolsOf(Formula formula) const {
  std::vector<const FormulaSymbol*> symbols;
  for (const Formula part : PartsOf(formula)) {
    if ((*this)[part].kind == Kind::kSymbol) symbols.push_back(&SymbolOf((*this)[part]));
  }
  return symbols;
}

Formulas::Facts Formulas::FactsOf(Formula formula) const {
  const Node& node = (*this)[formula];
  if (node.kind == Kind::kSymbol) return {SymbolOf(node).default_value, 1};
  Facts facts{FoldIfKnown(node, [&](Formula it) { return EvaluateByDefault(it); }), 1};
  for (const Formula operand : node.operands) {
    if (IsLong(operand)) return {facts.by_default, kMaxShortTerms + 1};
    facts.terms += 1 + facts_[operand.index].terms;
  }
  if (facts.terms <= kMaxShortTerms) return facts;
  // That sum has counted a part once for each of its uses.
  facts.terms = 0;
  for (const Formula part : PartsOf(formula)) facts.terms += 1 + (*this)[part].operands.size();
  return facts;
}

// Folds a node whose operands are all constants.
Formula Formulas::Intern(Node node) {
  std::vector<uint32_t> values;
  for (const Formula operand : node.operands) {
    if (const std::optional<uint32_t> value = AsConstant(operand)) values.push_back(*value);
  }
  if (!values.empty() && values.size() == node.operands.size()) {
    if (const std::optional<uint32_t> value = Fold(node, std::move(values)))
      return Constant(*value);
  }
  const auto [at, is_new] = interned_.emplace(node, Formula{static_cast<uint32_t>(nodes_.size())});
  if (is_new) {
    nodes_.push_back(std::move(node));
    facts_.push_back(FactsOf(at->second));
  }
  return at->second;
}

Formulas::Node Formulas::AsSum(Formula formula) const {
  if ((*this)[formula].kind == Kind::kSum) return (*this)[formula];
  return {.operands = {formula}, .coefficients = {1}};
}

Formulas::Node Formulas::AsShortSum(Formula formula) {
  if ((*this)[formula].operands.size() <= kMaxFlatTerms) return AsSum(formula);
  return AsSum(Operation(spv::OpIAdd, {formula, Formula{}}));
}

Formula Formulas::FromSum(Node sum) {
  if (sum.value == 0 && sum.operands.size() == 1 && sum.coefficients[0] == 1)
    return sum.operands[0];
  return Intern(std::move(sum));
}

Formula Formulas::AddScaled(Formula a, Formula b, uint32_t factor) {
  std::map<Formula, uint32_t> terms;
  Node result;
  for (const auto& [sum, scale] :
       {std::pair(AsShortSum(a), 1u), std::pair(AsShortSum(b), factor)}) {
    result.value += scale * sum.value;
    for (size_t i = 0; i < sum.operands.size(); ++i) {
      terms[sum.operands[i]] += scale * sum.coefficients[i];
    }
  }
  for (const auto& [operand, coefficient] : terms) {
    if (coefficient == 0) continue;
    result.operands.push_back(operand);
    result.coefficients.push_back(coefficient);
  }
  return FromSum(std::move(result));
}

// Compilers round x up by rounding x + alignment - 1 down.
Formula Formulas::RoundDown(Formula value, Formula alignment) {
  return Align(Add(AddScaled(value, alignment, UINT32_MAX), Constant(1)), alignment);
}

// (a - x % a) % a is the padding that rounds x up.
Formula Formulas::Remainder(Formula value, Formula divisor) {
  const Formula excess = AddScaled(divisor, value, UINT32_MAX);
  if (excess == Formula{} || value == Formula{}) return {};
  std::optional<Formula> unaligned;
  if (IsOperation(excess, spv::OpUMod) && (*this)[excess].operands[1] == divisor) {
    unaligned = (*this)[excess].operands[0];
  }
  if (!unaligned) return Operation(spv::OpUMod, {value, divisor});
  return AddScaled(Align(*unaligned, divisor), *unaligned, UINT32_MAX);
}

Formula Formulas::Select(Formula condition, Formula if_true, Formula if_false) {
  if (const std::optional<uint32_t> is_true = AsConstant(condition)) {
    return *is_true ? if_true : if_false;
  }
  if (if_true == if_false) return if_true;
  const std::vector<Formula> compared = (*this)[condition].operands;
  const bool is_greater = IsOperation(condition, spv::OpUGreaterThan) ||
                          IsOperation(condition, spv::OpUGreaterThanEqual);
  const bool is_less =
      IsOperation(condition, spv::OpULessThan) || IsOperation(condition, spv::OpULessThanEqual);
  if ((is_greater && compared == std::vector{if_true, if_false}) ||
      (is_less && compared == std::vector{if_false, if_true})) {
    return Max(if_true, if_false);
  }
  return Operation(spv::OpSelect, {condition, if_true, if_false});
}

// Nested ones are flattened and sorted, so that each operand appears once.
Formula Formulas::Max(Formula a, Formula b) {
  std::set<Formula> operands;
  uint32_t floor = 0;
  size_t steps = 0;
  for (std::vector<Formula> pending{a, b}; !pending.empty();) {
    if (++steps > 2 * kMaxFlatTerms) return Intern({.kind = Kind::kMax, .operands = {a, b}});
    const Formula next = pending.back();
    pending.pop_back();
    if (const std::optional<uint32_t> value = AsConstant(next)) {
      floor = std::max(floor, *value);
    } else if (const Node& node = (*this)[next]; node.kind == Kind::kMax) {
      pending.insert(pending.end(), node.operands.begin(), node.operands.end());
    } else {
      operands.insert(next);
    }
  }
  Formula result = Constant(floor);
  for (const Formula operand : operands) {
    result =
        result == Formula{} ? operand : Intern({.kind = Kind::kMax, .operands = {operand, result}});
  }
  return result;
}

Formula Formulas::Operation(spv::Op opcode, std::vector<Formula> operands) {
  return Intern({.kind = Kind::kOperation, .value = opcode, .operands = std::move(operands)});
}

bool Formulas::IsOperation(Formula formula, spv::Op opcode) const {
  const Node& node = (*this)[formula];
  return node.kind == Kind::kOperation && node.value == opcode;
}

}  // namespace glslang_ext::spirv
