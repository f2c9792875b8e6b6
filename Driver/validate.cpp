#include "Driver/validate.h"

#include <algorithm>

#include "Driver/tools/tools.h"
#include "SPIRV/analysis/module_diagnostic.h"
#include "SPIRV/module/editor.h"
#include "SPIRV/module/words.h"
#include "SPIRV/validate/resource_uses.h"
#include "SPIRV/validate/runtime_arrays.h"
#include "SPIRV/validate/type_limits.h"

namespace glslang_ext {
namespace {

void Add(bool is_warning, size_t line, const std::string& message, Validation& validation) {
  validation.diagnostic_list.push_back(
      is_warning ? spirv::ModuleDiagnostic(Severity::kWarning, "suspect-module", line, message)
                 : spirv::ModuleDiagnostic(Severity::kError, "invalid-module", line, message));
  (is_warning ? validation.warnings : validation.errors)
      .push_back(spirv::MessageWithLine(validation.diagnostic_list.back()));
}

void Add(const Failure& failure, Validation& validation) {
  Add(/*is_warning=*/false, 0, failure.message, validation);
}

Validation Refusal(const Failure& failure) {
  Validation validation;
  Add(failure, validation);
  return validation;
}

void Add(const std::vector<spirv::Finding>& findings, Validation& validation) {
  for (const spirv::Finding& finding : findings) {
    Add(finding.is_warning, finding.instruction->index + 1, finding.message, validation);
  }
}

bool IsAboutRuntimeArrays(const StockVerdict& verdict) {
  return verdict.message.find(spirv::kRuntimeArrayRule) != std::string::npos;
}

// Filtering out SPIRV-Tools' complaint about an exempt struct would hide all that comes after it,
// so it gets a copy in which those structs have Block. That changes no id.
Result<StockVerdict> RunWithBlocksRestored(const spirv::Module& module,
                                           std::span<const spv::Id> structs,
                                           const ValidateOptions& options) {
  if (structs.empty()) return ToolsOfProgram().Validate(module.words(), options);
  spirv::Editor editor(module);
  for (const spv::Id type : structs) {
    editor.Annotate({spv::OpDecorate, 0, 0, {type, spv::DecorationBlock}});
  }
  Result<StockVerdict> verdict = ToolsOfProgram().Validate(editor.Write(), options);
  if (verdict && verdict->line > editor.first_type().index + structs.size()) {
    verdict->line -= structs.size();
  }
  return verdict;
}

void Add(const StockVerdict& verdict, Validation& validation) {
  if (!verdict.message.empty()) Add(verdict.is_valid, verdict.line, verdict.message, validation);
}

}  // namespace

Validation Validate(std::span<const uint32_t> words, const ValidateOptions& options) {
  if (const std::optional<std::string> fault = spirv::FindOversizedType(words)) {
    return Refusal({*fault});
  }

  Validation validation;
  const Result<spirv::Module> module = spirv::Module::Read(words);
  if (!module) {
    // SPIRV-Tools has the last word, since it may know instructions that the reader does not. But
    // no struct has been judged, so what it says of runtime arrays may not be so.
    const Result<StockVerdict> stock = ToolsOfProgram().Validate(words, options);
    if (!stock) return Refusal(stock.failure());
    if (!stock->is_valid) Add(module.failure(), validation);
    if (!IsAboutRuntimeArrays(*stock)) Add(*stock, validation);
    return validation;
  }

  const spirv::PointerOrigins origins(*module);
  if (origins.has_given_up()) {
    Add(/*is_warning=*/true, 0,
        "the module's pointers take too many paths to follow, so their uses are not checked",
        validation);
  }
  spirv::RuntimeArrayVerdict arrays;
  if (options.target_env.starts_with("vulkan")) arrays = spirv::CheckRuntimeArrays(origins);
  Add(arrays.findings, validation);
  // Until HLSL is legalised, one local variable may hold several resources in turn.
  if (!options.before_hlsl_legalization) Add(spirv::CheckResourceUses(origins), validation);

  const Result<StockVerdict> stock = RunWithBlocksRestored(*module, arrays.exempt_structs, options);
  if (!stock) {
    Add(stock.failure(), validation);
  } else if (arrays.findings.empty() || !IsAboutRuntimeArrays(*stock)) {
    Add(*stock, validation);
  }
  return validation;
}

Validation CheckHeapRules(std::span<const uint32_t> words) {
  if (!spirv::DeclaresCapability(words, spv::CapabilityDescriptorHeapEXT)) return {};
  const Result<spirv::Module> module = spirv::Module::Read(words);
  if (!module) return Refusal(module.failure());

  const spirv::PointerOrigins origins(*module);
  Validation validation;
  Add(spirv::CheckRuntimeArrays(origins).findings, validation);
  Add(spirv::CheckResourceUses(origins), validation);
  return validation;
}

}  // namespace glslang_ext
