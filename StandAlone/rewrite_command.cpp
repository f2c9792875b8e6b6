#include "StandAlone/rewrite_command.h"

#include "StandAlone/output_files.h"
#include "StandAlone/output_formats.h"
#include "StandAlone/subcommand.h"
#include "glslang-ext/api/module.h"

namespace glslang_ext {

int RunRewrite(std::span<const char* const> args) {
  std::optional<HeapBlocks> change;
  const auto take_direction = [&](std::string_view value) {
    change = value == "add" ? HeapBlocks::kAdd : HeapBlocks::kRemove;
    return value == "add" || value == "remove";
  };
  std::string output;
  bool is_in_place = false;

  const auto run = [&](const std::optional<std::string>& input) {
    if (!change) return ReportFailure("say what to do: --heap-blocks add, or --heap-blocks remove");
    if (!input) return ReportFailure("name the module to rewrite");
    if (is_in_place && !output.empty()) return ReportFailure("choose -o or --in-place, not both");
    if (!is_in_place && output.empty()) {
      return ReportFailure("name the module to write with -o, or give --in-place");
    }
    InputFiles inputs;
    const Result<std::vector<uint32_t>> words = inputs.ReadModule(*input);
    if (!words) return ReportFailure(words.failure().message);
    const Result<std::vector<uint32_t>> result = RewriteHeapBlocks(*words, *change);
    if (!result) return ReportFailure(*input + ": " + result.failure().message);
    if (is_in_place) return ReplaceInput(*input, AsBytes(*result));
    const Output module{"the module", output, std::string(AsBytes(*result))};
    if (const std::optional<Failure> clash = FindClash({&module, 1}, inputs)) {
      return ReportFailure(clash->message + "; --in-place does that");
    }
    return WriteOutput(module.path, module.bytes);
  };
  return Run(
      {.name = "rewrite",
       .synopsis = "--heap-blocks add|remove MODULE (-o MODULE | --in-place)",
       .summary = "Converts a descriptor-heap module between the forms with and without Block.",
       .flags = {{"heap-blocks", "add|remove",
                  "`add` for stock spirv-val; `remove` for glslang-ext's own form", take_direction},
                 Flag::Path("output", "FILE", "the module to write", output, 'o'),
                 Flag::Switch("in-place", "replace the module that is read", is_in_place)},
       .run = run},
      args);
}

}  // namespace glslang_ext
