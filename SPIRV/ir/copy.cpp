#include "SPIRV/ir/copy.h"

namespace glslang_ext::spirv {

Copier::~Copier() {
  for (Node* node : copied_) node->copy = 0;
}

void Copier::Substitute(Node& outer, Id value) {
  outer.copy = value;
  copied_.push_back(&outer);
}

uint32_t Copier::PositionOf(const Node& original) const {
  return map_position_ ? map_position_(original.position) : original.position;
}

NodeList Copier::Copy(const NodeList& nodes) {
  NodeList copies;
  for (Node& node : nodes) {
    if (node.opcode == spv::OpNop) continue;
    copies.PushBack(node.IsConstruct() ? CopyConstruct(node) : CopyNode(node));
  }
  return copies;
}

void Copier::UseCopies(const Node& node) {
  node.ForEachId([this](Id& id) {
    const Node& operand = module_.Def(id);
    id = operand.copy != 0 ? operand.copy : operand.id;
  });
}

Node& Copier::CopyNode(Node& original) {
  Node& node = module_.NewCopy(original);
  node.position = PositionOf(original);
  UseCopies(node);
  if (node.opcode == kOpJump && node.target->copy != nullptr) node.target = node.target->copy;
  if (node.id != 0) Substitute(original, node.id);
  return node;
}

void Copier::CopyLabel(Label& original, Label& copy) {
  original.copy = &copy;
  for (Node* phi : original.phis) Substitute(*phi, module_.NewPhi(copy, phi->type, phi->marks).id);
}

Node& Copier::CopyConstruct(const Node& original) {
  Construct& from = *original.construct;
  Node& node = module_.NewConstruct(original.opcode, original.operands, PositionOf(original));
  UseCopies(node);
  Construct& to = *node.construct;
  to.hints = from.hints;
  to.cases = from.cases;
  to.default_region = from.default_region;
  CopyLabel(from.merge, to.merge);
  for (Region* region : from.regions) {
    Region& copy = module_.AddRegion(node);
    CopyLabel(region->label, copy.label);
    if (region->entry != nullptr) copy.entry = &CopyNode(*region->entry);
  }
  for (size_t i = 0; i < from.regions.size(); ++i)
    to.regions[i]->nodes = Copy(from.regions[i]->nodes);
  from.merge.copy = nullptr;
  for (Region* region : from.regions) region->label.copy = nullptr;
  return node;
}

}  // namespace glslang_ext::spirv
