#pragma once

#include <optional>
#include <span>
#include <vector>

#include "SPIRV/ir/ir_module.h"

namespace glslang_ext::spirv {

// Writes what the entry point and the globals in `kept` need, and nothing else, with dense ids.
// Gives nothing if an instruction would be too long. The module is of no use afterwards.
std::optional<std::vector<uint32_t>> WriteIr(IrModule& module, std::span<const Id> kept);

}  // namespace glslang_ext::spirv
