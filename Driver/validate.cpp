#include "Driver/validate.h"

#include <algorithm>

#include "Driver/spirv_tools_library.h"
#include "SPIRV/module/editor.h"
#include "SPIRV/module/words.h"
#include "SPIRV/validate/resource_uses.h"
#include "SPIRV/validate/runtime_arrays.h"
#include "SPIRV/validate/type_limits.h"

namespace glslang_ext {
namespace {

std::string AtLine(size_t line, const std::string& message) {
  return line == 0 ? message : "line " + std::to_string(line) + ": " + message;
}

void Add(const std::vector<spirv::Finding>& findings, Validation& validation) {
  for (const spirv::Finding& finding : findings) {
    (finding.is_warning ? validation.warnings : validation.errors)
        .push_back(AtLine(finding.instruction->index + 1, finding.message));
  }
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

// SPIRV-Tools stops at its first error, and otherwise gives its last warning, if any.
struct StockVerdict {
  bool is_valid;
  size_t line = 0;
  std::string message;

  bool is_about_runtime_arrays() const {
    return message.find(spirv::kRuntimeArrayRule) != std::string::npos;
  }
};

StockVerdict RunStockValidator(const SpirvToolsContext& tools, std::span<const uint32_t> words,
                               const ValidateOptions& options) {
  spv_const_binary_t binary{words.data(), words.size()};
  spv_diagnostic diagnostic = nullptr;
  const spv_result_t status = tools.library.spvValidateWithOptions(
      tools.context.get(), Translate(options, tools.library).get(), &binary, &diagnostic);
  if (!diagnostic) {
    return {status == SPV_SUCCESS, 0, status == SPV_SUCCESS ? "" : "the module is not valid"};
  }
  const SpirvToolsObject<spv_diagnostic_t> owner(diagnostic, tools.library.spvDiagnosticDestroy);
  std::string message = diagnostic->error;
  message.erase(message.find_last_not_of('\n') + 1);
  return {status == SPV_SUCCESS, diagnostic->position.index, std::move(message)};
}

// Filtering out SPIRV-Tools' complaint about an exempt struct would hide all that comes after it,
// so it gets a copy in which those structs have Block. That changes no id.
StockVerdict RunWithBlocksRestored(const SpirvToolsContext& tools, const spirv::Module& module,
                                   std::span<const spv::Id> structs,
                                   const ValidateOptions& options) {
  if (structs.empty()) return RunStockValidator(tools, module.words(), options);
  spirv::Editor editor(module);
  for (const spv::Id type : structs) {
    editor.Annotate({spv::OpDecorate, 0, 0, {type, spv::DecorationBlock}});
  }
  StockVerdict verdict = RunStockValidator(tools, editor.Write(), options);
  if (verdict.line > editor.first_type().index + structs.size()) verdict.line -= structs.size();
  return verdict;
}

void Add(const StockVerdict& verdict, Validation& validation) {
  if (verdict.message.empty()) return;
  (verdict.is_valid ? validation.warnings : validation.errors)
      .push_back(AtLine(verdict.line, verdict.message));
}

}  // namespace

Validation Validate(std::span<const uint32_t> words, const ValidateOptions& options) {
  const Result<SpirvToolsContext> tools = SpirvToolsContext::Create(options.target_env);
  if (!tools) return {{tools.failure().message}};
  if (const std::optional<std::string> fault = spirv::FindOversizedType(words)) return {{*fault}};

  Validation validation;
  const Result<spirv::Module> module = spirv::Module::Read(words);
  if (!module) {
    // SPIRV-Tools has the last word, since it may know instructions that the reader does not. But
    // no struct has been judged, so what it says of runtime arrays may not be so.
    const StockVerdict stock = RunStockValidator(*tools, words, options);
    if (!stock.is_valid) validation.errors.push_back(module.failure().message);
    if (!stock.is_about_runtime_arrays()) Add(stock, validation);
    return validation;
  }

  const spirv::PointerOrigins origins(*module);
  if (origins.has_given_up()) {
    validation.warnings.emplace_back(
        "the module's pointers take too many paths to follow, so their uses are not checked");
  }
  spirv::RuntimeArrayVerdict arrays;
  if (options.target_env.starts_with("vulkan")) arrays = spirv::CheckRuntimeArrays(origins);
  Add(arrays.findings, validation);
  // Until HLSL is legalised, one local variable may hold several resources in turn.
  if (!options.before_hlsl_legalization) Add(spirv::CheckResourceUses(origins), validation);

  const StockVerdict stock = RunWithBlocksRestored(*tools, *module, arrays.exempt_structs, options);
  if (arrays.findings.empty() || !stock.is_about_runtime_arrays()) Add(stock, validation);
  return validation;
}

Validation CheckHeapRules(std::span<const uint32_t> words) {
  if (!spirv::DeclaresCapability(words, spv::CapabilityDescriptorHeapEXT)) return {};
  const Result<spirv::Module> module = spirv::Module::Read(words);
  if (!module) return {{module.failure().message}};

  const spirv::PointerOrigins origins(*module);
  Validation validation;
  Add(spirv::CheckRuntimeArrays(origins).findings, validation);
  Add(spirv::CheckResourceUses(origins), validation);
  return validation;
}

}  // namespace glslang_ext
