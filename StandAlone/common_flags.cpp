#include "StandAlone/common_flags.h"

#include <cstdlib>

#include "Driver/platform/process.h"
#include "StandAlone/subcommand.h"
#include "glslang-ext/api/files.h"

namespace glslang_ext {
namespace {

using Text = std::string_view;
using enum FlagValue;

void SetFrontEnd(CommonParser& p, Text name) {
  if (name != "auto" && name != "native" && name != "glslang") {
    p.reader.Refuse(name, "auto, native or glslang");
  }
  p.options.front_end = name == "auto"     ? FrontEnd::kAuto
                        : name == "native" ? FrontEnd::kNative
                                           : FrontEnd::kGlslang;
}

void SetOptimizer(CommonParser& p, Text name) {
  if (name != "native" && name != "spirv-tools") p.reader.Refuse(name, "native or spirv-tools");
  p.options.optimizer = name == "native" ? Optimizer::kNative : Optimizer::kSpirvTools;
}

void SetHeapStride(CommonParser& p, Text value) {
  p.options.unified_heap_stride = value == "unified";
  p.options.heap_stride = ParseNumber(value).value_or(0);
  if (!p.options.unified_heap_stride && p.options.heap_stride == 0) {
    p.reader.Refuse(value, "`unified` or a positive number of bytes");
  }
}

void SetHeapForm(CommonParser& p, Text name) {
  if (name != "typed" && name != "mutable") p.reader.Refuse(name, "typed or mutable");
  p.options.heap_emulation.form = name == "typed" ? HeapForm::kTyped : HeapForm::kMutable;
}

void SetHeapSet(CommonParser& p, Text value) {
  const std::optional<uint32_t> set = ParseNumber(value);
  if (!set) p.reader.Refuse(value, "the number of a descriptor set");
  p.options.heap_emulation.set = set.value_or(0);
}

void SetHeapSlot(CommonParser& p, Text value) {
  p.options.heap_emulation.slot = ParseNumber(value).value_or(0);
  if (!p.options.heap_emulation.has_valid_slot()) {
    p.reader.Refuse(value, "a number of bytes that is a power of two, up to 2^30");
  }
}

void SetDiagnosticsFormat(CommonParser& p, Text name) {
  if (name != "text" && name != "color" && name != "json") {
    p.reader.Refuse(name, "text, color or json");
  }
  p.options.diagnostics_format = name == "json"    ? DiagnosticsFormat::kJson
                                 : name == "color" ? DiagnosticsFormat::kColoredText
                                                   : DiagnosticsFormat::kText;
}

// clang-format off
constexpr CompilerFlag<CommonParser> kOwnFlags[] = {
    {{"--legacy-heap-blocks", kNone, "",
      "put Block on heap structs, as stock spirv-val and the validation layer demand"},
     [](CommonParser& p, Text) { p.options.legacy_heap_blocks = true; }},
    {{"--heap-stride", kNext, "unified|BYTES",
      "the stride of resource-heap arrays that have no descriptor_stride"}, SetHeapStride},
    {{"--emulate-heaps", kNext, "typed|mutable",
      "compile heaps to descriptor arrays, for devices that have no heaps"}, SetHeapForm},
    {{"--heap-set", kNext, "N", "the descriptor set of emulated heaps; by default 0"}, SetHeapSet},
    {{"--heap-slot", kNext, "BYTES",
      "the size of a descriptor in an emulated heap; by default 16"}, SetHeapSlot},
    {{"--front-end", kNext, "auto|native|glslang",
      "auto, the default, takes glslang only for what the native one lacks"}, SetFrontEnd},
    {{"--optimizer", kNext, "native|spirv-tools",
      "which runs for -O and -Os; glslang's modules always go to spirv-tools"}, SetOptimizer},
    {{"--verbose", kNone, "", "say which front end takes each shader, and why"},
     [](CommonParser& p, Text) { p.common.is_verbose = true; }},
    {{"--diagnostics-format", kNext, "text|color|json",
      "by default color on a terminal, unless NO_COLOR is set"}, SetDiagnosticsFormat},
};
// clang-format on

std::string Describe(const FrontEndUse& use) {
  if (use.front_end == FrontEnd::kNative) return "the native front end";
  if (use.reason.empty()) return "glslang, as --front-end asks";
  return "glslang, because the native front end does not implement " + use.reason;
}

}  // namespace

bool WantsColor() {
  const char* no_color = std::getenv("NO_COLOR");
  return (!no_color || *no_color == '\0') && platform::IsCapableTerminal(platform::Stream::kError);
}

CommonParser::CommonParser(std::span<const char* const> words, CommonArguments& arguments)
    : reader(words), common(arguments), options(arguments.options) {
  if (WantsColor()) options.diagnostics_format = DiagnosticsFormat::kColoredText;
}

bool CommonParser::ApplyOwnFlag(Text word) { return ApplyFlag(kOwnFlags, word, *this); }

std::string CommonParser::HelpForOwnFlags() { return "\nFlags of our own:\n" + HelpFor(kOwnFlags); }

void CommonParser::AddPreamble(Text text) { options.preamble.append(text) += '\n'; }

// As in glslang, a macro with no value is empty and not 1, and a value ends with its first line.
void CommonParser::Define(Text definition) {
  std::string line = "#define " + std::string(definition.substr(0, definition.find('\n')));
  if (const size_t equals = line.find('='); equals != std::string::npos) line[equals] = ' ';
  // The space keeps a final backslash from joining the next line.
  AddPreamble(line + ' ');
}

void CommonParser::AddLimits(Text text) {
  const Result<std::vector<Limit>> limits = ParseLimits(text);
  if (!limits) return reader.Fail({limits.failure().message});
  options.limits.insert(options.limits.end(), limits->begin(), limits->end());
}

void CommonParser::AddLimitsFile(const std::string& path) {
  const Result<std::string> text = common.files->ReadInput(path);
  if (!text) return reader.Fail({text.failure().message});
  AddLimits(*text);
}

bool CommonParser::SetGlslVersion(Text name) {
  for (Text names = "100 110 120 130 140 150 300es 310es 320es 330 400 410 420 430 440 450 460";
       !names.empty();) {
    if (TakeFirstWord(names) != name) continue;
    options.version = {static_cast<int>(*ParseNumber(name.substr(0, 3))),
                       name.ends_with("es") || name == "100"};
    return true;
  }
  return false;
}

void CommonParser::SetVulkan(int minor) {
  options.client = Client::kVulkan;
  options.target = VulkanTarget(minor);
}

void CommonParser::Finish(SearchOrder order) {
  if (options.client == Client::kOpenGl) options.target = {};
  if (spirv_minor) options.target = {options.target.vulkan_minor, *spirv_minor, true};
  options.include =
      SearchFolders(common.include_folders, order,
                    [files = common.files](const std::string& path) { return files->Read(path); });
  common.error = reader.error();
}

void PrintReport(const Report& report, const CommonArguments& arguments, bool is_silent) {
  std::string text;
  if (arguments.is_verbose) {
    for (const FrontEndUse& use : report.front_ends) {
      text += use.shader + ": using " + Describe(use) + '\n';
    }
  }
  if (!is_silent) text += report.diagnostics;
  PrintMessage(text);
}

}  // namespace glslang_ext
