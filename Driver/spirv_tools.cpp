#include <algorithm>

#include "Driver/tools/tools.h"
#include "glslang-ext/api/module.h"

namespace glslang_ext {

Result<std::string> Disassemble(std::span<const uint32_t> words,
                                const DisassembleOptions& options) {
  return ToolsOfProgram().Disassemble(words, options);
}

Result<std::vector<uint32_t>> Assemble(std::string_view text, std::string_view target_env) {
  return ToolsOfProgram().Assemble(std::string(text), std::string(target_env),
                                   /*keeps_numeric_ids=*/true);
}

std::string TargetEnvName(const Target& target) {
  if (target.spirv_minor == 4 && target.vulkan_minor <= 1) return "vulkan1.1spv1.4";
  constexpr int kFirstVulkanMinorForSpirvMinor[] = {0, 1, 1, 1, 2, 2, 3};
  const int needed = kFirstVulkanMinorForSpirvMinor[std::clamp(target.spirv_minor, 0, 6)];
  return "vulkan1." + std::to_string(std::max(target.vulkan_minor, needed));
}

Result<std::string> SpirvToolsVersion() { return ToolsOfProgram().SpirvToolsVersion(); }

}  // namespace glslang_ext
