#include "StandAlone/arguments.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "Driver/files.h"
#include "Driver/stage_names.h"

namespace glslang_ext {
namespace {

using Action = Arguments::Action;
using Text = std::string_view;

// Arguments, and what is settled only once all flags are known.
struct Parsed : Arguments {
  std::vector<std::string> include_folders;
  std::optional<int> spirv_minor;

  void Fail(std::initializer_list<Text> parts) {
    if (!error.empty()) return;
    for (const Text part : parts) error += part;
  }
};

std::optional<uint32_t> ToNumber(Text text) {
  uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

// The last digit of a name such as "vulkan1.3".
std::optional<int> MinorVersion(Text text, Text prefix, int highest) {
  if (!text.starts_with(prefix) || text.size() != prefix.size() + 1) return std::nullopt;
  const int minor = text.back() - '0';
  return minor >= 0 && minor <= highest ? std::optional(minor) : std::nullopt;
}

void SetTarget(Parsed& parsed, Text name) {
  parsed.options.target.is_explicit = true;
  if (const std::optional<int> vulkan = MinorVersion(name, "vulkan1.", 4)) {
    parsed.is_vulkan = true;
    parsed.options.target.vulkan_minor = *vulkan;
  } else if (const std::optional<int> spirv = MinorVersion(name, "spirv1.", 6)) {
    parsed.spirv_minor = spirv;
  } else {
    parsed.Fail(
        {"--target-env takes vulkan1.0 to vulkan1.4 or spirv1.0 to spirv1.6, not `", name, "`"});
  }
}

void SetGlslVersion(Parsed& parsed, Text name) {
  constexpr Text kNames[] = {"100", "110", "120", "130", "140", "150", "300es", "310es", "320es",
                             "330", "400", "410", "420", "430", "440", "450",   "460"};
  if (std::find(std::begin(kNames), std::end(kNames), name) == std::end(kNames)) {
    return parsed.Fail({"--glsl-version takes a version such as 460 or 320es, not `", name, "`"});
  }
  parsed.options.version = {static_cast<int>(*ToNumber(name.substr(0, 3))),
                            name.ends_with("es") || name == "100"};
}

void SetStage(Parsed& parsed, Text name) {
  parsed.stage = StageFromSuffix(name);
  if (!parsed.stage) parsed.Fail({"-S takes a stage such as vert, frag or comp, not `", name, "`"});
}

void SetFrontEnd(Parsed& parsed, Text name) {
  if (name == "glslang") return parsed.Fail({"this build has no glslang front end"});
  if (name != "auto" && name != "native") {
    parsed.Fail({"--front-end takes auto or native, not `", name, "`"});
  }
}

void SetHeapStride(Parsed& parsed, Text value) {
  CompileOptions& options = parsed.options;
  options.unified_heap_stride = value == "unified";
  options.heap_stride = ToNumber(value).value_or(0);
  if (!options.unified_heap_stride && options.heap_stride == 0) {
    parsed.Fail({"--heap-stride takes `unified` or a positive number of bytes, not `", value, "`"});
  }
}

void SetEntryPoint(Parsed& parsed, Text name) {
  if (name.empty()) parsed.Fail({"the entry point's name is empty"});
  parsed.options.entry_point = name;
}

void AddPreamble(Parsed& parsed, Text text) { parsed.options.preamble.append(text) += '\n'; }

// As in glslang, a macro with no value is empty and not 1, and a value ends with its first line.
void Define(Parsed& parsed, Text definition) {
  std::string line = "#define " + std::string(definition.substr(0, definition.find('\n')));
  if (const size_t equals = line.find('='); equals != std::string::npos) line[equals] = ' ';
  // The space keeps a final backslash from joining the next line.
  AddPreamble(parsed, line + ' ');
}

void Undefine(Parsed& parsed, Text name) { AddPreamble(parsed, "#undef " + std::string(name)); }

enum class Value : uint8_t {
  kNone,
  kNext,      // The next word.
  kAttached,  // The rest of a short flag's word, but the word after a long one.
};

struct Flag {
  Text names[3];
  Value value;
  Text value_name;
  Text help;
  void (*apply)(Parsed&, Text);
};

// clang-format off
constexpr Flag kFlags[] = {
    {{"-V", "-V100"}, Value::kNone, "", "compile to SPIR-V for Vulkan",
     [](Parsed& p, Text) { p.is_vulkan = true; }},
    {{"-o"}, Value::kNext, "FILE", "write the module there, and not to STAGE.spv",
     [](Parsed& p, Text file) { p.output = file; }},
    {{"-S"}, Value::kNext, "STAGE", "the stage, whatever the file's name", SetStage},
    {{"-I"}, Value::kAttached, "FOLDER", "look there for included files",
     [](Parsed& p, Text folder) { p.include_folders.emplace_back(folder); }},
    {{"-D", "--D", "--define-macro"}, Value::kAttached, "NAME[=VALUE]", "define a macro", Define},
    {{"-U", "--U", "--undef-macro"}, Value::kAttached, "NAME", "undefine a macro", Undefine},
    {{"-P", "--P", "--preamble-text"}, Value::kAttached, "TEXT", "insert TEXT after #version",
     AddPreamble},
    {{"-E"}, Value::kNone, "", "print the preprocessed source, and compile nothing",
     [](Parsed& p, Text) { p.action = std::max(p.action, Action::kPreprocess); }},
    {{"-e", "--entry-point"}, Value::kNext, "NAME", "what the module calls `main`", SetEntryPoint},
    {{"--target-env"}, Value::kNext, "TARGET",
     "vulkan1.0 to vulkan1.4, which imply -V, or spirv1.0 to spirv1.6", SetTarget},
    {{"--glsl-version"}, Value::kNext, "VERSION", "override #version: 460, 320es, ...",
     SetGlslVersion},
    {{"--amb", "--auto-map-binding", "--auto-map-bindings"}, Value::kNone, "",
     "give a binding to each resource that has none",
     [](Parsed& p, Text) { p.options.auto_map_bindings = true; }},
    {{"--aml", "--auto-map-locations"}, Value::kNone, "",
     "give a location to each input and output that has none",
     [](Parsed& p, Text) { p.options.auto_map_locations = true; }},
    {{"--legacy-heap-blocks"}, Value::kNone, "",
     "put Block on heap structs, as stock spirv-val and the validation layer demand",
     [](Parsed& p, Text) { p.options.legacy_heap_blocks = true; }},
    {{"--heap-stride"}, Value::kNext, "unified|BYTES",
     "the stride of resource-heap arrays that have no descriptor_stride", SetHeapStride},
    {{"--front-end"}, Value::kNext, "auto|native", "both choose the native front end", SetFrontEnd},
    {{"-H"}, Value::kNone, "", "-V and --spirv-dis",
     [](Parsed& p, Text) { p.is_vulkan = p.disassemble = true; }},
    {{"--spirv-dis"}, Value::kNone, "", "print the module's disassembly",
     [](Parsed& p, Text) { p.disassemble = true; }},
    {{"--spirv-val"}, Value::kNone, "", "validate the whole module before writing it",
     [](Parsed& p, Text) { p.options.validate = true; }},
    {{"--quiet"}, Value::kNone, "", "do not print the name of each input",
     [](Parsed& p, Text) { p.quiet = true; }},
    {{"-v", "--version"}, Value::kNone, "", "print the version",
     [](Parsed& p, Text) { p.action = Action::kShowVersion; }},
    {{"-h", "--help"}, Value::kNone, "", "print this help",
     [](Parsed& p, Text) { p.action = Action::kShowHelp; }},
};
// clang-format on

bool IsLong(Text word) { return word.starts_with("--"); }

const Flag* FindFlag(Text word) {
  for (const Flag& flag : kFlags) {
    for (const Text name : flag.names) {
      if (name.empty()) continue;
      if (IsLong(name)
              ? EqualIgnoringCase(word, name)
              : word == name || (flag.value == Value::kAttached && word.starts_with(name))) {
        return &flag;
      }
    }
  }
  return nullptr;
}

// Takes one flag or input, and its value, from the front of `words`.
void ParseNext(std::span<const char* const>& words, Parsed& parsed) {
  const auto take = [&] { return Text(std::exchange(words, words.subspan(1)).front()); };
  const Text word = take();
  const bool is_input = !word.starts_with('-');
  if (is_input ? word.ends_with(".hlsl") : word == "-D") {
    return parsed.Fail({"`", word, "` asks for HLSL, which is not supported"});
  }
  if (is_input) {
    parsed.inputs.emplace_back(word);
    return;
  }
  const Flag* flag = FindFlag(word);
  if (flag == nullptr) return parsed.Fail({"`", word, "` is not a supported flag"});
  if (flag->value == Value::kNone) return flag->apply(parsed, {});
  if (flag->value == Value::kAttached && !IsLong(word)) {
    if (word.size() > 2) return flag->apply(parsed, word.substr(2));
    return parsed.Fail({word, " needs its ", flag->value_name, " right after it, with no space"});
  }
  if (words.empty()) return parsed.Fail({word, " needs a value: ", flag->value_name});
  flag->apply(parsed, take());
}

void CheckCombination(Parsed& parsed) {
  if (parsed.action > Action::kPreprocess) return;
  if (parsed.inputs.empty()) parsed.Fail({"no input file"});
  if (parsed.action == Action::kPreprocess && parsed.output) {
    parsed.Fail({"-E prints to standard output, and takes no -o"});
  }
  if (parsed.action == Action::kCompile && !parsed.is_vulkan) {
    parsed.Fail({"give -V to compile for Vulkan, or -E to preprocess"});
  }
}

}  // namespace

Arguments ParseArguments(std::span<const char* const> words) {
  Parsed parsed;
  while (!words.empty() && parsed.error.empty()) ParseNext(words, parsed);
  CheckCombination(parsed);
  constexpr int kSpirvOfVulkan[] = {0, 3, 5, 6, 6};
  Target& target = parsed.options.target;
  target.spirv_minor = parsed.spirv_minor.value_or(kSpirvOfVulkan[target.vulkan_minor]);
  parsed.options.include = IncludeFromFolders(std::move(parsed.include_folders));
  return std::move(static_cast<Arguments&>(parsed));
}

std::string Usage() {
  std::string text =
      "Usage: glslang-ext -V [FLAG]... FILE...\n"
      "       glslang-ext validate|inspect|rewrite [FLAG]... FILE     (each has its own --help)\n\n"
      "Compiles GLSL to SPIR-V. A FILE is named NAME.STAGE or NAME.STAGE.glsl, where STAGE is\n"
      "vert, tesc, tese, geom, frag, comp, task, mesh, rgen, rint, rahit, rchit, rmiss or "
      "rcall.\n\n";
  for (const Flag& flag : kFlags) {
    for (const Text name : flag.names) {
      if (name.empty()) continue;
      text.append(name == flag.names[0] ? "  " : ", ").append(name);
      if (flag.value == Value::kNext || (flag.value == Value::kAttached && IsLong(name))) {
        text += ' ';
      }
      text += flag.value_name;
    }
    text.append("\n        ").append(flag.help) += '\n';
  }
  return text;
}

}  // namespace glslang_ext
