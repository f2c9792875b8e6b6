#include "StandAlone/glslang_flags.h"

#include "StandAlone/subcommand.h"
#include "glslang-ext/api/files.h"

namespace glslang_ext {
namespace {

using Text = std::string_view;
using enum FlagValue;

// Of a flag's values, NAME is any word, and all others are numbers unless they list their choices.
constexpr FlagSyntax kFlags[] = {
    {"-R", kNone, "", "relax Vulkan's rules: loose uniforms, atomic_uint, gl_VertexID"},
    {"-d", kNone, "", "take a shader that has no #version for desktop 110, not ES 100"},
    {"-i", kNone, "", "print glslang's tree"},
    {"-q", kNone, "", "print glslang's reflection; see also `glslang-ext inspect`"},
    {"-r --relaxed-errors", kNone, "", "let some errors pass"},
    {"-u", kAttached, "NAME:LOCATION", "the location that --aml gives a uniform"},
    {"--auto-sampled-textures", kNone, "", "drop samplers, and make textures combined samplers"},
    {"--bindings-per-resource-type", kNone, "", "let --amb count each kind of resource apart"},
    {"--discard-is-terminate", kNone, "", "make `discard` OpTerminateInvocation"},
    {"--dump-builtin-symbols", kNone, "", "print glslang's built-ins"},
    {"--hlsl-offsets", kNone, "", "pack the members of blocks by HLSL's rules"},
    {"--keep-uncalled --ku", kNone, "", "keep functions that nothing calls"},
    {"--lto", kNone, "", "drop outputs that the next stage does not read"},
    {"--no-link", kNone, "", "export every function, and need no `main`"},
    {"--no-storage-format --nsf", kNone, "", "give images the format Unknown"},
    {"--reflect-all-block-variables", kNone, "", "under -q, list unused members too"},
    {"--reflect-basic-array-suffix", kNone, "", "under -q, end the names of arrays with [0]"},
    {"--reflect-intermediate-io", kNone, "", "under -q, list the first and last stage's interface"},
    {"--reflect-separate-buffers", kNone, "", "under -q, list buffers apart from uniforms"},
    {"--reflect-strict-array-suffix", kNone, "", "under -q, name arrays of structs strictly"},
    {"--reflect-unwrap-io-blocks", kNone, "", "under -q, list the members of in and out blocks"},
    {"--relax-set-binding-limits", kNone, "", "allow larger sets and bindings"},
    {"--resource-set-binding --resource-set-bindings --rsb", kNone,
     "[STAGE] SET | [STAGE] NAME SET BINDING...",
     "the set of resources that state none, which needs no glslang; or the places of those named"},
    {"--set-atomic-counter-block --sacb", kNone, "NAME SET", "under -R, the counters' block"},
    {"--set-block-backing --set-block-storage --sbs", kNone, "NAME uniform|buffer|push_constant",
     "under -R, the kind of a block"},
    {"--set-default-uniform-block --sdub", kNone, "NAME SET BINDING",
     "under -R, the loose uniforms' block"},
    {"--uniform-base", kNone, "LOCATION", "the first location that --aml gives a uniform"},
};

void ReadValues(Text synopsis, FlagReader& reader, GlslangFlag& flag) {
  while (!synopsis.empty()) {
    const Text what = TakeFirstWord(synopsis);
    const bool has_choices = what.find('|') != Text::npos;
    const std::string& value = flag.values.emplace_back(
        what == "NAME" || has_choices ? std::string(reader.TakeValue(what))
                                      : std::to_string(reader.TakeNumber(what)));
    if (has_choices && ('|' + std::string(what) + '|').find('|' + value + '|') == Text::npos) {
      reader.Refuse(value, what);
    }
  }
}

void ReadSetsAndBindings(FlagReader& reader, CompileOptions& options) {
  const std::optional<Stage> stage = reader.TakeStageIfAny(StageFromSuffix);
  if (const std::optional<uint32_t> set = reader.TakeNumberIfAny()) {
    return options.default_sets.push_back({*set, stage});
  }
  GlslangFlag flag{"--resource-set-binding", {}, stage};
  do {
    ReadValues("NAME SET BINDING", reader, flag);
  } while (reader.HasNumberAt(2) && reader.HasNumberAt(3) && !reader.NextIsFlag());
  options.glslang_flags.push_back(std::move(flag));
}

void ReadUniformLocation(Text value, FlagReader& reader, GlslangFlag& flag) {
  const size_t colon = value.find(':');
  if (colon == Text::npos || !ParseNumber(value.substr(colon + 1))) {
    return reader.Fail({"-u takes NAME:LOCATION, not `", value, "`"});
  }
  flag.values = {std::string(value.substr(0, colon)), std::string(value.substr(colon + 1))};
}

}  // namespace

bool ApplyFlagForGlslang(Text word, CommonParser& parser) {
  for (const FlagSyntax& syntax : kFlags) {
    if (!syntax.Match(word)) continue;
    if (syntax.first_name() == "--resource-set-binding") {
      ReadSetsAndBindings(parser.reader, parser.options);
      return true;
    }
    GlslangFlag& flag = parser.options.glslang_flags.emplace_back();
    flag.name = syntax.first_name();
    if (flag.name == "-u") {
      ReadUniformLocation(syntax.TakeValue(word, parser.reader), parser.reader, flag);
    } else {
      ReadValues(syntax.value_name, parser.reader, flag);
    }
    return true;
  }
  return false;
}

std::string HelpForGlslangFlags() {
  std::string text = "\nFlags that hand the shader to glslang:\n";
  for (const FlagSyntax& syntax : kFlags) text += syntax.Help();
  return text;
}

}  // namespace glslang_ext
