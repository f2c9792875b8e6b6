#include "StandAlone/inspect_command.h"

#include <algorithm>

#include "Driver/batch/pack_listing.h"
#include "Driver/platform/file_status.h"
#include "StandAlone/arguments.h"
#include "StandAlone/output_files.h"
#include "StandAlone/subcommand.h"
#include "glslang-ext/api/compile.h"
#include "glslang-ext/api/files.h"
#include "glslang-ext/api/module.h"

namespace glslang_ext {
namespace {

struct InspectArguments {
  bool as_json = false;
  bool as_header = false;
  InspectOptions inspect{.header_prefix = ""};
  std::string output = "-";
  std::vector<std::string> compiler_flags;
};

// "buffer=16,image=64,sampler=32", or any part of it.
bool ParseDescriptorSizes(std::string_view list, InspectOptions& options) {
  for (size_t start = 0; start <= list.size();) {
    const std::string_view item = list.substr(start, list.find(',', start) - start);
    start += item.size() + 1;
    const size_t equals = item.find('=');
    const std::string_view name = item.substr(0, equals);
    std::optional<uint32_t>* size = name == "buffer"    ? &options.buffer_size
                                    : name == "image"   ? &options.image_size
                                    : name == "sampler" ? &options.sampler_size
                                    : name == "tensor"  ? &options.tensor_size
                                                        : nullptr;
    if (!size || equals == std::string_view::npos) return false;
    *size = ParseNumber(item.substr(equals + 1));
    if (size->value_or(0) == 0) return false;
  }
  return true;
}

std::vector<Flag> FlagsFor(InspectArguments& options) {
  std::vector<std::string>& words = options.compiler_flags;
  return {
      Flag::Switch("json", "write JSON, for tools", options.as_json),
      Flag::Switch("header", "write a header for C11 and C++17", options.as_header),
      DescriptorSizesFlag(options.inspect),
      Flag::Text("prefix", "NAME", "start the header's names so, not with the file's name",
                 options.inspect.header_prefix),
      Flag::Path("output", "FILE", "write there, and not to the standard output", options.output,
                 'o'),
      ForCompiler({"stage", "STAGE", "a shader's stage, if its name does not say", {}, 'S'}, false,
                  words),
      ForCompiler({"target-env", "ENV", "compile a shader for ENV, and not for vulkan1.3"}, false,
                  words),
      ForCompiler({"define", "NAME[=VALUE]", "define a macro for a shader", {}, 'D'}, true, words),
      ForCompiler({"include", "FOLDER", "look there for a shader's #include", {}, 'I'}, true,
                  words),
      ForCompiler(
          {"heap-stride", "unified|BYTES", "compile a shader with that stride of heap arrays"},
          false, words),
      ForCompiler({"emulate-heaps", "typed|mutable", "compile a shader with emulated heaps"}, false,
                  words),
      ForCompiler({"heap-set", "N", "the descriptor set of emulated heaps"}, false, words),
      ForCompiler({"heap-slot", "BYTES", "the size of a descriptor in an emulated heap"}, false,
                  words),
  };
}

Result<Inspection> InspectShader(const std::string& path, std::string text,
                                 const std::vector<std::string>& flags, const InspectOptions& how,
                                 InputFiles& inputs) {
  std::vector<const char*> words{"-V", "shader"};
  for (const std::string& flag : flags) words.push_back(flag.c_str());
  if (std::find(flags.begin(), flags.end(), "--target-env") == flags.end()) {
    words.insert(words.end(), {"--target-env", "vulkan1.3"});
  }
  Arguments arguments = ParseArguments(words);
  if (!arguments.error.empty()) return Failure{arguments.error};
  const std::optional<Stage> stage = arguments.stage ? arguments.stage : StageFromFileName(path);
  if (!stage) {
    return Failure{"not a SPIR-V module, nor a shader whose name gives its stage (see -S)"};
  }
  arguments.options.include = SearchFolders(arguments.include_folders, SearchOrder::kGlslang,
                                            std::bind_front(&InputFiles::Read, &inputs));
  arguments.options.keep_real_heap_module = true;
  const CompileResult result = Compile({path, std::move(text), *stage}, arguments.options);
  PrintMessage(result.diagnostics);
  if (result.outcome != Outcome::kSuccess) return Failure{"the shader does not compile"};
  return InspectEmulatedModule(result.module, result.real_heap_module,
                               arguments.options.heap_emulation, how);
}

Result<Inspection> InspectBytes(std::string_view bytes, const std::vector<std::string>& flags,
                                const InspectOptions& how) {
  if (std::find(flags.begin(), flags.end(), "--emulate-heaps") != flags.end())
    return Failure{"--emulate-heaps needs the shader, as a module does not keep its heap offsets"};
  const Result<std::vector<uint32_t>> words = ModuleFromBytes(bytes);
  if (!words) return words.failure();
  return InspectModule(*words, how);
}

// "shaders/blur.comp.spv" gives "blur.comp".
std::string_view PrefixFor(std::string_view path) {
  path.remove_prefix(path.rfind('/') + 1);
  if (path.ends_with(".spv")) path.remove_suffix(4);
  return path;
}

// A pack may be larger than any other input.
Result<std::string> ReadInputOrPack(const std::string& path, InputFiles& inputs) {
  Result<std::string> bytes = inputs.ReadInput(path);
  if (bytes) return bytes;
  const platform::FileStatus status = platform::StatusOf(path);
  if (status.kind != platform::FileKind::kRegular ||
      ReadStartOfFile(path, batch::kPackStart.size()) != batch::kPackStart)
    return bytes;
  return ReadStartOfFile(path, static_cast<size_t>(status.size));
}

Result<Inspection> InspectPack(std::string_view bytes, const InspectArguments& options) {
  if (options.as_header)
    return Failure{"a pack has no header of its own; see build --project-header"};
  Result<std::string> listing = batch::ListPack(bytes, options.as_json);
  if (!listing) return listing.failure();
  return Inspection{.text = std::move(*listing)};
}

int InspectFile(const std::optional<std::string>& path, const InspectArguments& options) {
  if (!path) return ReportFailure("name the module or shader to inspect");
  if (options.as_json && options.as_header)
    return ReportFailure("choose --json or --header, not both");
  InputFiles inputs;
  Result<std::string> bytes = ReadInputOrPack(*path, inputs);
  if (!bytes) return ReportFailure(bytes.failure().message);

  using enum InspectOptions::Format;
  InspectOptions how = options.inspect;
  how.format = options.as_json ? kJson : options.as_header ? kHeader : kText;
  if (how.header_prefix.empty()) how.header_prefix = PrefixFor(*path);
  Result<Inspection> inspection =
      bytes->starts_with(batch::kPackStart) ? InspectPack(*bytes, options)
      : StartsAsModule(*bytes)
          ? InspectBytes(*bytes, options.compiler_flags, how)
          : InspectShader(*path, std::move(*bytes), options.compiler_flags, how, inputs);
  if (!inspection) return ReportFailure(*path + ": " + inspection.failure().message);
  for (const std::string& warning : inspection->warnings) {
    PrintMessage(*path + ": warning: " + warning + '\n');
  }
  const Output output{options.as_header ? "the header" : "the reflection", options.output,
                      std::move(inspection->text)};
  return WriteOutputs({&output, 1}, inputs);
}

}  // namespace

Flag DescriptorSizesFlag(InspectOptions& options) {
  return {"descriptor-sizes", "LIST", "the device's, such as buffer=16,image=64,sampler=32",
          [&options](std::string_view list) { return ParseDescriptorSizes(list, options); }};
}

int RunInspect(std::span<const char* const> args) {
  InspectArguments options;
  return Run({.name = "inspect",
              .synopsis = "[--json | --header] [FLAG...] MODULE | SHADER | PACK",
              .summary = "Shows the resources, heap layouts and interface of each entry point,\n"
                         "or lists the modules of a pack.",
              .flags = FlagsFor(options),
              .run = [&](const auto& input) { return InspectFile(input, options); }},
             args);
}

}  // namespace glslang_ext
