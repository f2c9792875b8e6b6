#include "SPIRV/opt/branches.h"

#include "SPIRV/ir/constants.h"
#include "SPIRV/ir/debug_nodes.h"
#include "SPIRV/opt/effects.h"

namespace glslang_ext::spirv {
namespace {

// About what a branch costs a device. `[[flatten]]` asks for more.
constexpr size_t kMaxSpeculated = 4;
constexpr size_t kMaxSpeculatedOnRequest = 64;

bool IsBare(const Region& region) { return region.nodes.front().opcode == kOpJump; }

bool CanSpeculate(IrModule& module, const Region& arm, size_t most) {
  size_t count = 0;
  for (const Node& node : arm.nodes) {
    if (&node == &arm.terminator()) break;
    if (node.opcode == spv::OpNop || IsDebug(module, node, DebugOp::kValue)) continue;
    // A cooperative matrix is computed by many invocations together.
    if (++count > most || EffectOf(module, node) != Effect::kHarmless ||
        module.BasicType(node.type) == nullptr) {
      return false;
    }
  }
  return true;
}

// Before SPIR-V 1.4, each component needs a condition of its own.
Id ConditionFor(IrModule& module, const Node& branch, Id type, NodeList& nodes) {
  constexpr uint32_t kSpirv14 = 0x10400;
  const Id condition = branch.operands[0];
  const uint32_t size = module.BasicType(type)->rows;
  if (size == 1 || module.version >= kSpirv14) return condition;
  const Id vector = module.Intern(spv::OpTypeVector, 0, {module.Def(condition).type, size});
  const std::array copies = {condition, condition, condition, condition};
  nodes.PushBack(module.NewNode(spv::OpCompositeConstruct, vector, std::span(copies.data(), size),
                                branch.position));
  return nodes.back().id;
}

// { a; if (c) { b; break; } d; break; } is a; if (c) b; else d;
bool TryTurnExitIntoElse(Construct& scope, NodeList& swept) {
  Region& inside = *scope.regions[0];
  Node& early = *scope.merge.jumps[0];
  Node& branch = *early.region->label.owner;
  if (branch.opcode != kOpIf || branch.region != &inside) return false;
  Construct& construct = *branch.construct;
  Region& other = *construct.regions[construct.regions[0] == early.region ? 1 : 0];
  if (!other.nodes.front().JumpsTo(construct.merge) || !construct.merge.phis.empty()) return false;
  other.nodes = inside.nodes.TakeAfter(branch);
  construct.merge.phis = scope.merge.phis;
  for (Node* phi : construct.merge.phis) phi->target = &construct.merge;
  for (Node* jump : scope.merge.jumps) jump->target = &construct.merge;
  swept.Append(inside.nodes);
  return true;
}

}  // namespace

void FollowJump(IrModule& module, const Node& jump) {
  auto& phis = jump.target->phis;
  for (size_t i = 0; i < phis.size(); ++i) module.Replace(*phis[i], jump.operands[i]);
  phis.clear();
}

void Dissolve(IrModule& module, Region& region, NodeList& rest) {
  if (!region.terminator().JumpsTo(region.label.owner->construct->merge)) {
    rest = region.nodes.Take();
    return;
  }
  FollowJump(module, region.terminator());
  region.nodes.EraseBack();
  rest.Prepend(region.nodes.Take());
}

void HoistSurvivingArm(IrModule& module, Node& branch, NodeList& rest) {
  Construct& construct = *branch.construct;
  Region* leaving = construct.regions[0];
  Region* surviving = construct.regions[1];
  const auto merges = [&](const Region* arm) { return arm->terminator().JumpsTo(construct.merge); };
  if (merges(leaving) || (!merges(surviving) && IsBare(*surviving) && !IsBare(*leaving)))
    std::swap(leaving, surviving);
  if (merges(leaving)) return;
  if (merges(surviving) && IsBare(*surviving)) {
    FollowJump(module, surviving->terminator());
    surviving->terminator().operands = {};
    return;
  }
  Dissolve(module, *surviving, rest);
  construct.merge.phis.clear();
  surviving->nodes.PushBack(module.NewJump(construct.merge, {}, branch.position));
}

void ReduceSwitch(IrModule& module, Node& node) {
  Construct& construct = *node.construct;
  const std::optional<Value> selector = UniformValue(module, node.operands[0]);
  if (!selector && construct.regions.size() > 1) return;
  uint32_t chosen = construct.default_region;
  if (selector) {
    const Scalar scalar = module.BasicType(module.Def(node.operands[0]).type)->scalar;
    for (const SwitchCase& it : construct.cases) {
      if (Value::Integer(scalar, it.value).bits == selector->bits) chosen = it.region;
    }
  }
  Region& region = *construct.regions[chosen];
  FollowJump(module, *region.entry);
  region.entry->operands = {};
  for (Region* next : std::span(construct.regions).subspan(chosen + 1)) {
    if (!region.terminator().JumpsTo(next->label)) break;
    FollowJump(module, region.terminator());
    region.nodes.EraseBack();
    region.nodes.Append(next->nodes);
  }
  construct.regions = {&region};
  construct.cases = {};
  construct.default_region = 0;
  node.operands[0] = UintConstant(module, 0);
}

bool TryConvertToSelects(IrModule& module, Node& branch, NodeList& rest) {
  Construct& construct = *branch.construct;
  if (construct.merge.jumps.size() != 2 || HasHint(construct, spv::SelectionControlDontFlattenMask))
    return false;
  const size_t most = HasHint(construct, spv::SelectionControlFlattenMask) ? kMaxSpeculatedOnRequest
                                                                           : kMaxSpeculated;
  for (const Region* arm : construct.regions) {
    if (!CanSpeculate(module, *arm, most)) return false;
  }
  for (const Node* phi : construct.merge.phis) {
    const Type* type = module.BasicType(phi->type);
    if (type == nullptr || type->IsMatrix()) return false;
  }

  NodeList nodes;
  std::array<std::span<const Id>, 2> results;
  for (size_t side = 0; side < results.size(); ++side) {
    NodeList& arm = construct.regions[side]->nodes;
    results[side] = arm.back().operands;
    // The variable does not hold that value on both paths.
    for (Node* node = arm.PopFront(); node->opcode != kOpJump; node = arm.PopFront()) {
      if (!IsDebug(module, *node)) nodes.PushBack(*node);
    }
  }
  for (size_t i = 0; i < construct.merge.phis.size(); ++i) {
    Node& phi = *construct.merge.phis[i];
    module.Rewrite(phi, spv::OpSelect,
                   {ConditionFor(module, branch, phi.type, nodes), results[0][i], results[1][i]});
    phi.position = branch.position;
    nodes.PushBack(phi);
  }
  rest.Prepend(nodes);
  return true;
}

bool TryRemoveScope(IrModule& module, Node& scope, NodeList& swept, NodeList& rest) {
  Construct& construct = *scope.construct;
  Region& inside = *construct.regions[0];
  const auto& exits = construct.merge.jumps;
  const bool ends_at_merge = inside.terminator().JumpsTo(construct.merge);
  if (ends_at_merge && exits.size() == 2) return TryTurnExitIntoElse(construct, swept);
  if (exits.size() != (ends_at_merge ? 1 : 0)) return false;
  if (!ends_at_merge) {
    Dissolve(module, inside, rest);
    return true;
  }
  FollowJump(module, inside.terminator());
  inside.nodes.EraseBack();
  swept.Append(inside.nodes);
  return true;
}

}  // namespace glslang_ext::spirv
