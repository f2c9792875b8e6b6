#include "Driver/optimize.h"

#include "Driver/tools/tools.h"
#include "SPIRV/module/words.h"
#include "SPIRV/opt/optimize.h"
#include "SPIRV/rewrite/literal_offsets.h"
#include "SPIRV/rewrite/narrowing.h"
#include "glslang-ext/base/check.h"

namespace glslang_ext {

using Words = std::vector<uint32_t>;

Result<Words> OptimizeNatively(std::span<const uint32_t> words, const CompileOptions& options) {
  try {
    Words result =
        spirv::OptimizeModule(words, {.unrolls = options.optimization != Optimization::kSize,
                                      .keeps_bindings = options.preserve_bindings,
                                      .verifies = options.validate || GLSLANG_EXT_SLOW_CHECKS});
    const uint32_t bound = result[spirv::kIdBoundWord];
    if (bound <= options.max_id_bound.value_or(bound)) return result;
    return Failure{"ID overflow: the module needs an id bound of " + std::to_string(bound)};
  } catch (const InternalError& error) {
    return Failure{error.message};
  }
}

Result<Words> OptimizeWithSpirvTools(std::span<const uint32_t> words, const std::string& target_env,
                                     const CompileOptions& options) {
  const bool uses_heaps = spirv::DeclaresCapability(words, spv::CapabilityDescriptorHeapEXT);
  const OptimizerSettings how{
      .target_env = target_env,
      .is_for_size = options.optimization == Optimization::kSize,
      .preserves_bindings = options.preserve_bindings,
      // The optimiser takes a member that only untyped access chains reach for dead.
      .preserves_members = uses_heaps,
      .max_id_bound = options.max_id_bound};
  Result<Words> result = spirv::DisguiseNarrowing(words);
  if (result && uses_heaps) result = spirv::DisguiseOffsetIds(*result);
  if (result) result = ToolsOfProgram().Optimize(*result, how);
  if (result && uses_heaps) result = spirv::RestoreOffsetIds(*result);
  if (result) result = spirv::RestoreNarrowing(*result);
  return result;
}

}  // namespace glslang_ext
