#pragma once

#include <memory>
#include <span>

#include "SPIRV/ir/ir_module.h"

namespace glslang_ext::spirv {

// `words` are a module as the emitter makes it: valid, with one entry point, and with phis only at
// the merges of selections.
std::unique_ptr<IrModule> ReadIr(std::span<const uint32_t> words);

}  // namespace glslang_ext::spirv
