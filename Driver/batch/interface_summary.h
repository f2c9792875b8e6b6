#pragma once

#include <span>
#include <string>
#include <string_view>

#include "SPIRV/link/interface.h"
#include "glslang-ext/api/heap_emulation.h"

// A module's StageInterface as a line of the state.
namespace glslang_ext::batch {

Result<std::string> SummarizeInterface(std::span<const uint32_t> words, Stage stage,
                                       const HeapEmulation& emulation);

spirv::StageInterface ReadInterfaceSummary(std::string_view line);

}  // namespace glslang_ext::batch
