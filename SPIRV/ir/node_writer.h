#pragma once

#include <vector>

#include "SPIRV/ir/ir_module.h"

// What the two halves of WriteIr share.
namespace glslang_ext::spirv {

using Section = SmallVector<uint32_t, 256>;

// Gives each node its id in the written module when it is first named, and so finds out which
// globals are needed.
class NodeWriter {
 public:
  explicit NodeWriter(IrModule& module) : module_(module) {}

  Id NewId() { return id_bound_++; }
  Id IdOf(Node& node) { return node.copy != 0 ? node.copy : Number(node); }
  Id IdOf(Id id) { return IdOf(module_.Def(id)); }

  // `operands` are written as they are.
  void Write(Section& section, spv::Op opcode, Words operands);
  void Write(Section& section, Node& node);
  // Decorates the node with its marks.
  void WriteMarks(const Node& node);

  Id id_bound() const { return id_bound_; }

  // The globals and functions that are named, and whose own operands are not yet.
  std::vector<Node*> pending_globals;
  std::vector<IrFunction*> functions;
  Section marks;
  bool has_overflowed = false;

 private:
  Id Number(Node& node);
  uint32_t* Begin(Section& section, spv::Op opcode, size_t operand_count);

  IrModule& module_;
  Id id_bound_ = 1;
};

void WriteFunction(IrModule& module, IrFunction& function, NodeWriter& output, Section& section);

}  // namespace glslang_ext::spirv
