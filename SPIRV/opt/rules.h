#pragma once

#include "SPIRV/ir/ir_module.h"

// Simpler ways to a value. A rule looks at one node without effects, whose operands are up to date.
// It gives the id of an equal value that is in scope, or 0. It may also rewrite the node and give
// 0.
namespace glslang_ext::spirv {

// Computes with the front end's arithmetic. It leaves to the device whatever is undefined or may
// differ from one to another: division by zero, overflowing conversions, NaNs and denormals.
Id FoldConstants(IrModule& module, const Node& node);

// Traces parts through constructors, inserts, shuffles and copies.
Id SimplifyComposite(IrModule& module, Node& node);

// The identities of arithmetic and logic.
Id ApplyIdentities(IrModule& module, Node& node);

}  // namespace glslang_ext::spirv
