#include "benchmark/reference.h"

#include <utility>

#include "Driver/optimize.h"
#include "Driver/translation.h"

namespace glslang_ext::benchmark {
namespace {

std::optional<Command> GlslcFlags(const Command& flags) {
  Command result;
  for (size_t i = 0; i < flags.size(); ++i) {
    const std::string& flag = flags[i];
    if (flag == "--target-env") {
      const std::string& name = flags[++i];
      result.push_back(name.starts_with("spirv") ? "--target-spv=spv" + name.substr(5)
                                                 : "--target-env=" + name);
    } else if (flag == "-S") {
      result.push_back("-fshader-stage=" + flags[++i]);
    } else if (flag == "--amb" || flag == "--aml") {
      result.emplace_back(flag == "--amb" ? "-fauto-bind-uniforms" : "-fauto-map-locations");
    } else if (flag.starts_with("-D") || flag.starts_with("-I") || flag.starts_with("-O")) {
      result.push_back(flag);
    } else if (flag != "-V") {
      return std::nullopt;
    }
  }
  return result;
}

}  // namespace

std::optional<Command> ReferenceCommand(const Case& it) {
  // We and glslc take `#include` without it.
  constexpr const char* kIncludes = "-P#extension GL_GOOGLE_include_directive : enable\n";
  if (it.options.optimization == Optimization::kNone)
    return Command{GLSLANG_EXT_REFERENCE_GLSLANG, kIncludes} + it.flags + Command{it.shader.name};
  const std::optional<Command> flags = GlslcFlags(it.flags);
  if (!flags) return std::nullopt;
  return Command{GLSLANG_EXT_REFERENCE_GLSLC} + *flags + Command{it.shader.name};
}

std::vector<uint32_t> CompileWithReference(Case& it) {
  // The form that glslang makes, so that nothing is rewritten.
  const bool was_legacy = std::exchange(it.options.legacy_heap_blocks, true);
  Translation translation = TranslateWithGlslang({&it.shader, 1}, it.options, Goal::kModule);
  it.options.legacy_heap_blocks = was_legacy;
  if (translation.modules.empty()) return {};
  StageModule& module = translation.modules[0];
  if (it.options.optimization == Optimization::kNone) return std::move(module.words);
  Result<std::vector<uint32_t>> words =
      OptimizeWithSpirvTools(module.words, TargetEnvName(module.target), it.options);
  return words ? std::move(*words) : std::vector<uint32_t>();
}

}  // namespace glslang_ext::benchmark
