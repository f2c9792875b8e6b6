#include "SPIRV/ir/constants.h"
#include "SPIRV/ir/debug_nodes.h"
#include "SPIRV/opt/branches.h"
#include "SPIRV/opt/effects.h"
#include "SPIRV/opt/passes.h"
#include "SPIRV/opt/rules.h"
#include "SPIRV/opt/unroll.h"
#include "glslang-ext/base/compiler.h"

namespace glslang_ext::spirv {
namespace {

// Visits each node after all that it sees, and keeps those in a table until their region ends.
// A node's `scratch` is the time of its visit. A label's says that a jump to it leaves a switch.
class Simplifier {
 public:
  Simplifier(IrModule& module, Budget& unrolling) : module_(module), unrolling_(unrolling) {}

  bool Run(IrFunction& function) {
    for (Node* parameter : function.parameters) parameter->scratch = 0;
    Sweep(function.body, {});
    return may_find_more_;
  }

 private:
  // What is around a region.
  struct Surroundings {
    const Node* loop_or_switch = nullptr;
    uint32_t depth = 0;
    bool is_in_continuing = false;
  };

  void Sweep(Region& region, Surroundings around) {
    const size_t outer_values = values_.size();
    const uint32_t outer_region = std::exchange(region_time_, ++time_);
    NodeList rest = region.nodes.Take();
    while (Node* node = rest.PopFront()) {
      module_.Refresh(*node);
      node->region = &region;
      node->scratch = ++time_;
      switch (node->opcode) {
        case spv::OpNop: break;
        case kOpIf: VisitIf(*node, around, rest); break;
        case kOpSwitch: VisitSwitch(*node, around, rest); break;
        case kOpLoop: VisitLoop(*node, around, rest); break;
        case kOpJump: VisitJump(*node, around, rest); break;
        default:
          if (const Id equal = FindEqual(*node)) {
            module_.Replace(*node, equal);
          } else {
            region.nodes.PushBack(*node);
          }
      }
    }
    region_time_ = outer_region;
    values_.ShrinkTo(outer_values);
  }

  // Gives 0 if the node has to stay.
  GLSLANG_EXT_NOINLINE Id FindEqual(Node& node) {
    uint32_t variant = 0;
    switch (EffectOf(module_, node)) {
      case Effect::kHarmless:
      case Effect::kPure:
        if (const Id constant = FoldConstants(module_, node)) return constant;
        if (const Id part = SimplifyComposite(module_, node)) return part;
        if (const Id operand = ApplyIdentities(module_, node)) return operand;
        break;
      case Effect::kDerivative: variant = region_time_; break;
      case Effect::kReadsLocal: variant = last_local_write_; break;
      case Effect::kReadsBuffer: variant = last_buffer_write_; break;
      case Effect::kUnique: return 0;
      case Effect::kWritesLocal: last_local_write_ = time_; return 0;
      case Effect::kAnything:
        if (!IsDebug(module_, node)) ForgetMemory();
        return 0;
    }
    const Node* equal = values_.FindOrAdd(node, variant);
    return equal != nullptr ? equal->id : 0;
  }

  void ForgetMemory() { last_local_write_ = last_buffer_write_ = time_; }

  void VisitJump(Node& jump, Surroundings around, NodeList& rest) {
    Label& target = *jump.target;
    Construct& construct = *target.owner->construct;
    Region& region = *jump.region;
    const bool is_only_continue = target.owner->opcode == kOpLoop &&
                                  &region == construct.regions[0] && target.jumps.empty() &&
                                  &target == &construct.regions.back()->label;
    if (is_only_continue) {
      FollowJump(module_, jump);
      rest = construct.regions.back()->nodes;
      construct.regions.pop_back();
      return;
    }
    target.jumps.push_back(&jump);
    if (target.owner != around.loop_or_switch) target.scratch = true;
    region.nodes.PushBack(jump);
  }

  void Open(Node& node) {
    Construct& construct = *node.construct;
    construct.ResetJumps();
    construct.merge.scratch = false;
    for (const Region* region : construct.regions) {
      if (region->entry != nullptr) module_.Refresh(*region->entry);
    }
  }

  // A phi is its one argument, if that is in scope at the label. All jumps to it must be known.
  GLSLANG_EXT_NOINLINE bool SimplifyPhis(Label& label) {
    const size_t before = label.phis.size();
    if (before == 0) return false;
    label.RemovePhis([&](Node& phi, size_t i) {
      phi.scratch = time_;
      const Node* only = nullptr;
      for (const Node* jump : label.jumps) {
        const Node* argument = &module_.Def(jump->operands[i]);
        if (argument == &phi || argument == only) continue;
        if (only != nullptr) return false;
        only = argument;
      }
      if (only != nullptr && !only->is_global && only->scratch >= label.owner->scratch)
        return false;
      module_.Replace(phi, only != nullptr ? only->id : Undefined(module_, phi.type));
      return true;
    });
    return label.phis.size() != before;
  }

  // Adds a construct that stays.
  void Close(Node& node, Surroundings around, NodeList& rest) {
    NodeList& swept = node.region->nodes;
    swept.PushBack(node);
    // SPIR-V wants every path in a continuing region to lead to its end, even one that is not
    // taken.
    if (!node.construct->merge.jumps.empty() || around.is_in_continuing) return;
    swept.PushBack(module_.NewNode(spv::OpUnreachable, 0, {}));
    rest = {};
  }

  void VisitIf(Node& node, Surroundings around, NodeList& rest) {
    Construct& construct = *node.construct;
    if (const Node& test = module_.Def(node.operands[0]); test.opcode == spv::OpLogicalNot) {
      node.operands[0] = module_.Def(test.operands[0]).id;
      std::swap(construct.regions[0], construct.regions[1]);
    }
    if (const std::optional<Value> truth = UniformValue(module_, node.operands[0])) {
      may_find_more_ = true;
      return Dissolve(module_, *construct.regions[truth->bits != 0 ? 0 : 1], rest);
    }
    HoistSurvivingArm(module_, node, rest);
    Open(node);
    for (Region* arm : construct.regions)
      Sweep(*arm, {around.loop_or_switch, around.depth + 1, around.is_in_continuing});
    SimplifyPhis(construct.merge);
    if (!TryConvertToSelects(module_, node, rest)) Close(node, around, rest);
  }

  void VisitSwitch(Node& node, Surroundings around, NodeList& rest) {
    Construct& construct = *node.construct;
    ReduceSwitch(module_, node);
    Open(node);
    for (Region* region : construct.regions) {
      SimplifyPhis(region->label);
      Sweep(*region, {&node, around.depth + 1, around.is_in_continuing});
    }
    SimplifyPhis(construct.merge);
    if (construct.regions.size() > 1 || !RemoveScope(node, rest)) Close(node, around, rest);
  }

  bool RemoveScope(Node& node, NodeList& rest) {
    const bool is_removed = TryRemoveScope(module_, node, node.region->nodes, rest);
    may_find_more_ |= is_removed;
    return is_removed;
  }

  void VisitLoop(Node& node, Surroundings around, NodeList& rest) {
    Construct& construct = *node.construct;
    Region& body = *construct.regions[0];
    if (HasHint(construct, spv::LoopControlUnrollMask))
      may_find_more_ |= TryUnroll(module_, node, around.depth, unrolling_);
    Open(node);
    for (Node* phi : body.label.phis) phi->scratch = time_;
    ForgetMemory();  // A later part of the loop may have written it.
    Sweep(body, {&node, around.depth + 1, around.is_in_continuing});
    if (construct.regions.size() > 1 && construct.regions[1]->label.jumps.empty())
      construct.regions.pop_back();
    if (construct.regions.size() > 1) {
      SimplifyPhis(construct.regions[1]->label);
      Sweep(*construct.regions[1], {&node, around.depth + 1, true});
    }
    may_find_more_ |= SimplifyPhis(body.label);
    SimplifyPhis(construct.merge);
    const bool runs_once = construct.regions.size() == 1 && body.label.jumps.size() == 1;
    if (runs_once && RemoveScope(node, rest)) return;
    if (runs_once) construct.hints = {};
    if (runs_once && !construct.merge.scratch)  // A switch takes fewer blocks.
      module_.Rewrite(node, kOpSwitch, {UintConstant(module_, 0)});
    Close(node, around, rest);
  }

  IrModule& module_;
  Budget& unrolling_;
  ValueTable values_;
  uint32_t time_ = 0;
  uint32_t region_time_ = 0;
  uint32_t last_local_write_ = 0;
  uint32_t last_buffer_write_ = 0;
  bool may_find_more_ = false;
};

}  // namespace

bool Simplify(IrModule& module, IrFunction& function, Budget& unrolling) {
  return Simplifier(module, unrolling).Run(function);
}

}  // namespace glslang_ext::spirv
