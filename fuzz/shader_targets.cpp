#include <algorithm>
#include <map>
#include <tuple>

#include "SPIRV/module/words.h"
#include "StandAlone/arguments.h"
#include "StandAlone/build_flags.h"
#include "fuzz/shader_input.h"
#include "fuzz/targets.h"
#include "glslang-ext/api/module.h"

namespace glslang_ext::fuzz {
namespace {

using Text = std::string_view;

// Takes `separator` too.
Text TakeUpTo(Text separator, Text& rest) {
  const Text taken = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(rest.size(), taken.size() + separator.size()));
  return taken;
}

std::vector<std::string> FlagsOf(Text input) {
  std::vector<std::string> flags;
  if (!input.starts_with(kFlagsMarker)) return flags;
  input.remove_prefix(kFlagsMarker.size());
  for (Text line = TakeUpTo("\n", input); !line.empty();) {
    Text word = TakeUpTo(" ", line);
    if (!word.empty()) flags.emplace_back(word.substr(0, word.find('\0')));
  }
  return flags;
}

IncludeCallback IncludeFrom(Text files) {
  std::map<Text, Text> texts;
  while (!files.empty()) {
    Text file = TakeUpTo(kFileMarker, files);
    const Text name = TakeUpTo("\n", file);
    texts[name] = file;
  }
  return [texts](const IncludeRequest& request) -> std::optional<IncludedFile> {
    const auto found = texts.find(request.header);
    if (found == texts.end()) return std::nullopt;
    return IncludedFile{std::string(found->first), std::string(found->second)};
  };
}

std::string FaultOf(const Report& report) {
  for (const std::string& name : report.error_names) {
    if (name == "invalid-module" || name == "internal-error" || name == "optimizer-failed")
      return report.diagnostics;
  }
  const bool is_explained = report.outcome == Outcome::kSuccess || !report.diagnostics.empty();
  return is_explained ? "" : "the shader is refused without a message";
}

}  // namespace

std::optional<ShaderInput> ReadShaderInput(Text input) {
  const std::vector<std::string> flags = FlagsOf(input);
  if (std::any_of(flags.begin(), flags.end(), IsLimitsFile)) return std::nullopt;
  std::vector<const char*> words{"shader", "-V"};
  for (const std::string& flag : flags) words.push_back(flag.c_str());
  Arguments arguments = ParseArguments(words);
  if (!arguments.error.empty()) return std::nullopt;

  const Text source = TakeUpTo(kFileMarker, input);
  arguments.options.include = IncludeFrom(input);
  arguments.options.front_end = FrontEnd::kNative;
  arguments.options.optimizer = Optimizer::kNative;
  return ShaderInput{{"shader", std::string(source), arguments.stage.value_or(Stage::kCompute)},
                     std::move(arguments.options)};
}

std::string FuzzPreprocessor(Text input) {
  std::optional<ShaderInput> read = ReadShaderInput(input);
  if (!read) return "";
  const std::string fault = FaultOf(PreprocessToText(read->shader, read->options));
  // A compile treats some directives otherwise than -E does. The error keeps the parser out of it.
  read->shader.text += "\n\n#error\n";
  return fault + FaultOf(Compile(read->shader, read->options));
}

std::string FuzzCompile(Text input) {
  std::optional<ShaderInput> read = ReadShaderInput(input);
  if (!read) return "";
  // A shader that spells out SPIR-V answers for its module's validity itself.
  read->options.validate = input.find("GL_EXT_spirv_intrinsics") == Text::npos;
  read->options.keep_real_heap_module = true;
  // The module is validated before the optimiser too, so this loses nothing.
  if (read->options.optimization == Optimization::kNone)
    read->options.optimization = Optimization::kPerformance;
  const CompileResult result = Compile(read->shader, read->options);
  if (result.outcome == Outcome::kSuccess && result.module.empty()) return "there is no module";
  if (!result.real_heap_module.empty()) {
    if (spirv::DeclaresCapability(result.module, spv::CapabilityUntypedPointersKHR))
      return "an emulated module needs untyped pointers";
    // It may refuse a listing that is too long, but must not crash.
    std::ignore =
        InspectEmulatedModule(result.module, result.real_heap_module, read->options.heap_emulation,
                              {.format = InspectOptions::Format::kHeader});
  }
  return FaultOf(result);
}

}  // namespace glslang_ext::fuzz
