#include "SPIRV/ir/constants.h"
#include "SPIRV/ir/debug_nodes.h"
#include "SPIRV/ir/types.h"
#include "SPIRV/opt/effects.h"
#include "SPIRV/opt/passes.h"

namespace glslang_ext::spirv {
namespace {

// Takes all for dead, and then finds what the effects need. A node needs its operands and the
// construct around it; a construct, the jumps to its labels; a phi, its arguments; and a variable,
// the stores to it.
class DeadCodeRemover {
 public:
  DeadCodeRemover(IrModule& module, IrFunction& function) : module_(module) {
    for (Node* variable : function.private_variables) Reset(*variable, nullptr);
    Survey(function.body);
    for (Node* root : pending_) root->is_live = true;
    while (!pending_.empty()) {
      Node& node = *pending_.back();
      pending_.pop_back();
      KeepWhatIsNeededBy(node);
    }
    Sweep(function.body);
    std::erase_if(function.private_variables, [](const Node* it) { return !it->is_live; });
  }

  bool has_thinned_construct() const { return has_thinned_construct_; }

 private:
  // A variable's `scratch` is the number of its last store, counting from 1.
  struct LocalStore {
    Node* store;
    uint32_t previous;
  };

  static void Reset(Node& node, Region* region) {
    node.is_live = false;
    node.region = region;
    node.scratch = 0;
  }

  static void ResetPhis(const Label& label) {
    for (uint32_t i = 0; i < label.phis.size(); ++i) {
      Reset(*label.phis[i], nullptr);
      label.phis[i]->scratch = i;
    }
  }

  bool IsDescription(const Node& node) const {
    return IsDebug(module_, node, DebugOp::kValue) || IsDebug(module_, node, DebugOp::kDeclare);
  }

  void Survey(Region& region) {
    ResetPhis(region.label);
    for (Node& node : region.nodes) {
      Reset(node, &region);
      if (node.opcode == kOpJump) {
        node.target->jumps.push_back(&node);
      } else if (node.IsConstruct()) {
        Construct& construct = *node.construct;
        construct.ResetJumps();
        ResetPhis(construct.merge);
        for (Region* inner : construct.regions) Survey(*inner);
        // To go on after a loop without end would be a change.
        if (node.opcode == kOpLoop && construct.merge.jumps.empty()) pending_.push_back(&node);
      } else {
        SurveyEffect(node);
      }
    }
  }

  void SurveyEffect(Node& node) {
    const Effect effect = EffectOf(module_, node);
    if (effect < Effect::kWritesLocal || IsDescription(node)) return;
    if (effect == Effect::kWritesLocal) {
      Node& variable = RootOfPointer(module_, node.operands[0]);
      if (variable.opcode == spv::OpVariable && !variable.is_live) {
        stores_.push_back({&node, std::exchange(variable.scratch, stores_.size() + 1)});
        return;
      }
    }
    pending_.push_back(&node);
  }

  void Keep(Node& node) {
    if (!std::exchange(node.is_live, true)) pending_.push_back(&node);
  }
  void KeepJumpsTo(const Label& label) {
    for (Node* jump : label.jumps) Keep(*jump);
  }

  void KeepWhatIsNeededBy(Node& node) {
    if (node.region != nullptr && node.region->label.owner != nullptr)
      Keep(*node.region->label.owner);
    if (node.opcode == kOpJump) return;
    node.ForEachId([this](Id& id) {
      Node& operand = module_.Def(id);
      id = operand.id;
      Keep(operand);
    });
    if (node.opcode == spv::OpPhi) {
      Keep(*node.target->owner);
      for (const Node* jump : node.target->jumps) Keep(module_.Def(jump->operands[node.scratch]));
    } else if (node.opcode == spv::OpVariable) {
      for (uint32_t at = node.scratch; at != 0; at = stores_[at - 1].previous)
        Keep(*stores_[at - 1].store);
    } else if (node.IsConstruct()) {
      KeepJumpsTo(node.construct->merge);
      for (const Region* region : node.construct->regions) KeepJumpsTo(region->label);
    }
  }

  static void SweepPhis(Label& label) {
    if (!label.phis.empty()) label.RemovePhis([](const Node& phi, size_t) { return !phi.is_live; });
  }

  // Gives whether it stays. A debugger shows an undefined value as one that was optimised away.
  bool UpdateDescription(Node& node) {
    Id& subject = node.operands[kDescribedOperand];
    const Node& described = module_.Def(subject);
    // Inlining may put an element in the place of a parameter, and that cannot be declared.
    if (IsDebug(module_, node, DebugOp::kDeclare)) {
      return described.is_live &&
             (described.opcode == spv::OpVariable || described.opcode == spv::OpFunctionParameter);
    }
    if (!described.is_live) subject = Undefined(module_, described.type);
    return true;
  }

  void Sweep(Region& region) {
    NodeList input = region.nodes.Take();
    while (Node* node = input.PopFront()) {
      if (!node->is_live && !(IsDescription(*node) && UpdateDescription(*node))) {
        has_thinned_construct_ |= region.label.owner != nullptr && node->opcode != spv::OpNop;
        continue;
      }
      region.nodes.PushBack(*node);
      if (!node->IsConstruct()) continue;
      SweepPhis(node->construct->merge);
      for (Region* inner : node->construct->regions) {
        SweepPhis(inner->label);
        Sweep(*inner);
      }
    }
  }

  IrModule& module_;
  std::vector<Node*> pending_;
  std::vector<LocalStore> stores_;
  bool has_thinned_construct_ = false;
};

}  // namespace

bool RemoveDeadCode(IrModule& module, IrFunction& function) {
  return DeadCodeRemover(module, function).has_thinned_construct();
}

}  // namespace glslang_ext::spirv
