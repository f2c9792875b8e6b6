#pragma once

#include <optional>

#include "SPIRV/ir/ir_module.h"

// Between constants and the front end's values.
namespace glslang_ext::spirv {

// A specialization constant is not one.
inline bool IsConstant(const Node& node) {
  return node.opcode >= spv::OpConstantTrue && node.opcode <= spv::OpConstantNull;
}

// Writes the scalars of a constant of a basic type, and gives the place after them.
Value* ReadScalars(IrModule& module, const Node& constant, Value* scalars);
// The value of a constant scalar, or of every component of a constant vector.
std::optional<Value> UniformValue(IrModule& module, Id id);
// Of an integer constant. A negative one gives more than any index.
std::optional<uint64_t> IndexValue(IrModule& module, Id id);

// `type` is a basic type that the module can compute with.
Id ConstantOf(IrModule& module, Id type, const Value* scalars);
Id UniformConstant(IrModule& module, Id type, Value value);
Id BoolConstant(IrModule& module, bool truth);
Id UintConstant(IrModule& module, uint32_t value);
inline Id Undefined(IrModule& module, Id type) { return module.Intern(spv::OpUndef, type); }

}  // namespace glslang_ext::spirv
