#include "SPIRV/analysis/formula_text.h"

#include <algorithm>
#include <map>

#include "SPIRV/analysis/operations.h"

namespace glslang_ext::spirv {
namespace {

using Kind = Formulas::Node::Kind;

constexpr size_t kLongestInlinePart = 120;

class FormulaWriter {
 public:
  FormulaWriter(const Formulas& formulas, const FormulaStyle& style)
      : formulas_(formulas), style_(style) {}

  FormulaText Write(Formula formula) {
    FormulaText result;
    const std::span<const Formula> shared = style_.shared_parts;
    const auto is_shared = [&](Formula part) {
      return part != formula && std::binary_search(shared.begin(), shared.end(), part);
    };
    for (const Formula part : formulas_.PartsOf(formula, is_shared)) {
      if (is_shared(part)) {
        const size_t position =
            std::lower_bound(shared.begin(), shared.end(), part) - shared.begin();
        texts_[part] = {style_.name_of_shared_part(position), false};
        continue;
      }
      const Formulas::Node& node = formulas_[part];
      Text text{WriteNode(node), node.kind == Kind::kOperation ||
                                     (node.kind == Kind::kSum && !node.operands.empty())};
      if (part != formula && text.expression.size() > kLongestInlinePart) {
        std::string name = style_.temporary_prefix + std::to_string(result.temporaries.size() + 1);
        result.temporaries.push_back({name, std::move(text.expression)});
        text = {std::move(name), false};
      }
      texts_[part] = std::move(text);
    }
    result.expression = texts_[formula].expression;
    return result;
  }

 private:
  struct Text {
    std::string expression;
    bool needs_parentheses;
  };

  std::string WriteNode(const Formulas::Node& node) {
    switch (node.kind) {
      case Kind::kSum: return WriteSum(node);
      case Kind::kSymbol: return style_.name_of(formulas_.SymbolOf(node));
      case Kind::kAlign: return WriteCall("align", node);
      case Kind::kMax: return WriteCall("max", node);
      case Kind::kOperation: return WriteOperation(node);
    }
    return {};
  }

  std::string WriteSum(const Formulas::Node& sum) {
    if (sum.operands.empty()) return Number(sum.value);
    std::string added;
    std::string subtracted;
    const auto add_term = [&](uint32_t coefficient, const std::string& factor) {
      const bool is_negative = coefficient > INT32_MAX;
      const uint32_t magnitude = is_negative ? 0 - coefficient : coefficient;
      std::string& side = is_negative ? subtracted : added;
      side += is_negative ? " - " : added.empty() ? "" : " + ";
      if (magnitude != 1 || factor.empty())
        side += Number(magnitude) + (factor.empty() ? "" : " * ");
      side += factor;
    };
    for (size_t i = 0; i < sum.operands.size(); ++i) {
      add_term(sum.coefficients[i], Operand(sum.operands[i]));
    }
    if (sum.value != 0) add_term(sum.value, "");
    return (added.empty() ? Number(0) : added) + subtracted;
  }

  std::string WriteCall(const char* function, const Formulas::Node& call) {
    return style_.function_prefix + function + "(" + texts_[call.operands[0]].expression + ", " +
           texts_[call.operands[1]].expression + ")";
  }

  std::string WriteOperation(const Formulas::Node& node) {
    const std::string_view pattern =
        FindIntegerOperation(static_cast<spv::Op>(node.value))->c_expression;
    std::string text;
    for (size_t at = 0; at < pattern.size(); ++at) {
      if (pattern[at] == '{') {
        text += Operand(node.operands[pattern[at + 1] - '0']);
        at += 2;
      } else {
        text += pattern[at];
      }
    }
    return text;
  }

  std::string Operand(Formula formula) {
    const Text& text = texts_[formula];
    return text.needs_parentheses ? "(" + text.expression + ")" : text.expression;
  }

  std::string Number(uint32_t value) const { return std::to_string(value) + style_.number_suffix; }

  const Formulas& formulas_;
  const FormulaStyle& style_;
  std::map<Formula, Text> texts_;
};

}  // namespace

FormulaText WriteFormula(const Formulas& formulas, Formula formula, const FormulaStyle& style) {
  return FormulaWriter(formulas, style).Write(formula);
}

std::string ToString(const Formulas& formulas, Formula formula,
                     std::span<const Formula> shared_parts) {
  const FormulaStyle style{
      .name_of = [](const FormulaSymbol& symbol) { return symbol.name; },
      .temporary_prefix = "$",
      .shared_parts = shared_parts,
      .name_of_shared_part = [](size_t position) { return '@' + std::to_string(position + 1); }};
  const FormulaText text = WriteFormula(formulas, formula, style);
  std::string line = text.expression;
  const char* separator = " where ";
  for (const FormulaText::Temporary& temporary : text.temporaries) {
    line += separator + temporary.name + " = " + temporary.expression;
    separator = "; ";
  }
  return line;
}

}  // namespace glslang_ext::spirv
