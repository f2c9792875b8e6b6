#pragma once

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include "SPIRV/ir/ir_module.h"

// The instructions of NonSemantic.Shader.DebugInfo.100 that passes have to know.
namespace glslang_ext::spirv {

enum class DebugOp : uint32_t {
  kInfoNone = NonSemanticShaderDebugInfo100DebugInfoNone,
  kGlobalVariable = NonSemanticShaderDebugInfo100DebugGlobalVariable,
  kFunctionDefinition = NonSemanticShaderDebugInfo100DebugFunctionDefinition,
  kScope = NonSemanticShaderDebugInfo100DebugScope,
  kInlinedAt = NonSemanticShaderDebugInfo100DebugInlinedAt,
  kDeclare = NonSemanticShaderDebugInfo100DebugDeclare,
  kValue = NonSemanticShaderDebugInfo100DebugValue,
  kLine = NonSemanticShaderDebugInfo100DebugLine,
};

// The operand of a DebugDeclare or DebugValue that is the variable or the value.
constexpr size_t kDescribedOperand = 3;

inline bool IsDebug(const IrModule& module, const Node& node) {
  return node.opcode == spv::OpExtInst && node.operands[0] == module.debug_set;
}

inline bool IsDebug(const IrModule& module, const Node& node, DebugOp op) {
  return IsDebug(module, node) && node.operands[1] == static_cast<uint32_t>(op);
}

// The operands of the OpExtInst.
inline WordList DebugOperands(const IrModule& module, DebugOp op, Words operands) {
  WordList words = {module.debug_set, static_cast<uint32_t>(op)};
  words.Append(operands);
  return words;
}

}  // namespace glslang_ext::spirv
