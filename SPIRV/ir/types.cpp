#include "SPIRV/ir/types.h"

#include "SPIRV/ir/constants.h"

namespace glslang_ext::spirv {

uint32_t PartCount(IrModule& module, Id type) {
  const Node& composite = module.Def(type);
  switch (composite.opcode) {
    case spv::OpTypeStruct: return composite.operands.size();
    case spv::OpTypeArray: return IndexValue(module, composite.operands[1]).value_or(0);
    case spv::OpTypeMatrix:
    case spv::OpTypeVector: return module.BasicType(type) != nullptr ? composite.operands[1] : 0;
    default: return 0;
  }
}

Node& InnermostType(IrModule& module, Id type) {
  Node* node = &module.Def(type);
  while (node->opcode == spv::OpTypeArray || node->opcode == spv::OpTypeRuntimeArray)
    node = &module.Def(node->operands[0]);
  return *node;
}

Node& NewLocalVariable(IrModule& module, Id type) {
  const Id pointer = module.Intern(spv::OpTypePointer, 0, {spv::StorageClassFunction, type});
  Node& variable = module.NewNode(spv::OpVariable, pointer, {spv::StorageClassFunction});
  if (InnermostType(module, type).opcode == spv::OpTypePointer)
    variable.marks = kAliasedPointerMark;
  return variable;
}

}  // namespace glslang_ext::spirv
