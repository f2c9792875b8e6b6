#include "Driver/optimize.h"

#include "Driver/bridge_library.h"
#include "SPIRV/module/words.h"
#include "SPIRV/rewrite/literal_offsets.h"
#include "SPIRV/rewrite/narrowing.h"

namespace glslang_ext {
namespace {

using Words = std::vector<uint32_t>;

Result<Words> RunOptimizer(std::span<const uint32_t> words, const bridge::Optimization& how) {
  const Result<const bridge::Functions*> functions = LoadBridge();
  if (!functions) return functions.failure();
  BridgeOutput output;
  const bridge::Receiver receiver = output.receiver();
  if (!(*functions)->optimize(words.data(), words.size(), &how, &receiver)) {
    return Failure{output.log};
  }
  return std::move(output.modules.front().words);
}

}  // namespace

Result<Words> Optimize(std::span<const uint32_t> words, const std::string& target_env,
                       const CompileOptions& options) {
  const bool uses_heaps = spirv::DeclaresCapability(words, spv::CapabilityDescriptorHeapEXT);
  const bridge::Optimization how{
      .target_env = target_env.c_str(),
      .is_for_size = options.optimization == Optimization::kSize,
      .preserves_bindings = options.preserve_bindings,
      // The optimiser takes a member that only untyped access chains reach for dead.
      .preserves_members = uses_heaps};
  Result<Words> result = spirv::DisguiseNarrowing(words);
  if (result && uses_heaps) result = spirv::DisguiseOffsetIds(*result);
  if (result) result = RunOptimizer(*result, how);
  if (result && uses_heaps) result = spirv::RestoreOffsetIds(*result);
  if (result) result = spirv::RestoreNarrowing(*result);
  return result;
}

}  // namespace glslang_ext
