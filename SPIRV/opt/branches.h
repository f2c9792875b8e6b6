#pragma once

#include "SPIRV/ir/ir_module.h"

// The rules for control flow, which Simplify applies to a construct before or after it has swept
// the regions. `rest` is what follows the construct. A rule that removes the construct puts what
// takes its place at the front of `rest`, or at the end of `swept` if that needs no more sweeping.
namespace glslang_ext::spirv {

// The phis take the jump's arguments, as it is the only one to their label.
void FollowJump(IrModule& module, const Node& jump);

// Puts the region in its construct's place: its jump to the merge is dropped, and any other
// terminator drops `rest`.
void Dissolve(IrModule& module, Region& region, NodeList& rest);

// Before. If one arm never gets to the merge, the other need not be in the `if`.
void HoistSurvivingArm(IrModule& module, Node& branch, NodeList& rest);

// Before. Leaves a switch on a constant with the one region that runs.
void ReduceSwitch(IrModule& module, Node& node);

// After. Computes both arms of a small `if`, and selects among their results.
bool TryConvertToSelects(IrModule& module, Node& branch, NodeList& rest);

// After. Removes a loop or switch that runs once, if it is left early at one `if` or nowhere.
// Needs: the `jumps` of its merge, and the `region` of each node.
bool TryRemoveScope(IrModule& module, Node& scope, NodeList& swept, NodeList& rest);

}  // namespace glslang_ext::spirv
