#include "SPIRV/opt/inliner.h"

#include <unordered_map>

#include "SPIRV/ir/constants.h"
#include "SPIRV/ir/copy.h"
#include "SPIRV/ir/debug_nodes.h"
#include "SPIRV/ir/types.h"

namespace glslang_ext::spirv {
namespace {

// A call costs nothing beside a body of this size, and a tree of such calls would use up the
// budget.
constexpr size_t kMaxCopiedSize = 1 << 14;

bool IsReturn(const Node& node) {
  return node.opcode == spv::OpReturn || node.opcode == spv::OpReturnValue;
}

bool MayNameFunctions(spv::Op opcode) {
  return opcode == spv::OpCooperativeMatrixLoadTensorNV ||
         opcode == spv::OpCooperativeMatrixReduceNV ||
         opcode == spv::OpCooperativeMatrixPerElementOpNV;
}

// A parameter may ask more of an image than its argument does. To ask it everywhere does no harm.
void HandDownMarks(IrModule& module, const Node& parameter, Id argument) {
  if (parameter.marks == 0) return;
  Node& pointer = module.Def(argument);
  if (pointer.opcode != spv::OpVariable) pointer.marks |= parameter.marks & kNonUniformMark;
  RootOfPointer(module, argument).marks |= parameter.marks & kCoherenceMarks;
}

// Adds one call to the chain of calls that each position of a body lies in.
class InlinedPositions {
 public:
  InlinedPositions(IrModule& module, uint32_t call, Budget& budget)
      : module_(module), budget_(budget), call_(module.positions[call]) {}

  uint32_t operator()(uint32_t original) {
    if (original == 0 || call_.scope == 0) return 0;
    uint32_t& copy = positions_[original];
    if (copy != 0) return copy;
    DebugPosition position = module_.positions[original];
    position.inlined_at = ChainFrom(position.inlined_at);
    module_.positions.push_back(position);
    return copy = module_.positions.size() - 1;
  }

 private:
  Id Link(Id line, Id scope, Id outer) {
    budget_.Charge(1);
    WordList operands = {line, scope};
    if (outer != 0) operands.push_back(outer);
    return module_.Intern(spv::OpExtInst, module_.Intern(spv::OpTypeVoid, 0),
                          DebugOperands(module_, DebugOp::kInlinedAt, operands));
  }

  Id ChainFrom(Id first) {
    std::vector<const Node*> links;
    Id at = first;
    for (; at != 0 && !chains_.contains(at);
         at = links.back()->operands.size() > 4 ? links.back()->operands[4] : 0) {
      links.push_back(&module_.Def(at));
    }
    Id chain = at != 0 ? chains_[at] : Link(call_.line, call_.scope, call_.inlined_at);
    for (auto link = links.rbegin(); link != links.rend(); ++link)
      chains_[(*link)->id] = chain = Link((*link)->operands[2], (*link)->operands[3], chain);
    return chain;
  }

  IrModule& module_;
  Budget& budget_;
  const DebugPosition call_;
  std::unordered_map<uint32_t, uint32_t> positions_;
  std::unordered_map<Id, Id> chains_;
};

}  // namespace

Inliner::Inliner(IrModule& module, IrFunction& entry_point, Budget budget)
    : module_(module), budget_(budget), facts_(module.functions.size()) {
  OrderFunctions(entry_point);
}

// GLSL has no recursion, but a chain of calls may be longer than the stack.
void Inliner::OrderFunctions(IrFunction& entry_point) {
  std::vector<bool> is_opened(facts_.size());
  std::vector<std::pair<IrFunction*, bool>> stack = {{&entry_point, false}};
  while (!stack.empty()) {
    const auto [function, is_complete] = stack.back();
    stack.pop_back();
    if (is_complete) leaves_first_.push_back(function);
    if (is_opened[function->index]) continue;
    is_opened[function->index] = true;
    stack.emplace_back(function, true);
    ForEachNode(function->body, [&](const Node& node) {
      if (node.opcode == spv::OpFunctionCall) {
        ++FactsOf(CalleeOf(node)).calls;
        stack.emplace_back(&CalleeOf(node), false);
      } else if (MayNameFunctions(node.opcode)) {
        node.ForEachId([&](Id id) {
          if (module_.Def(id).opcode != spv::OpFunction) return;
          FactsOf(*module_.Def(id).function).is_kept = true;
          stack.emplace_back(module_.Def(id).function, false);
        });
      }
    });
  }
}

void Inliner::Measure(const IrFunction& function) {
  Facts& facts = FactsOf(function);
  facts = {.calls = facts.calls, .is_kept = facts.is_kept};
  Measure(function.body, 0, facts);
}

void Inliner::Measure(const Region& region, uint32_t depth, Facts& facts) {
  facts.depth = std::max(facts.depth, depth);
  facts.size += region.label.phis.size();
  for (const Node& node : region.nodes) {
    facts.size += 1 + node.operands.size() / 16;
    if (!node.IsConstruct()) continue;
    facts.size += node.construct->merge.phis.size();
    for (const Region* inner : node.construct->regions) Measure(*inner, depth + 1, facts);
  }
  const Node& last = region.terminator();
  facts.may_terminate |= last.opcode != kOpJump && !IsReturn(last);
}

void Inliner::InlineCallsIn(IrFunction& function) {
  Measure(function);
  if (facts_.size() > 1) InlineCallsIn(function.body, {}, FactsOf(function));
}

void Inliner::InlineCallsIn(Region& region, Site site, Facts& caller) {
  NodeList input = region.nodes.Take();
  while (Node* node = input.PopFront()) {
    if (node->opcode == spv::OpFunctionCall) {
      if (!InlineOrKeep(*node, site, caller, region.nodes)) return;
      continue;
    }
    region.nodes.PushBack(*node);
    if (!node->IsConstruct()) continue;
    for (Region* inner : node->construct->regions) {
      const bool is_continuing = node->opcode == kOpLoop && inner->entry == nullptr;
      InlineCallsIn(*inner, {site.depth + 1, site.is_in_continuing || is_continuing}, caller);
    }
  }
}

bool Inliner::InlineOrKeep(Node& call, Site site, Facts& caller, NodeList& nodes) {
  Facts& callee = FactsOf(CalleeOf(call));
  // Only a copy can be given the positions that say which call it stands for.
  const bool is_moved = --callee.calls == 0 && !callee.is_kept && module_.debug_set == 0;
  const bool is_only_call = callee.calls == 0 && !callee.is_kept;
  const bool fits = (callee.depth == 0 || site.depth + callee.depth <= kMaxAddedDepth) &&
                    !(site.is_in_continuing && callee.may_terminate) &&
                    (is_only_call || callee.size <= kMaxCopiedSize);
  const bool is_refused =
      (module_.Def(call.operands[0]).operands[0] & spv::FunctionControlDontInlineMask) != 0;
  if (is_refused || !fits || (!is_moved && !budget_.Take(callee.size))) {
    callee.is_kept = true;
    nodes.PushBack(call);
    return true;
  }
  caller.size += callee.size;
  caller.depth = std::max(caller.depth, site.depth + callee.depth);
  caller.may_terminate |= callee.may_terminate;

  const IrFunction& function = CalleeOf(call);
  for (size_t i = 0; i < function.parameters.size(); ++i)
    HandDownMarks(module_, *function.parameters[i], call.operands[i + 1]);
  nodes.Append(is_moved ? MoveBody(call) : CopyBody(call));
  if (!IsReturn(nodes.back())) return false;
  if (nodes.back().opcode == spv::OpReturnValue) module_.Replace(call, nodes.back().operands[0]);
  nodes.EraseBack();
  return true;
}

NodeList Inliner::MoveBody(const Node& call) {
  IrFunction& function = CalleeOf(call);
  for (size_t i = 0; i < function.parameters.size(); ++i)
    module_.Replace(*function.parameters[i], call.operands[i + 1]);
  return function.body.nodes.Take();
}

NodeList Inliner::CopyBody(const Node& call) {
  const IrFunction& function = CalleeOf(call);
  Copier copier(module_, module_.debug_set == 0
                             ? Copier::MapPosition()
                             : InlinedPositions(module_, call.position, budget_));
  for (size_t i = 0; i < function.parameters.size(); ++i)
    copier.Substitute(*function.parameters[i], call.operands[i + 1]);
  return copier.Copy(function.body.nodes);
}

}  // namespace glslang_ext::spirv
