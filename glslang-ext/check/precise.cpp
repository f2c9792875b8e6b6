#include <unordered_map>

#include "glslang-ext/check/declarations.h"
#include "glslang-ext/check/expressions.h"

namespace glslang_ext {

// GLSL 4.60, section 4.9. The order of statements is ignored, and so is which part of a variable
// is written; either can only make more operations precise.
void PropagatePrecise(const Checker& c) {
  std::vector<const Expr*> pending;
  for (const Flow& flow : c.flows) {
    if (flow.target == nullptr || QualifiersAlong(flow.target).Has(Qualifier::kPrecise))
      pending.push_back(flow.value);
  }
  if (pending.empty()) return;
  // All that lies behind references may alias, and so counts as one variable, the null one.
  std::unordered_map<const Variable*, std::vector<const Expr*>> assigned;
  for (const Flow& flow : c.flows) {
    if (flow.target != nullptr) assigned[RootVariableOf(flow.target)].push_back(flow.value);
  }
  while (!pending.empty()) {
    const Expr* expr = pending.back();
    pending.pop_back();
    if (expr->is_precise) continue;
    expr->is_precise = true;
    pending.insert(pending.end(), expr->operands.begin(), expr->operands.end());
    if (expr->kind != ExprKind::kVariable && expr->kind != ExprKind::kDereference) continue;
    std::vector<const Expr*>& values = assigned[RootVariableOf(expr)];
    pending.insert(pending.end(), values.begin(), values.end());
    values.clear();
  }
}

}  // namespace glslang_ext
