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

  // SPIR-V refuses a negative constant as an index, even in code that never runs. Robust buffer
  // access gives it a meaning, so it is hidden and not changed.
  void HideNegativeIndices(const Node& chain, NodeList& nodes) {
    for (Id& index : chain.operands) {
      if (IndexValue(module_, index) != UINT64_MAX) continue;
      nodes.PushBack(
          module_.NewNode(spv::OpCopyObject, module_.Def(index).type, {index}, chain.position));
      index = nodes.back().id;
    }
  }

  void Add(Node& node, NodeList& nodes) {
    node.ForEachId([&](Id& id) {
      if (const Node& operand = module_.Def(id); IsHandle(operand))
        id = HandleInThisBlock(operand, nodes);
    });
    if (node.opcode == spv::OpAccessChain || node.opcode == spv::OpUntypedAccessChainKHR)
      HideNegativeIndices(node, nodes);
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
