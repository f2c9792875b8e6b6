// The functions of LoadedTools that SPIRV-Tools' C interface has.

#include "Driver/tools/loaded_tools.h"
#include "Driver/tools/spirv_tools_library.h"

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

SpirvToolsObject<spv_validator_options_t> Translate(const ValidateOptions& options,
                                                    const SpirvToolsLibrary& library) {
  SpirvToolsObject<spv_validator_options_t> result(library.spvValidatorOptionsCreate(),
                                                   library.spvValidatorOptionsDestroy);
  // Some switches also set others, so only those that are on are passed.
  const auto enable = [&](bool is_on, auto set) {
    if (is_on) set(result.get(), true);
  };
  enable(options.allow_localsizeid, library.spvValidatorOptionsSetAllowLocalSizeId);
  enable(options.allow_offset_texture_operand,
         library.spvValidatorOptionsSetAllowOffsetTextureOperand);
  enable(options.allow_vulkan_32_bit_bitwise,
         library.spvValidatorOptionsSetAllowVulkan32BitBitwise);
  enable(options.before_hlsl_legalization, library.spvValidatorOptionsSetBeforeHlslLegalization);
  enable(options.relax_block_layout, library.spvValidatorOptionsSetRelaxBlockLayout);
  enable(options.relax_logical_pointer, library.spvValidatorOptionsSetRelaxLogicalPointer);
  enable(options.relax_struct_store, library.spvValidatorOptionsSetRelaxStoreStruct);
  enable(options.scalar_block_layout, library.spvValidatorOptionsSetScalarBlockLayout);
  enable(options.skip_block_layout, library.spvValidatorOptionsSetSkipBlockLayout);
  enable(options.uniform_buffer_standard_layout,
         library.spvValidatorOptionsSetUniformBufferStandardLayout);
  enable(options.workgroup_scalar_block_layout,
         library.spvValidatorOptionsSetWorkgroupScalarBlockLayout);

  const auto limit = [&](std::optional<uint32_t> value, spv_validator_limit which) {
    if (value) library.spvValidatorOptionsSetUniversalLimit(result.get(), which, *value);
  };
  limit(options.max_access_chain_indexes, spv_validator_limit_max_access_chain_indexes);
  limit(options.max_control_flow_nesting_depth, spv_validator_limit_max_control_flow_nesting_depth);
  limit(options.max_function_args, spv_validator_limit_max_function_args);
  limit(options.max_global_variables, spv_validator_limit_max_global_variables);
  limit(options.max_id_bound, spv_validator_limit_max_id_bound);
  limit(options.max_local_variables, spv_validator_limit_max_local_variables);
  limit(options.max_struct_depth, spv_validator_limit_max_struct_depth);
  limit(options.max_struct_members, spv_validator_limit_max_struct_members);
  limit(options.max_switch_branches, spv_validator_limit_max_switch_branches);

  const auto lay_out = [&](std::optional<DescriptorLayout> layout, auto set) {
    if (layout) set(result.get(), layout->size, layout->alignment);
  };
  lay_out(options.buffer_descriptor_layout, library.spvValidatorOptionsSetBufferDescriptorLayout);
  lay_out(options.image_descriptor_layout, library.spvValidatorOptionsSetImageDescriptorLayout);
  lay_out(options.sampler_descriptor_layout, library.spvValidatorOptionsSetSamplerDescriptorLayout);
  lay_out(options.tensor_descriptor_layout, library.spvValidatorOptionsSetTensorDescriptorLayout);
  return result;
}

}  // namespace

Result<StockVerdict> LoadedTools::Validate(Words words, const ValidateOptions& options) {
  const Result<SpirvToolsContext> tools = SpirvToolsContext::Create(options.target_env);
  if (!tools) return tools.failure();

  spv_const_binary_t binary{words.data(), words.size()};
  spv_diagnostic diagnostic = nullptr;
  const bool is_valid = tools->library.spvValidateWithOptions(
                            tools->context.get(), Translate(options, tools->library).get(), &binary,
                            &diagnostic) == SPV_SUCCESS;
  if (!diagnostic) return StockVerdict{is_valid, 0, is_valid ? "" : "the module is not valid"};
  const SpirvToolsObject<spv_diagnostic_t> owner(diagnostic, tools->library.spvDiagnosticDestroy);
  std::string message = diagnostic->error;
  message.erase(message.find_last_not_of('\n') + 1);
  return StockVerdict{is_valid, diagnostic->position.index, std::move(message)};
}

Result<std::string> LoadedTools::Disassemble(Words words, const DisassembleOptions& options) {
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

Result<std::vector<uint32_t>> LoadedTools::Assemble(const std::string& text,
                                                    const std::string& target_env,
                                                    bool keeps_numeric_ids) {
  const Result<SpirvToolsContext> tools = SpirvToolsContext::Create(target_env);
  if (!tools) return tools.failure();

  const uint32_t flags = keeps_numeric_ids ? SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS
                                           : SPV_TEXT_TO_BINARY_OPTION_NONE;
  spv_binary binary = nullptr;
  spv_diagnostic diagnostic = nullptr;
  if (tools->library.spvTextToBinaryWithOptions(tools->context.get(), text.data(), text.size(),
                                                flags, &binary, &diagnostic) != SPV_SUCCESS) {
    return TakeFailure(tools->library, diagnostic);
  }
  const SpirvToolsObject<spv_binary_t> owner(binary, tools->library.spvBinaryDestroy);
  return std::vector<uint32_t>(binary->code, binary->code + binary->wordCount);
}

Result<std::string> LoadedTools::SpirvToolsVersion() {
  const Result<SpirvToolsContext> tools = SpirvToolsContext::Create(kUniversalEnv);
  if (!tools) return tools.failure();
  return std::string(tools->library.spvSoftwareVersionString());
}

}  // namespace glslang_ext
