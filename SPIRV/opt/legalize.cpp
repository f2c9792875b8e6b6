#include <unordered_map>

#include "SPIRV/ir/constants.h"
#include "SPIRV/opt/passes.h"

namespace glslang_ext::spirv {
namespace {

class Legalizer {
 public:
  explicit Legalizer(IrModule& module) : module_(module) {}

  void Visit(Region& region) {
    NodeList input = region.nodes.Take();
    ++block_;
    while (Node* node = input.PopFront()) {
      Add(*node, region.nodes);
      if (!node->IsConstruct()) continue;
      for (Region* inner : node->construct->regions) Visit(*inner);
      ++block_;
    }
  }

  bool has_copied() const { return !latest_copies_.empty(); }

 private:
  bool IsHandle(const Node& node) {
    if (node.opcode == spv::OpSampledImage || node.opcode == spv::OpImage) return true;
    if (node.opcode != spv::OpLoad && node.opcode != spv::OpConvertUToAccelerationStructureKHR)
      return false;
    const spv::Op type = module_.Def(node.type).opcode;
    return type == spv::OpTypeImage || type == spv::OpTypeSampler ||
           type == spv::OpTypeSampledImage || type == spv::OpTypeAccelerationStructureKHR;
  }

  // SPIR-V 1.6, section 2.16.1: a handle is used only in the block that makes it.
  Id HandleInThisBlock(const Node& handle, NodeList& nodes) {
    if (handle.scratch == block_) return handle.id;
    Node*& copy = latest_copies_[&handle];
    if (copy == nullptr || copy->scratch != block_) Add(*(copy = &module_.NewCopy(handle)), nodes);
    return copy->id;
  }

  // Validators judge some constants even in code that never runs, where only folding made them
  // constant. Robust buffer access gives a negative index a meaning, so none is changed.
  void HideIfAbove(uint64_t limit, Id& operand, const Node& user, NodeList& nodes) {
    if (IndexValue(module_, operand).value_or(0) <= limit) return;
    nodes.PushBack(
        module_.NewNode(spv::OpCopyObject, module_.Def(operand).type, {operand}, user.position));
    operand = nodes.back().id;
  }

  uint32_t ValueOfMode(spv::ExecutionMode mode) const {
    for (const Node& node : module_.modes_and_sources) {
      if (node.opcode == spv::OpExecutionMode && node.operands[1] == mode) return node.operands[2];
    }
    return UINT32_MAX;
  }

  void HideRefusedConstants(const Node& node, NodeList& nodes) {
    constexpr uint32_t kPlainRayFlags = 2 * spv::RayFlagsSkipAABBsKHRMask - 1;
    switch (node.opcode) {
      case spv::OpAccessChain:
      case spv::OpUntypedAccessChainKHR:
        for (Id& index : node.operands) HideIfAbove(INT64_MAX, index, node, nodes);
        return;
      case spv::OpSetMeshOutputsEXT:
        HideIfAbove(ValueOfMode(spv::ExecutionModeOutputVertices), node.operands[0], node, nodes);
        HideIfAbove(ValueOfMode(spv::ExecutionModeOutputPrimitivesEXT), node.operands[1], node,
                    nodes);
        return;
      case spv::OpTraceRayKHR: return HideIfAbove(kPlainRayFlags, node.operands[1], node, nodes);
      case spv::OpRayQueryInitializeKHR:
        return HideIfAbove(kPlainRayFlags, node.operands[2], node, nodes);
      default: return;
    }
  }

  void Add(Node& node, NodeList& nodes) {
    node.ForEachId([&](Id& id) {
      if (const Node& operand = module_.Def(id); IsHandle(operand))
        id = HandleInThisBlock(operand, nodes);
    });
    HideRefusedConstants(node, nodes);
    node.scratch = block_;
    nodes.PushBack(node);
  }

  IrModule& module_;
  uint32_t block_ = 0;  // A node's `scratch` is the number of its block.
  std::unordered_map<const Node*, Node*> latest_copies_;
};

}  // namespace

void Legalize(IrModule& module, IrFunction& function) {
  Legalizer legalizer(module);
  legalizer.Visit(function.body);
  if (legalizer.has_copied()) RemoveDeadCode(module, function);
}

}  // namespace glslang_ext::spirv
