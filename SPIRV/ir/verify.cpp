#include "SPIRV/ir/verify.h"

#include <unordered_set>

namespace glslang_ext::spirv {
namespace {

bool IsTerminator(spv::Op opcode) {
  switch (opcode) {
    case kOpJump:
    case spv::OpAbortKHR:
    case spv::OpEmitMeshTasksEXT:
    case spv::OpIgnoreIntersectionKHR:
    case spv::OpKill:
    case spv::OpReturn:
    case spv::OpReturnValue:
    case spv::OpTerminateInvocation:
    case spv::OpTerminateRayKHR:
    case spv::OpUnreachable: return true;
    default: return false;
  }
}

class Verifier {
 public:
  Verifier(IrModule& module, const IrFunction& function) : module_(module) {
    for (const Node* parameter : function.parameters) Define(*parameter);
    VerifyRegion(function.body, {});
  }

 private:
  struct Enclosing {
    const Node* loop = nullptr;
    const Node* loop_or_switch = nullptr;
  };

  void Define(const Node& node) {
    CHECK(&module_.Def(node.id) == &node && node.copy == 0);
    CHECK(visible_.insert(&node).second);
    order_.push_back(&node);
  }

  void DefinePhis(const Label& label) {
    for (const Node* phi : label.phis) {
      CHECK(phi->opcode == spv::OpPhi && phi->target == &label);
      Define(*phi);
    }
  }

  void VerifyOperands(const Node& node) {
    node.ForEachId([&](Id id) {
      const Node& operand = module_.Def(id);
      CHECK(operand.is_global || visible_.contains(&operand));
    });
  }

  void VerifyArguments(const Node& jump) {
    CHECK(jump.operands.size() == jump.target->phis.size());
    for (size_t i = 0; i < jump.operands.size(); ++i)
      CHECK(module_.Def(jump.operands[i]).type == jump.target->phis[i]->type);
  }

  static bool MayJump(const Region& from, const Label& to, Enclosing enclosing) {
    const Construct& construct = *to.owner->construct;
    if (to.owner == from.label.owner && to.owner->opcode != kOpLoop) return true;
    if (to.owner == enclosing.loop_or_switch && &to == &construct.merge) return true;
    if (to.owner != enclosing.loop) return false;
    const bool is_back_edge = &to == &construct.regions[0]->label;
    return !is_back_edge || &from == construct.regions[construct.regions.size() - 1];
  }

  void VerifyRegion(const Region& region, Enclosing enclosing) {
    const size_t outer = order_.size();
    DefinePhis(region.label);
    CHECK(!region.nodes.empty());
    for (const Node& node : region.nodes) {
      CHECK(IsTerminator(node.opcode) == (&node == &region.terminator()));
      VerifyOperands(node);
      if (node.opcode == kOpJump) {
        VerifyArguments(node);
        CHECK(MayJump(region, *node.target, enclosing));
      }
      if (node.IsConstruct()) VerifyConstruct(node, enclosing);
      if (node.id != 0) Define(node);
    }
    for (; order_.size() > outer; order_.pop_back()) visible_.erase(order_.back());
  }

  void VerifyConstruct(const Node& node, Enclosing enclosing) {
    if (node.opcode == kOpLoop) enclosing.loop = &node;
    if (node.opcode != kOpIf) enclosing.loop_or_switch = &node;
    CHECK(node.construct->merge.owner == &node);
    for (const Region* region : node.construct->regions) {
      CHECK(region->label.owner == &node);
      if (region->entry != nullptr) {
        CHECK(region->entry->JumpsTo(region->label));
        VerifyOperands(*region->entry);
        VerifyArguments(*region->entry);
      }
      VerifyRegion(*region, enclosing);
    }
    DefinePhis(node.construct->merge);
  }

  IrModule& module_;
  std::unordered_set<const Node*> visible_;
  std::vector<const Node*> order_;
};

}  // namespace

void Verify(IrModule& module, const IrFunction& function) { Verifier(module, function); }

}  // namespace glslang_ext::spirv
