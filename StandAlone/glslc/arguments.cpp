#include "StandAlone/glslc/arguments.h"

#include <algorithm>

#include "Driver/platform/path.h"
#include "Driver/stage_pragma.h"
#include "StandAlone/subcommand.h"
#include "glslang-ext/api/files.h"

namespace glslang_ext::glslc {
namespace {

using Action = GlslcArguments::Action;
using Format = GlslcArguments::Format;
using Text = std::string_view;
using enum FlagValue;

struct Parser : CommonParser {
  Parser(std::span<const char* const> words, GlslcArguments& result)
      : CommonParser(words, result), arguments(result) {
    options.names_files = true;
  }

  GlslcArguments& arguments;
  std::optional<Stage> stage;
};

void SetStage(Parser& p, Text name) {
  p.stage = StageFromName(name);
  if (!p.stage) p.reader.Refuse(name, "a stage such as vertex, frag or compute");
}

void SetEnvironment(Parser& p, Text name) {
  if (name == "opengl" || name == "opengl4.5") {
    p.options.client = Client::kOpenGl;
  } else if (const auto minor = name == "vulkan" ? 0 : MinorVersion(name, "vulkan1.", 4)) {
    p.SetVulkan(*minor);
  } else {
    p.reader.Refuse(name, "vulkan1.0 to vulkan1.4 or opengl");
  }
}

void SetSpirvVersion(Parser& p, Text name) {
  p.spirv_minor = MinorVersion(name, "spv1.", 6);
  if (!p.spirv_minor) p.reader.Refuse(name, "spv1.0 to spv1.6");
}

void SetStandard(Parser& p, Text name) {
  const Text version = name.ends_with("core") ? name.substr(0, name.size() - 4) : name;
  if (!p.SetGlslVersion(version)) p.reader.Refuse(name, "a version such as 450core or 310es");
}

void SetFormat(Parser& p, Text name) {
  if (name != "bin" && name != "num" && name != "c") p.reader.Refuse(name, "bin, num or c");
  p.arguments.format = name == "bin"   ? Format::kBinary
                       : name == "num" ? Format::kNumbers
                                       : Format::kInitializer;
}

void SetLanguage(Parser& p, Text name) {
  if (name == "hlsl") p.reader.Fail({"`-x hlsl` asks for HLSL, which is not supported"});
  if (name != "glsl") p.reader.Refuse(name, "glsl");
}

void SetMaxIdBound(Parser& p, Text number) {
  const bool is_hexadecimal = number.starts_with("0x") || number.starts_with("0X");
  p.options.max_id_bound = is_hexadecimal ? ParseNumber(number.substr(2), 16) : ParseNumber(number);
  if (!p.options.max_id_bound) p.reader.Refuse(number, "a number");
}

void MakeWarningsErrors(Parser& p, Text) {
  if (p.options.warnings != Warnings::kHidden) p.options.warnings = Warnings::kAsErrors;
}

template <ResourceClass kResources>
void Shift(Parser& p, Text) {
  const std::optional<Stage> stage = p.reader.TakeStageIfAny(StageFromName);
  p.options.shifts.push_back({kResources, p.reader.TakeNumber("BASE"), std::nullopt, stage});
}

// clang-format off
constexpr CompilerFlag<Parser> kFlags[] = {
    {{"-c", kNone, "", "compile each FILE to FILE.spv, and not the only one to a.spv"},
     Ask<Action::kCompile>},
    {{"-S", kNone, "", "write SPIR-V assembly, to FILE.spvasm"}, Ask<Action::kDisassemble>},
    {{"-E", kNone, "", "print the preprocessed source"}, Ask<Action::kPreprocess>},
    {{"-o", kAttachedOrNext, "FILE", "write there; - is the standard output"},
     [](Parser& p, Text file) { p.arguments.output = platform::PortablePath(file); }},
    {{"-mfmt=", kAttached, "bin|num|c", "write words, a list of numbers, or a C initialiser"},
     SetFormat},
    {{"-D", kAttached, "NAME[=VALUE]", "define a macro"},
     [](Parser& p, Text definition) { p.Define(definition); }},
    {{"-I", kAttachedOrNext, "FOLDER", "look there for included files"},
     [](Parser& p, Text folder) { p.common.include_folders.emplace_back(folder); }},
    {{"-fshader-stage=", kAttached, "STAGE", "the stage of the files that follow"}, SetStage},
    {{"-std=", kAttached, "VERSION", "override #version: 450core, 310es, ..."}, SetStandard},
    {{"-x", kAttachedOrNext, "glsl", "the language"}, SetLanguage},
    {{"--target-env=", kAttachedOrNext, "TARGET", "vulkan1.0 to vulkan1.4, or opengl"},
     SetEnvironment},
    {{"--target-spv=", kAttachedOrNext, "VERSION", "spv1.0 to spv1.6"}, SetSpirvVersion},
    {{"-g", kNone, "", "add source and line numbers"}, RaiseDebugLevel<DebugLevel::kLines>},
    {{"-gV", kNone, "", "add NonSemantic.Shader.DebugInfo.100, which glslc cannot"},
     RaiseDebugLevel<DebugLevel::kNonSemantic>},
    {{"-gVS", kNone, "", "-gV, with the source"},
     RaiseDebugLevel<DebugLevel::kNonSemanticWithSource>},
    {{"-O", kNone, "", "optimise for speed; without -g, drop the names"},
     SetOptimization<Optimization::kPerformance>},
    {{"-Os", kNone, "", "optimise for size; without -g, drop the names"},
     SetOptimization<Optimization::kSize>},
    {{"-O0", kNone, "", "do not optimise, which is the default"},
     SetOptimization<Optimization::kNone>},
    {{"-fpreserve-bindings", kNone, "", "let the optimiser keep resources that are not used"},
     SetOption<&CompileOptions::preserve_bindings>},
    {{"-fmax-id-bound=", kAttached, "N", "the largest id bound that the optimiser may reach"},
     SetMaxIdBound},
    {{"-M -MM", kNone, "", "print a rule for Make, and compile nothing"},
     Ask<Action::kListDependencies>},
    {{"-MD", kNone, "", "compile, and write that rule to OUTPUT.d"},
     [](Parser& p, Text) { p.arguments.writes_depfile = true; }},
    {{"-MF", kAttachedOrNext, "FILE", "write the rule there"},
     [](Parser& p, Text file) { p.arguments.depfile = platform::PortablePath(file); }},
    {{"-MT", kAttachedOrNext, "TARGET", "the rule's target"},
     [](Parser& p, Text target) { p.arguments.depfile_target = target; }},
    {{"-w", kNone, "", "print no warnings"},
     SetOption<&CompileOptions::warnings, Warnings::kHidden>},
    {{"-Werror", kNone, "", "make warnings errors"}, MakeWarningsErrors},
    {{"-fauto-bind-uniforms", kNone, "", "give a binding to each resource that has none"},
     SetOption<&CompileOptions::auto_map_bindings>},
    {{"-fauto-map-locations", kNone, "", "give a location to each input and output that has none"},
     SetOption<&CompileOptions::auto_map_locations>},
    {{"-fsampler-binding-base", kNone, "[STAGE] BASE", "add BASE to the bindings of samplers"},
     Shift<ResourceClass::kSampler>},
    {{"-ftexture-binding-base", kNone, "[STAGE] BASE", "of textures"},
     Shift<ResourceClass::kTexture>},
    {{"-fimage-binding-base", kNone, "[STAGE] BASE", "of images"}, Shift<ResourceClass::kImage>},
    {{"-fubo-binding-base -fcbuffer-binding-base", kNone, "[STAGE] BASE", "of uniform buffers"},
     Shift<ResourceClass::kUniformBuffer>},
    {{"-fssbo-binding-base", kNone, "[STAGE] BASE", "of storage buffers"},
     Shift<ResourceClass::kStorageBuffer>},
    {{"-fuav-binding-base", kNone, "[STAGE] BASE", "of UAVs, which GLSL does not have"},
     [](Parser& p, Text) { p.reader.TakeStageIfAny(StageFromName); p.reader.TakeNumber("BASE"); }},
    {{"-finvert-y", kNone, "", "negate gl_Position.y"},
     SetOption<&CompileOptions::invert_y>},
    {{"-fnan-clamp", kNone, "", "make min, max and clamp prefer the operand that is a number"},
     SetOption<&CompileOptions::nan_clamp>},
    {{"-flimit=", kAttached, "'NAME VALUE...'", "set resource limits"},
     [](Parser& p, Text limits) { p.AddLimits(limits); }},
    {{"-flimit-file", kNext, "FILE", "read them from a file"},
     [](Parser& p, Text file) { p.AddLimitsFile(std::string(file)); }},
    {{"-fauto-combined-image-sampler", kNone, "",
      "with glslang, drop samplers and make textures combined samplers"},
     [](Parser& p, Text) { p.options.glslang_flags.push_back({"--auto-sampled-textures"}); }},
    {{"-fhlsl-offsets", kNone, "", "with glslang, pack the members of blocks by HLSL's rules"},
     [](Parser& p, Text) { p.options.glslang_flags.push_back({"--hlsl-offsets"}); }},
    {{"-fentry-point=", kAttached, "NAME", "as in glslc, without effect on GLSL"},
     [](Parser&, Text) {}},
    {{"--show-limits", kNone, "", "print the default limits"}, Ask<Action::kShowLimits>},
    {{"--version", kNone, "", "print the version"}, Ask<Action::kShowVersion>},
    {{"-h --help", kNone, "", "print this help"}, Ask<Action::kShowHelp>},
};
// clang-format on

void ParseNext(Parser& p) {
  const Text word = p.reader.TakeFlag();
  const bool is_input = word == "-" || !word.starts_with('-');
  if (is_input && !word.ends_with(".hlsl")) {
    return p.arguments.inputs.push_back({platform::PortablePath(word), p.stage});
  }
  if (ApplyFlag(kFlags, word, p) || p.ApplyOwnFlag(word)) return;
  const bool is_hlsl = is_input || word.starts_with("-fhlsl") || word == "-fresource-set-binding";
  p.reader.Fail(
      {"`", word, is_hlsl ? "` asks for HLSL, which is not supported" : "` is not a known flag"});
}

void CheckCombination(Parser& p) {
  const GlslcArguments& it = p.arguments;
  if (it.action > Action::kListDependencies) return;
  const auto refuse_if = [&](bool is_wrong, Text message) {
    if (is_wrong) p.reader.Fail({message});
  };
  refuse_if(it.inputs.empty(), "no input file");
  if (it.inputs.size() > 1) {
    refuse_if(it.action == Action::kLink, "several files cannot be linked; compile each with -c");
    refuse_if(it.output || it.depfile || it.depfile_target, "-o, -MF and -MT take one input file");
  }
  refuse_if(it.format != Format::kBinary && it.action > Action::kCompile,
            "-mfmt is for binary modules, and not for -S, -E or -M");
  refuse_if((it.depfile || it.depfile_target) && !it.writes_depfile &&
                it.action != Action::kListDependencies,
            "-MF and -MT need -M or -MD");
}

}  // namespace

GlslcArguments ParseArguments(std::span<const char* const> words) {
  GlslcArguments arguments;
  Parser parser(words, arguments);
  while (parser.reader.has_more()) ParseNext(parser);
  CheckCombination(parser);
  CompileOptions& options = arguments.options;
  if (options.optimization != Optimization::kNone && options.debug == DebugLevel::kNames) {
    options.debug = DebugLevel::kNone;
  }
  if (arguments.action == Action::kListDependencies) options.warnings = Warnings::kHidden;
  parser.Finish(SearchOrder::kGlslc);
  return arguments;
}

std::string Usage() {
  return "Usage: glslc-ext [FLAG]... FILE...\n\n"
         "Compiles GLSL to SPIR-V, with glslc's flags. A FILE of - is the standard input. The "
         "stage\n"
         "comes from -fshader-stage, from `#pragma shader_stage(STAGE)`, or from the suffix.\n"
         "@FILE stands for the words in FILE.\n\n" +
         HelpFor(kFlags) + CommonParser::HelpForOwnFlags();
}

}  // namespace glslang_ext::glslc
