#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "glslang-ext/base/result.h"
#include "glslang-ext/base/target.h"

// SPIRV-Tools' assembler and disassembler. The first call loads the library, and fails if it
// cannot be found.

namespace glslang_ext {

struct DisassembleOptions {
  bool header = true;
  bool friendly_names = true;
};

Result<std::string> Disassemble(std::span<const uint32_t> words,
                                const DisassembleOptions& options = {});

// Ids written as numbers, such as %12, keep those numbers.
Result<std::vector<uint32_t>> Assemble(std::string_view text,
                                       std::string_view target_env = "vulkan1.3");

// SPIRV-Tools' name for the first Vulkan environment that takes `target`: "vulkan1.1spv1.4".
std::string TargetEnvName(const Target& target);

Result<std::string> SpirvToolsVersion();

}  // namespace glslang_ext
