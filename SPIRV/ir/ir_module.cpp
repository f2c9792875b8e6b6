#include "SPIRV/ir/ir_module.h"

namespace glslang_ext::spirv {
namespace {

// Arrays and structs differ by their decorations, and specialization constants by their ids.
bool IsInterned(spv::Op opcode) {
  switch (opcode) {
    case spv::OpConstant:
    case spv::OpConstantComposite:
    case spv::OpConstantFalse:
    case spv::OpConstantNull:
    case spv::OpConstantTrue:
    case spv::OpTypeBool:
    case spv::OpTypeInt:
    case spv::OpTypePointer:
    case spv::OpTypeVector:
    case spv::OpTypeVoid: return true;
    default: return false;
  }
}

}  // namespace

Node& IrModule::FollowReplacements(Id id) {
  Node* last = definitions_[id];
  while (definitions_[last->id] != last) last = definitions_[last->id];
  while (definitions_[id] != last) id = std::exchange(definitions_[id], last)->id;
  return *last;
}

void IrModule::GiveId(Node& node) {
  node.id = definitions_.size();
  definitions_.push_back(&node);
}

Node& IrModule::NewNode(spv::Op opcode, Id type, Words operands, uint32_t position) {
  Node& node = *arena.New<Node>();
  node.opcode = opcode;
  node.ids = IdMaskOf(opcode, operands);
  node.type = type;
  node.position = position;
  node.operands = arena.Copy(operands);
  if (type != 0) GiveId(node);
  return node;
}

Node& IrModule::NewCopy(const Node& original) {
  Node& node = *arena.New<Node>(original);
  node.operands = arena.Copy(original.operands);
  node.copy = 0;
  if (node.id != 0) GiveId(node);
  return node;
}

Node& IrModule::NewJump(Label& target, Words arguments, uint32_t position) {
  Node& jump = NewNode(kOpJump, 0, arguments, position);
  jump.target = &target;
  return jump;
}

Node& IrModule::NewPhi(Label& label, Id type, Marks marks) {
  Node& phi = NewNode(spv::OpPhi, type, {});
  phi.marks = marks;
  phi.target = &label;
  label.phis.push_back(&phi);
  return phi;
}

Node& IrModule::NewConstruct(spv::Op opcode, Words operands, uint32_t position) {
  Node& node = NewNode(opcode, 0, operands, position);
  node.construct = &constructs_.emplace_back();
  node.construct->merge.owner = &node;
  return node;
}

Region& IrModule::AddRegion(Node& construct) {
  Region& region = regions_.emplace_back();
  region.label.owner = &construct;
  auto& regions = construct.construct->regions;
  if (construct.opcode == kOpSwitch || (construct.opcode == kOpLoop && regions.empty()))
    region.entry = &NewJump(region.label);
  regions.push_back(&region);
  return region;
}

void IrModule::Rewrite(Node& node, spv::Op opcode, Words operands) {
  node.opcode = opcode;
  node.ids = IdMaskOf(opcode, operands);
  node.operands = arena.Copy(operands);
}

Id IrModule::Intern(spv::Op opcode, Id type, Words operands) {
  // The table only reads the operands.
  const Node key{.opcode = opcode,
                 .type = type,
                 .operands = {const_cast<uint32_t*>(operands.data()), operands.size()}};
  if (const Node* known = interned_.Find(key)) return known->id;
  Node& node = NewNode(opcode, type, operands);
  if (node.id == 0) GiveId(node);
  AddGlobal(node);
  if (!IsInterned(opcode)) interned_.FindOrAdd(node);
  return node.id;
}

void IrModule::AddGlobal(Node& node) {
  node.is_global = true;
  globals.PushBack(node);
  if (IsInterned(node.opcode)) interned_.FindOrAdd(node);
  if (node.type == 0) NoteBasicType(node);
}

void IrModule::NoteBasicType(const Node& type) {
  const std::span operands = type.operands;
  const auto note = [&](Scalar scalar, uint32_t rows = 1, uint32_t columns = 1) {
    if (basic_types_.size() <= type.id) basic_types_.resize(size_t{type.id} * 2);
    basic_types_[type.id] = front_end_types_.Basic(scalar, rows, columns);
  };
  switch (type.opcode) {
    case spv::OpTypeBool: return note(Scalar::kBool);
    case spv::OpTypeInt: return note(IntegerOf(operands[0], operands[1] != 0));
    case spv::OpTypeFloat:
      if (operands.size() > 1) return;  // Its encoding is not that of IEEE 754.
      return note(operands[0] == 16   ? Scalar::kFloat16
                  : operands[0] == 32 ? Scalar::kFloat
                                      : Scalar::kDouble);
    case spv::OpTypeVector:
      if (const Type* component = BasicType(operands[0]);
          component != nullptr && operands[1] >= 2 && operands[1] <= 4)
        note(component->scalar, operands[1]);
      return;
    case spv::OpTypeMatrix:
      if (const Type* column = BasicType(operands[0]))
        note(column->scalar, column->rows, operands[1]);
      return;
    default: return;
  }
}

}  // namespace glslang_ext::spirv
