#include "StandAlone/arguments.h"

#include <algorithm>

#include "Driver/platform/path.h"
#include "StandAlone/glslang_flags.h"
#include "glslang-ext/api/files.h"

namespace glslang_ext {
namespace {

using Action = Arguments::Action;
using Text = std::string_view;
using enum FlagValue;

struct Parser : CommonParser {
  Parser(std::span<const char* const> words, Arguments& result)
      : CommonParser(words, result), arguments(result) {
    options.client = Client::kNone;
  }

  Arguments& arguments;
  bool strips_debug_info = false;
};

void SetTarget(Parser& p, Text name) {
  if (const std::optional<int> vulkan = MinorVersion(name, "vulkan1.", 4)) {
    p.SetVulkan(*vulkan);
  } else if (const std::optional<int> spirv = MinorVersion(name, "spirv1.", 6)) {
    p.spirv_minor = spirv;
  } else if (name == "opengl") {
    p.options.client = Client::kOpenGl;
  } else {
    p.reader.Refuse(name, "vulkan1.0 to vulkan1.4, opengl, or spirv1.0 to spirv1.6");
  }
}

void SetClient(Parser& p, Text name) {
  if (name != "vulkan100" && name != "opengl100") p.reader.Refuse(name, "vulkan100 or opengl100");
  p.options.client = name == "vulkan100" ? Client::kVulkan : Client::kOpenGl;
}

void SetGlslVersion(Parser& p, Text name) {
  if (!p.SetGlslVersion(name)) p.reader.Refuse(name, "a version such as 460 or 320es");
}

void SetStage(Parser& p, Text name) {
  p.arguments.stage = StageFromSuffix(name);
  if (!p.arguments.stage) p.reader.Refuse(name, "a stage such as vert, frag or comp");
}

void SetEntryPoint(Parser& p, Text name) {
  if (name.empty()) p.reader.Fail({"the entry point's name is empty"});
  p.options.entry_point = name;
}

bool IsCIdentifier(Text name) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto is_allowed = [&](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || is_digit(c);
  };
  Text keywords =
      "auto break case char const continue default do double else enum extern float for goto if "
      "inline int long register restrict return short signed sizeof static struct switch typedef "
      "union unsigned void volatile while";
  while (!keywords.empty()) {
    if (TakeFirstWord(keywords) == name) return false;
  }
  return !name.empty() && !is_digit(name[0]) && std::all_of(name.begin(), name.end(), is_allowed);
}

void SetVariableName(Parser& p, Text name) {
  if (!IsCIdentifier(name)) p.reader.Refuse(name, "a C identifier");
  p.arguments.variable_name = name;
  p.arguments.as_hex = true;
}

std::vector<ResourceShift> ReadShifts(FlagReader& reader, ResourceClass resources) {
  const std::optional<Stage> stage = reader.TakeStageIfAny(StageFromSuffix);
  std::vector<ResourceShift> shifts{
      {resources, reader.TakeNumber("BASE"), reader.TakeNumberIfAny(), stage}};
  while (const std::optional<uint32_t> base = reader.TakeNumberIfAny()) {
    shifts.push_back({resources, *base, reader.TakeNumber("SET"), stage});
  }
  return shifts;
}

template <ResourceClass kResources>
void Shift(Parser& p, Text) {
  for (const ResourceShift& it : ReadShifts(p.reader, kResources)) p.options.shifts.push_back(it);
}

constexpr Text kShiftValues = "[STAGE] BASE [SET [BASE SET]...]";

// clang-format off
constexpr CompilerFlag<Parser> kFlags[] = {
    {{"-V -V100", kNone, "", "compile to SPIR-V for Vulkan"},
     SetOption<&CompileOptions::client, Client::kVulkan>},
    {{"-G -G100", kNone, "", "compile to SPIR-V for OpenGL, with glslang"},
     SetOption<&CompileOptions::client, Client::kOpenGl>},
    {{"--client", kNext, "vulkan100|opengl100", "-V or -G"}, SetClient},
    {{"--target-env", kNext, "TARGET",
      "vulkan1.0 to vulkan1.4, which imply -V; opengl; or spirv1.0 to spirv1.6"}, SetTarget},
    {{"-o", kNext, "FILE", "write the module there, and not to STAGE.spv"},
     [](Parser& p, Text file) { p.arguments.output = platform::PortablePath(file); }},
    {{"-x", kNone, "", "write the module as hexadecimal numbers"},
     [](Parser& p, Text) { p.arguments.as_hex = true; }},
    {{"--vn --variable-name", kNext, "NAME", "write the module as a C array"}, SetVariableName},
    {{"--depfile", kNext, "FILE", "write a rule for Make or Ninja that names every file read"},
     [](Parser& p, Text file) { p.arguments.depfile = platform::PortablePath(file); }},
    {{"-S", kNext, "STAGE", "the stage, whatever the file's name"}, SetStage},
    {{"--stdin", kNone, "", "read the shader from the standard input; needs -S"},
     [](Parser& p, Text) { p.arguments.reads_stdin = true; }},
    {{"-I", kAttached, "FOLDER", "look there for included files"},
     [](Parser& p, Text folder) { p.common.include_folders.emplace_back(folder); }},
    {{"-D --D --define-macro", kAttached, "NAME[=VALUE]", "define a macro"},
     [](Parser& p, Text definition) { p.Define(definition); }},
    {{"-U --U --undef-macro", kAttached, "NAME", "undefine a macro"},
     [](Parser& p, Text name) { p.AddPreamble("#undef " + std::string(name)); }},
    {{"-P --P --preamble-text", kAttached, "TEXT", "insert TEXT after #version"},
     [](Parser& p, Text text) { p.AddPreamble(text); }},
    {{"-E", kNone, "", "print the preprocessed source, and compile nothing"},
     Ask<Action::kPreprocess>},
    {{"-e --entry-point", kNext, "NAME", "what the module calls its entry point"}, SetEntryPoint},
    {{"--sep --source-entrypoint", kNext, "NAME", "the function to start in, if not `main`"},
     [](Parser& p, Text name) { p.options.source_entry_point = name; }},
    {{"--glsl-version", kNext, "VERSION", "override #version: 460, 320es, ..."}, SetGlslVersion},
    {{"-g", kNone, "", "add source and line numbers"}, RaiseDebugLevel<DebugLevel::kLines>},
    {{"-gV", kNone, "", "add NonSemantic.Shader.DebugInfo.100"},
     RaiseDebugLevel<DebugLevel::kNonSemantic>},
    {{"-gVS", kNone, "", "-gV, with the source"},
     RaiseDebugLevel<DebugLevel::kNonSemanticWithSource>},
    {{"-g0", kNone, "", "leave out even the names"},
     [](Parser& p, Text) { p.strips_debug_info = true; }},
    {{"-O", kNone, "", "optimise for speed"},
     SetOptimization<Optimization::kPerformance>},
    {{"-Os", kNone, "", "optimise for size"},
     SetOptimization<Optimization::kSize>},
    {{"-Od", kNone, "", "do not optimise, which is the default"},
     SetOptimization<Optimization::kNone>},
    {{"--invert-y --iy", kNone, "", "negate gl_Position.y"},
     SetOption<&CompileOptions::invert_y>},
    {{"--nan-clamp", kNone, "", "make min, max and clamp prefer the operand that is a number"},
     SetOption<&CompileOptions::nan_clamp>},
    {{"--amb --auto-map-binding --auto-map-bindings", kNone, "",
      "give a binding to each resource that has none"},
     SetOption<&CompileOptions::auto_map_bindings>},
    {{"--aml --auto-map-locations", kNone, "",
      "give a location to each input and output that has none"},
     SetOption<&CompileOptions::auto_map_locations>},
    {{"--ssb --shift-sampler-binding --shift-sampler-bindings", kNone, kShiftValues,
      "add BASE to the bindings of samplers"}, Shift<ResourceClass::kSampler>},
    {{"--stb --shift-texture-binding --shift-texture-bindings", kNone, kShiftValues,
      "of textures"}, Shift<ResourceClass::kTexture>},
    {{"--sib --shift-image-binding --shift-image-bindings", kNone, kShiftValues,
      "of images"}, Shift<ResourceClass::kImage>},
    {{"--sub --shift-ubo-binding --shift-ubo-bindings --scb --shift-cbuffer-binding "
      "--shift-cbuffer-bindings", kNone, kShiftValues,
      "of uniform buffers"}, Shift<ResourceClass::kUniformBuffer>},
    {{"--sbb --shift-ssbo-binding --shift-ssbo-bindings", kNone, kShiftValues,
      "of storage buffers"}, Shift<ResourceClass::kStorageBuffer>},
    {{"--scsb --shift-combined-sampler-binding --shift-combined-sampler-bindings", kNone,
      kShiftValues, "of combined samplers"}, Shift<ResourceClass::kCombinedSampler>},
    {{"--sab --shift-as-binding --shift-as-bindings", kNone, kShiftValues,
      "of acceleration structures"}, Shift<ResourceClass::kAccelerationStructure>},
    {{"--suavb --shift-uav-binding --shift-uav-bindings", kNone, kShiftValues,
      "of UAVs, which GLSL does not have"}, [](Parser& p, Text) { ReadShifts(p.reader, {}); }},
    {{"-H", kNone, "", "-V and --spirv-dis"}, [](Parser& p, Text) {
       p.arguments.disassemble = true;
       if (p.options.client == Client::kNone) p.options.client = Client::kVulkan;
     }},
    {{"--spirv-dis", kNone, "", "print the module's disassembly"},
     [](Parser& p, Text) { p.arguments.disassemble = true; }},
    {{"--spirv-val", kNone, "", "validate the whole module before writing it"},
     SetOption<&CompileOptions::validate>},
    {{"-w --suppress-warnings", kNone, "", "print no warnings"},
     SetOption<&CompileOptions::warnings, Warnings::kHidden>},
    {{"-s", kNone, "", "print no diagnostics"},
     [](Parser& p, Text) { p.arguments.is_silent = true; }},
    {{"--quiet", kNone, "", "do not print the name of each input"},
     [](Parser& p, Text) { p.arguments.is_quiet = true; }},
    {{"--absolute-path", kNone, "", "name files by absolute paths in diagnostics and the depfile"},
     SetOption<&CompileOptions::absolute_paths>},
    {{"-l", kNone, "", "link the stages, as -V and -G always do"},
     [](Parser& p, Text) { p.options.glslang_flags.push_back({"-l"}); }},
    {{"--validate-io", kNone, "", "make errors of the warnings about stages that do not match"},
     [](Parser& p, Text) { p.options.glslang_flags.push_back({"--validate-io"}); }},
    {{"-C", kNone, "", "where glslang runs, go on after an error"},
     [](Parser& p, Text) { p.options.glslang_flags.push_back({"-C"}); }},
    {{"--enhanced-msgs", kNone, "", "where glslang runs, take its plainer messages"},
     [](Parser& p, Text) { p.options.glslang_flags.push_back({"--enhanced-msgs"}); }},
    {{"--error-column -m -t", kNone, "", "accepted, and without effect"}, [](Parser&, Text) {}},
    {{"-c", kNone, "", "print the default limits, to be saved and given as FILE.conf"},
     Ask<Action::kShowLimits>},
    {{"-dumpversion -dumpfullversion", kNone, "", "print the version's number"},
     Ask<Action::kShowBareVersion>},
    {{"-v --version", kNone, "", "print the version"}, Ask<Action::kShowVersion>},
    {{"-h --help", kNone, "", "print this help"}, Ask<Action::kShowHelp>},
};
// clang-format on

bool AsksForHlsl(Text word) {
  if (!word.starts_with('-')) return word.ends_with(".hlsl");
  return word == "-D" || word == "--fua" || word.starts_with("--flatten-uniform-array") ||
         word.starts_with("-fhlsl") || (word.starts_with("--hlsl-") && word != "--hlsl-offsets");
}

void ParseNext(Parser& p) {
  const Text word = p.reader.TakeFlag();
  if (AsksForHlsl(word)) {
    p.reader.Fail({"`", word, "` asks for HLSL, which is not supported"});
  } else if (IsLimitsFile(word)) {
    p.AddLimitsFile(std::string(word));
  } else if (!word.starts_with('-')) {
    p.arguments.inputs.push_back(platform::PortablePath(word));
  } else if (!ApplyFlag(kFlags, word, p) && !p.ApplyOwnFlag(word) &&
             !ApplyFlagForGlslang(word, p)) {
    p.reader.Fail({"`", word, "` is not a known flag"});
  }
}

void CheckCombination(Parser& p) {
  const Arguments& arguments = p.arguments;
  if (arguments.action > Action::kPreprocess) return;
  const auto require = [&](bool is_met, Text message) {
    if (!is_met) p.reader.Fail({message});
  };
  const auto has = [&](Text name) {
    return std::any_of(p.options.glslang_flags.begin(), p.options.glslang_flags.end(),
                       [&](const GlslangFlag& flag) { return flag.name == name; });
  };
  if (arguments.reads_stdin) {
    require(arguments.stage.has_value(), "--stdin needs the stage, from -S");
    require(arguments.inputs.empty(), "--stdin takes no input file beside it");
  } else {
    require(!arguments.inputs.empty(), "no input file");
  }
  if (arguments.action == Action::kPreprocess) {
    require(!arguments.output, "-E prints to standard output, and takes no -o");
  } else if (p.options.client == Client::kNone) {
    require(!arguments.output, "-o needs a module to write; give -V");
    require(!p.spirv_minor, "a SPIR-V version needs -V or -G");
    require(!has("-q") || has("-l"), "-q needs -l, -V or -G");
  }
}

}  // namespace

Arguments ParseArguments(std::span<const char* const> words) {
  Arguments arguments;
  Parser parser(words, arguments);
  while (parser.reader.has_more()) ParseNext(parser);
  CheckCombination(parser);
  if (parser.strips_debug_info) arguments.options.debug = DebugLevel::kNone;
  parser.Finish(SearchOrder::kGlslang);
  return arguments;
}

bool IsLimitsFile(std::string_view word) {
  return !word.starts_with('-') && word.ends_with(".conf");
}

std::string Usage() {
  return "Usage: glslang-ext -V [FLAG]... FILE...\n"
         "       glslang-ext validate|inspect|rewrite|build [FLAG]... FILE   (each has its own "
         "--help)\n"
         "       glslang-ext lsp   (the language server, for an editor)\n\n"
         "Compiles GLSL to SPIR-V; without -V or -G, only checks it. A FILE is named NAME.STAGE "
         "or\n"
         "NAME.STAGE.glsl, where STAGE is vert, tesc, tese, geom, frag, comp, task, mesh, rgen,\n"
         "rint, rahit, rchit, rmiss or rcall. A NAME.conf sets resource limits, and @FILE\n"
         "stands for the words in FILE.\n\n" +
         HelpFor(kFlags) + CommonParser::HelpForOwnFlags() + HelpForGlslangFlags();
}

}  // namespace glslang_ext
