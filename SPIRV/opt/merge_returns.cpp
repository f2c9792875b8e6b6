#include "SPIRV/ir/constants.h"
#include "SPIRV/ir/types.h"
#include "SPIRV/opt/passes.h"

namespace glslang_ext::spirv {
namespace {

// Nothing gets to an OpUnreachable, so it may as well return.
bool Returns(const Node& node) {
  return node.opcode == spv::OpReturn || node.opcode == spv::OpReturnValue ||
         node.opcode == spv::OpUnreachable;
}

// Puts the body in a switch of one case, which a return leaves. SPIR-V can leave only one loop or
// switch at a time, so a return inside another sets a flag that is tested after each.
class ReturnMerger {
 public:
  ReturnMerger(IrModule& module, IrFunction& function) : module_(module) {
    const uint32_t end = function.body.terminator().position;
    const Id result_type = function.declaration->type;
    if (module.Def(result_type).opcode != spv::OpTypeVoid)
      result_ = &NewLocalVariable(module, result_type);
    scope_ = &module.NewConstruct(kOpSwitch, {UintConstant(module, 0)}, 0);
    Region& inside = module.AddRegion(*scope_);
    inside.nodes = function.body.nodes.Take();
    NodeList& body = function.body.nodes;
    Rewrite(inside, *scope_);

    if (result_ != nullptr) body.PushBack(*result_);
    if (has_returned_ != nullptr) {
      body.PushBack(*has_returned_);
      body.PushBack(
          module.NewNode(spv::OpStore, 0, {has_returned_->id, BoolConstant(module, false)}));
    }
    body.PushBack(*scope_);
    if (result_ == nullptr) {
      body.PushBack(module.NewNode(spv::OpReturn, 0, {}, end));
      return;
    }
    body.PushBack(module.NewNode(spv::OpLoad, result_type, {result_->id}, end));
    body.PushBack(module.NewNode(spv::OpReturnValue, 0, {body.back().id}, end));
  }

 private:
  // `innermost` is the loop or switch around the region. Gives whether a return leaves it.
  bool Rewrite(Region& region, Node& innermost) {
    bool returns = false;
    NodeList input = region.nodes.Take();
    while (Node* node = input.PopFront()) {
      if (Returns(*node)) {
        AddReturn(*node, innermost, region.nodes);
        return true;
      }
      region.nodes.PushBack(*node);
      if (!node->IsConstruct()) continue;
      bool returns_inside = false;
      for (Region* inner : node->construct->regions)
        returns_inside |= Rewrite(*inner, node->opcode == kOpIf ? innermost : *node);
      if (returns_inside && node->opcode != kOpIf) AddTest(innermost, node->position, region.nodes);
      returns |= returns_inside;
    }
    return returns;
  }

  void AddReturn(const Node& original, Node& innermost, NodeList& nodes) {
    const auto store = [&](const Node& variable, Id value) {
      nodes.PushBack(module_.NewNode(spv::OpStore, 0, {variable.id, value}, original.position));
    };
    if (original.opcode == spv::OpReturnValue) store(*result_, original.operands[0]);
    if (&innermost != scope_) {
      if (has_returned_ == nullptr)
        has_returned_ = &NewLocalVariable(module_, module_.Intern(spv::OpTypeBool, 0));
      store(*has_returned_, BoolConstant(module_, true));
    }
    nodes.PushBack(module_.NewJump(innermost.construct->merge, {}, original.position));
  }

  void AddTest(Node& innermost, uint32_t position, NodeList& nodes) {
    nodes.PushBack(module_.NewNode(spv::OpLoad, module_.Intern(spv::OpTypeBool, 0),
                                   {has_returned_->id}, position));
    Node& test = module_.NewConstruct(kOpIf, {nodes.back().id}, position);
    for (Label* target : {&innermost.construct->merge, &test.construct->merge})
      module_.AddRegion(test).nodes.PushBack(module_.NewJump(*target, {}, position));
    nodes.PushBack(test);
  }

  IrModule& module_;
  Node* scope_ = nullptr;
  Node* result_ = nullptr;
  Node* has_returned_ = nullptr;
};

}  // namespace

void MergeReturns(IrModule& module, IrFunction& function) {
  bool returns_early = false;
  ForEachNode(function.body, [&](const Node& node) {
    const bool is_last = &node == &function.body.terminator();
    returns_early |= Returns(node) && (!is_last || node.opcode == spv::OpUnreachable);
  });
  if (returns_early) ReturnMerger(module, function);
}

}  // namespace glslang_ext::spirv
