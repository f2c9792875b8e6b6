#include "SPIRV/ir/node_writer.h"

#include <bit>

namespace glslang_ext::spirv {

Id NodeWriter::Number(Node& node) {
  if (node.opcode == spv::OpFunction) {
    functions.push_back(node.function);
  } else if (node.is_global) {
    pending_globals.push_back(&node);
  }
  return node.copy = NewId();
}

uint32_t* NodeWriter::Begin(Section& section, spv::Op opcode, size_t operand_count) {
  if (operand_count >= UINT16_MAX) has_overflowed = true;
  uint32_t* words = section.Extend(1 + operand_count);
  *words = (operand_count + 1) << spv::WordCountShift | opcode;
  return words + 1;
}

void NodeWriter::Write(Section& section, spv::Op opcode, Words operands) {
  uint32_t* word = Begin(section, opcode, operands.size());
  for (const uint32_t operand : operands) *word++ = operand;
}

void NodeWriter::Write(Section& section, Node& node) {
  uint32_t* word = Begin(section, node.opcode,
                         (node.type != 0 ? 1 : 0) + (node.id != 0 ? 1 : 0) + node.operands.size());
  if (node.type != 0) *word++ = IdOf(node.type);
  if (node.id != 0) *word++ = IdOf(node);
  for (size_t i = 0; i < node.operands.size(); ++i)
    *word++ = node.ids.Has(i) ? IdOf(node.operands[i]) : node.operands[i];
  if (node.marks != 0) WriteMarks(node);
}

void NodeWriter::WriteMarks(const Node& node) {
  for (Marks rest = node.marks; rest != 0; rest &= rest - 1)
    Write(marks, spv::OpDecorate, {node.copy, kMarkDecorations[std::countr_zero(rest)]});
}

}  // namespace glslang_ext::spirv
