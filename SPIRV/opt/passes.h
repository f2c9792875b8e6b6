#pragma once

#include "SPIRV/ir/ir_module.h"

// The passes over one function. Each takes time in proportion to the function's size times its
// depth, and keeps the rules in SPIRV/ir/node.h.
namespace glslang_ext::spirv {

// How many nodes the passes may still add to a module, by inlining or by unrolling.
class Budget {
 public:
  explicit Budget(size_t nodes) : nodes_(nodes) {}

  // Takes all of it or nothing.
  bool Take(size_t nodes) {
    if (nodes > nodes_) return false;
    nodes_ -= nodes;
    return true;
  }
  // For what has been added already.
  void Charge(size_t nodes) { nodes_ -= std::min(nodes, nodes_); }

 private:
  size_t nodes_;
};

// SPIR-V allows 1,023 levels of nesting, and the passes recurse on them. None nests beyond this.
constexpr uint32_t kMaxAddedDepth = 192;

// Leaves one return, at the end, which is what inlining needs.
// Needs: the function as it was read, in which no loop or switch has a phi.
void MergeReturns(IrModule& module, IrFunction& function);

// Replaces each variable that is indexed only by constants with SSA values, one for each part if it
// is stored by parts. Gives whether there was any.
bool PromoteVariables(IrModule& module, IrFunction& function);

// One sweep that folds, applies rules, numbers values, removes branches that are not taken, turns
// small ones into selects, and unrolls. Gives whether another sweep may find more.
bool Simplify(IrModule& module, IrFunction& function, Budget& unrolling);

// Removes what has no effect on anything outside the function, whole constructs too. Gives
// whether it took anything from within a construct that stays.
bool RemoveDeadCode(IrModule& module, IrFunction& function);

// Restores the rules of SPIR-V that the other passes ignore. It must be the last.
void Legalize(IrModule& module, IrFunction& function);

}  // namespace glslang_ext::spirv
