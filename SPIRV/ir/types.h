#pragma once

#include "SPIRV/ir/ir_module.h"

// Questions about types and pointers.
namespace glslang_ext::spirv {

// The members, elements, columns or components. 0 if there are none or their number is not known,
// and for a vector that is no BasicType.
uint32_t PartCount(IrModule& module, Id type);

inline Id PartType(IrModule& module, Id type, uint32_t part) {
  const Node& composite = module.Def(type);
  return composite.operands[composite.opcode == spv::OpTypeStruct ? part : 0];
}

// What is under all array dimensions.
Node& InnermostType(IrModule& module, Id type);

inline Id PointeeType(IrModule& module, const Node& pointer) {
  return module.Def(pointer.type).operands[1];
}

inline spv::StorageClass StorageOf(IrModule& module, Id pointer) {
  return static_cast<spv::StorageClass>(module.TypeOf(pointer).operands[0]);
}

// What a pointer is derived from by typed access chains.
inline Node& RootOfPointer(IrModule& module, Id pointer) {
  Node* node = &module.Def(pointer);
  while (node->opcode == spv::OpAccessChain) node = &module.Def(node->operands[0]);
  return *node;
}

// A variable of a function, which is in no list yet.
Node& NewLocalVariable(IrModule& module, Id type);

}  // namespace glslang_ext::spirv
