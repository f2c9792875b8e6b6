#pragma once

#include "SPIRV/opt/passes.h"

namespace glslang_ext::spirv {

// If constants decide when the loop ends at the latest, makes it one that runs once, with a copy of
// the body for each round. The copies keep their tests, which the caller is to fold.
// Needs: the values before the loop simplified. Uses the labels' `jumps`, and no node's `scratch`.
bool TryUnroll(IrModule& module, Node& loop, uint32_t depth, Budget& budget);

}  // namespace glslang_ext::spirv
