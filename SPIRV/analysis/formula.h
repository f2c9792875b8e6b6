#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <spirv/unified1/spirv.hpp>
#include <string>
#include <vector>

namespace glslang_ext::spirv {

// A number that a module leaves open.
struct FormulaSymbol {
  enum class Kind : uint8_t { kDescriptorSize, kSpecConstant, kRunTime };

  Kind kind;
  std::string name;
  spv::Id id = 0;                         // Of a specialization constant.
  std::optional<uint32_t> default_value;  // Of a specialization constant.
  std::string source;                     // Of a run-time value: "push constant".

  friend auto operator<=>(const FormulaSymbol&, const FormulaSymbol&) = default;
};

// Names an expression of one Formulas. The same expression always has the same Formula.
struct Formula {
  uint32_t index = 0;  // The default is the constant 0.

  friend auto operator<=>(Formula, Formula) = default;
};

// Expressions in 32-bit wrapping arithmetic, with 0 and 1 for false and true. They are simplified
// as they are made, so that the many instructions of a heap offset read `align(4, image) + image`.
class Formulas {
 public:
  struct Node {
    enum class Kind : uint8_t { kSum, kSymbol, kAlign, kMax, kOperation };

    Kind kind = Kind::kSum;
    uint32_t value = 0;  // A sum's constant, a symbol's number, or an operation's opcode.
    std::vector<Formula> operands;       // Each was made before this node. A sum's are no sums.
    std::vector<uint32_t> coefficients;  // Of a sum's operands.

    friend auto operator<=>(const Node&, const Node&) = default;
  };

  using ValueOfSymbol = std::function<std::optional<uint32_t>(const FormulaSymbol&)>;
  using KnownValues = std::map<Formula, std::optional<uint32_t>>;

  Formulas() { Constant(0); }

  Formula Constant(uint32_t value) { return Intern({.value = value}); }
  Formula Of(const FormulaSymbol& symbol);
  Formula Add(Formula a, Formula b) { return AddScaled(a, b, 1); }
  Formula Subtract(Formula a, Formula b);
  Formula Multiply(Formula a, Formula b);
  // `value` rounded up to a multiple of `alignment`.
  Formula Align(Formula value, Formula alignment);
  Formula Max(Formula a, Formula b);
  // Nothing unless `opcode` is an integer or boolean operation with that many operands.
  std::optional<Formula> Apply(spv::Op opcode, const std::vector<Formula>& operands);
  // What `model`, of any Formulas, does with its operands, done with these and not simplified.
  Formula Like(const Node& model, std::vector<Formula> operands);

  std::optional<uint32_t> AsConstant(Formula formula) const;
  // Nothing if a symbol has no value, or the result is undefined, as after a division by zero.
  std::optional<uint32_t> Evaluate(Formula formula, const ValueOfSymbol& value_of) const;
  // Calls that have the same `value_of` may share `known`, and then work out each part once.
  std::optional<uint32_t> Evaluate(Formula formula, const ValueOfSymbol& value_of,
                                   KnownValues& known) const;
  // With each specialization constant at its default.
  std::optional<uint32_t> EvaluateByDefault(Formula formula) const {
    return facts_[formula.index].by_default;
  }

  // Whether it has too many terms to be written out in each formula that it is a part of.
  bool IsLong(Formula formula) const { return facts_[formula.index].terms > kMaxShortTerms; }

  // All that `formula` is made of, each part before its users, and itself last. Does not look
  // inside an operand that `is_leaf`.
  std::vector<Formula> PartsOf(Formula formula,
                               const std::function<bool(Formula)>& is_leaf = {}) const;
  std::vector<const FormulaSymbol*> SymbolsOf(Formula formula) const;
  const Node& operator[](Formula formula) const { return nodes_[formula.index]; }
  const FormulaSymbol& SymbolOf(const Node& node) const { return symbols_[node.value]; }

 private:
  static constexpr size_t kMaxShortTerms = 1024;

  struct Facts {
    std::optional<uint32_t> by_default;
    size_t terms = 0;  // An upper bound on its nodes and their operands, unless it is long.
  };

  Facts FactsOf(Formula formula) const;
  Formula Intern(Node node);
  Node AsSum(Formula formula) const;
  Node AsShortSum(Formula formula);
  Formula FromSum(Node sum);
  Formula AddScaled(Formula a, Formula b, uint32_t factor);
  Formula RoundDown(Formula value, Formula alignment);
  Formula Remainder(Formula value, Formula divisor);
  Formula Select(Formula condition, Formula if_true, Formula if_false);
  Formula Operation(spv::Op opcode, std::vector<Formula> operands);
  bool IsOperation(Formula formula, spv::Op opcode) const;

  std::vector<Node> nodes_;
  std::vector<Facts> facts_;  // For each node.
  std::map<Node, Formula> interned_;
  std::vector<FormulaSymbol> symbols_;
  std::map<FormulaSymbol, uint32_t> symbol_numbers_;
};

}  // namespace glslang_ext::spirv
