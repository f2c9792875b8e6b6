#include <spirv-tools/optimizer.hpp>

#include "Bridge/jobs.h"

namespace glslang_ext::bridge {
namespace {

bool RegisterPasses(const OptimizerJob& optimization, spv_target_env env,
                    spvtools::Optimizer& optimizer) {
  if (!optimization.is_for_size) {
    optimizer.RegisterPerformancePasses();
    return true;
  }
  if (!optimization.preserves_members) {
    optimizer.RegisterSizePasses();
    return true;
  }
  spvtools::Optimizer usual(env);
  std::vector<std::string> flags;
  for (const std::string_view pass : usual.RegisterSizePasses().GetPassNames()) {
    if (pass != "eliminate-dead-members") flags.push_back("--" + std::string(pass));
  }
  return optimizer.RegisterPassesFromFlags(flags);
}

}  // namespace

bool Optimize(std::span<const uint32_t> words, const OptimizerJob& optimization,
              const Receiver& receiver) {
  spv_target_env env = SPV_ENV_UNIVERSAL_1_6;
  spvParseTargetEnv(optimization.target_env, &env);
  spvtools::Optimizer optimizer(env);
  optimizer.SetMessageConsumer(
      [&](spv_message_level_t level, const char*, const spv_position_t&, const char* message) {
        if (level <= SPV_MSG_ERROR) receiver.add_log(receiver.self, TextOf(message));
      });
  if (!RegisterPasses(optimization, env, optimizer)) return false;

  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  options.set_preserve_bindings(optimization.preserves_bindings);
  if (optimization.has_max_id_bound) options.set_max_id_bound(optimization.max_id_bound);
  std::vector<uint32_t> result;
  if (!optimizer.Run(words.data(), words.size(), &result, options)) return false;
  receiver.add_module(receiver.self, 0, result.data(), result.size());
  return true;
}

}  // namespace glslang_ext::bridge
