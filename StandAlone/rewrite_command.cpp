#include "StandAlone/rewrite_command.h"

#include "StandAlone/output_formats.h"
#include "StandAlone/subcommand.h"
#include "glslang-ext/api/module.h"

namespace glslang_ext {

int RunRewrite(std::span<char*> args) {
  std::optional<HeapBlocks> change;
  const auto take_direction = [&](std::string_view value) {
    change = value == "add" ? HeapBlocks::kAdd : HeapBlocks::kRemove;
    return value == "add" || value == "remove";
  };
  std::string output;

  const auto run = [&](const std::optional<std::string>& input) {
    if (!change) return ReportFailure("say what to do: --heap-blocks add, or --heap-blocks remove");
    if (!input) return ReportFailure("name the module to rewrite");
    if (output.empty()) return ReportFailure("name the module to write with -o");
    const Result<std::vector<uint32_t>> words = ReadModule(*input);
    if (!words) return ReportFailure(words.failure().message);
    const Result<std::vector<uint32_t>> result = RewriteHeapBlocks(*words, *change);
    if (!result) return ReportFailure(*input + ": " + result.failure().message);
    return WriteOutput(output, AsBytes(*result), /*may_be_input=*/true);
  };
  return Run(
      {.name = "rewrite",
       .synopsis = "--heap-blocks add|remove MODULE -o MODULE",
       .summary = "Converts a descriptor-heap module between the forms with and without Block.",
       .flags = {{"heap-blocks", "add|remove",
                  "`add` for stock spirv-val; `remove` for glslang-ext's own form", take_direction},
                 Flag::Text("output", "FILE", "the module to write", output, 'o')},
       .run = run},
      args);
}

}  // namespace glslang_ext
