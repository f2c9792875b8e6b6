#include "StandAlone/build_flags.h"

#include <algorithm>

#include "Driver/batch/json.h"
#include "Driver/batch/sources.h"
#include "Driver/platform/file_status.h"
#include "StandAlone/arguments.h"
#include "StandAlone/output_formats.h"
#include "glslang-ext/api/files.h"

namespace glslang_ext {
namespace {

using batch::FailureAt;
using Words = std::vector<std::string>;

// The input's name is a stand-in, since a source's own might be taken for a flag.
Arguments Parse(const Words& flags) {
  std::vector<const char*> words{"shader", "-V"};
  for (const std::string& flag : flags) words.push_back(flag.c_str());
  return ParseArguments(words);
}

// Empty if a build can do what the flags ask.
std::string FaultOf(const Arguments& arguments) {
  if (!arguments.error.empty()) return arguments.error;
  if (arguments.inputs.size() > 1) {
    return '`' + arguments.inputs[1] + "` is neither a flag nor a flag's value";
  }
  if (arguments.depfile) return "give --depfile to the build as a whole, and not among the flags";
  if (arguments.options.diagnostics_format == DiagnosticsFormat::kJson) {
    return "a build has no diagnostics in JSON";
  }
  bool prints = arguments.action != Arguments::Action::kCompile || arguments.disassemble;
  for (const GlslangFlag& flag : arguments.options.glslang_flags) {
    prints |= flag.name == "-i" || flag.name == "-q" || flag.name == "--dump-builtin-symbols";
  }
  return prints ? "a flag that prints, such as -E, -H or -q, has no place in a build" : "";
}

std::optional<Failure> DefineMacros(batch::ShaderSet& set) {
  for (batch::Axis& axis : set.axes) {
    // The index would otherwise call a macro undefined that is not.
    if (set.options.preamble.find("#define " + axis.macro + ' ') != std::string::npos) {
      return FailureAt(set.place,
                       '`' + axis.macro + "` is both in `permutations` and in the flags");
    }
    for (batch::MacroValue& value : axis.values) {
      if (!value.text) continue;
      value.preamble = Parse({"-D" + axis.macro + '=' + *value.text}).options.preamble;
    }
  }
  return std::nullopt;
}

// Reads back the lines that -D and -U have made.
std::map<std::string, std::string> MacrosOf(std::string_view preamble) {
  constexpr std::string_view kDefine = "#define ";
  constexpr std::string_view kUndefine = "#undef ";
  std::map<std::string, std::string> macros;
  while (!preamble.empty()) {
    std::string_view line = preamble.substr(0, preamble.find('\n'));
    preamble.remove_prefix(std::min(line.size() + 1, preamble.size()));
    const bool defines = line.starts_with(kDefine);
    if (!defines && !line.starts_with(kUndefine)) continue;
    if (line.ends_with(' ')) line.remove_suffix(1);
    line.remove_prefix(std::min((defines ? kDefine : kUndefine).size(), line.size()));
    const std::string name(line.substr(0, line.find(' ')));
    macros.erase(name);
    if (defines) macros.emplace(name, line.substr(std::min(name.size() + 1, line.size())));
  }
  return macros;
}

std::optional<Failure> Apply(Arguments arguments, batch::ShaderSet& set) {
  const std::optional<Stage> stage =
      arguments.stage ? arguments.stage : StageFromFileName(set.source);
  if (!stage) {
    return FailureAt(set.place, "the name `" + set.source + "` gives no stage; name one with -S");
  }
  if (arguments.output && !set.output.empty()) {
    return FailureAt(set.place, "this shader has both `output` and -o");
  }
  set.output = arguments.output.value_or(set.output);
  set.stage = *stage;
  set.options = std::move(arguments.options);
  for (std::string& folder : arguments.include_folders) {
    // As in `source`, so that a manifest written on Windows serves everywhere.
    if (folder.find('\\') == folder.npos || !platform::RealPath(folder).empty()) continue;
    std::replace(folder.begin(), folder.end(), '\\', '/');
  }
  set.include_folders = std::move(arguments.include_folders);
  set.options.include = batch::SearchForBuild(set.include_folders);
  set.is_c_header = !arguments.variable_name.empty();
  set.is_text = arguments.as_hex;
  if (arguments.is_silent) set.options.warnings = Warnings::kHidden;
  set.encode = [as_hex = arguments.as_hex,
                name = arguments.variable_name](std::span<const uint32_t> words) {
    return as_hex ? AsHexadecimal(words, name) : std::string(AsBytes(words));
  };
  return DefineMacros(set);
}

}  // namespace

Result<std::vector<batch::ShaderSet>> ApplyFlags(const batch::Manifest& manifest,
                                                 const batch::FlagList& from_command_line) {
  // Each list is first read alone, so that a flag at its end cannot take a word of the next.
  const auto check = [](const batch::FlagList& list) -> std::optional<Failure> {
    for (const std::string& word : list.words) {
      if (!IsLimitsFile(word) || !platform::IsPipe(word)) continue;
      return FailureAt(list.place, "a build cannot read the pipe `" + word + '`');
    }
    const std::string fault = FaultOf(Parse(list.words));
    return fault.empty() ? std::nullopt : std::optional(FailureAt(list.place, fault));
  };
  if (auto failure = check(from_command_line)) return *failure;
  if (auto failure = check(manifest.flags)) return *failure;

  std::vector<batch::ShaderSet> sets;
  for (const auto& [from_manifest, own_flags] : manifest.shaders) {
    if (auto failure = check(own_flags)) return *failure;
    batch::ShaderSet& set = sets.emplace_back(from_manifest);
    for (const batch::FlagList* list : {&manifest.flags, &own_flags, &from_command_line}) {
      set.flags.insert(set.flags.end(), list->words.begin(), list->words.end());
    }
    if (!own_flags.words.empty())
      set.own_macros = MacrosOf(Parse(own_flags.words).options.preamble);
    Arguments arguments = Parse(set.flags);
    if (!arguments.error.empty()) return FailureAt(set.place, arguments.error);
    if (auto failure = Apply(std::move(arguments), set)) return *failure;
  }
  return sets;
}

}  // namespace glslang_ext
