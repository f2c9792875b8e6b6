#pragma once

#include <optional>
#include <vector>

#include "benchmark/workload.h"

// What we are compared with.
namespace glslang_ext::benchmark {

// glslang or, for a case that is optimised, glslc. Nothing if glslc has no flags for the case's.
std::optional<Command> ReferenceCommand(const Case& it);

// libglslang and, for a case that is optimised, SPIRV-Tools, without the validation that glslc and
// our fall-back add. Empty if either fails.
std::vector<uint32_t> CompileWithReference(Case& it);

}  // namespace glslang_ext::benchmark
