#include <algorithm>

#include "Driver/spirv_tools_library.h"
#include "glslang-ext/api/module.h"

namespace glslang_ext {
namespace {

// Takes every version of SPIR-V.
constexpr std::string_view kUniversalEnv = "spv1.6";

Failure TakeFailure(const SpirvToolsLibrary& library, spv_diagnostic diagnostic) {
  if (!diagnostic) return {"SPIRV-Tools failed and gave no reason"};
  const SpirvToolsObject<spv_diagnostic_t> owner(diagnostic, library.spvDiagnosticDestroy);
  if (!diagnostic->isTextSource) return {diagnostic->error};
  return {"line " + std::to_string(diagnostic->position.line + 1) + ": " + diagnostic->error};
}

}  // namespace

Result<std::string> Disassemble(std::span<const uint32_t> words,
                                const DisassembleOptions& options) {
  const Result<SpirvToolsContext> tools = SpirvToolsContext::Create(kUniversalEnv);
  if (!tools) return tools.failure();

  uint32_t flags = SPV_BINARY_TO_TEXT_OPTION_INDENT;
  if (!options.header) flags |= SPV_BINARY_TO_TEXT_OPTION_NO_HEADER;
  if (options.friendly_names) flags |= SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES;
  spv_text text = nullptr;
  spv_diagnostic diagnostic = nullptr;
  if (tools->library.spvBinaryToText(tools->context.get(), words.data(), words.size(), flags, &text,
                                     &diagnostic) != SPV_SUCCESS) {
    return TakeFailure(tools->library, diagnostic);
  }
  const SpirvToolsObject<spv_text_t> owner(text, tools->library.spvTextDestroy);
  return std::string(text->str, text->length);
}

Result<std::vector<uint32_t>> Assemble(std::string_view text, std::string_view target_env) {
  const Result<SpirvToolsContext> tools = SpirvToolsContext::Create(target_env);
  if (!tools) return tools.failure();

  spv_binary binary = nullptr;
  spv_diagnostic diagnostic = nullptr;
  if (tools->library.spvTextToBinaryWithOptions(tools->context.get(), text.data(), text.size(),
                                                SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS,
                                                &binary, &diagnostic) != SPV_SUCCESS) {
    return TakeFailure(tools->library, diagnostic);
  }
  const SpirvToolsObject<spv_binary_t> owner(binary, tools->library.spvBinaryDestroy);
  return std::vector<uint32_t>(binary->code, binary->code + binary->wordCount);
}

std::string TargetEnvName(const Target& target) {
  if (target.spirv_minor == 4 && target.vulkan_minor <= 1) return "vulkan1.1spv1.4";
  constexpr int kFirstVulkanMinorForSpirvMinor[] = {0, 1, 1, 1, 2, 2, 3};
  const int needed = kFirstVulkanMinorForSpirvMinor[std::clamp(target.spirv_minor, 0, 6)];
  return "vulkan1." + std::to_string(std::max(target.vulkan_minor, needed));
}

Result<std::string> SpirvToolsVersion() {
  const Result<SpirvToolsContext> tools = SpirvToolsContext::Create(kUniversalEnv);
  if (!tools) return tools.failure();
  return std::string(tools->library.spvSoftwareVersionString());
}

}  // namespace glslang_ext
