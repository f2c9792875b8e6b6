// glslang-ext as a static program, which starts sooner but cannot load glslang or SPIRV-Tools. Its
// worker is therefore the same program linked dynamically, which lies beside it.

#include "Driver/platform/process.h"
#include "Driver/tools/isolated_tools.h"
#include "StandAlone/compile_command.h"
#include "StandAlone/dispatch.h"

glslang_ext::Tools& glslang_ext::ToolsOfProgram() {
  static IsolatedTools tools(platform::PathBesideProgram("glslang-ext-dynamic"));
  return tools;
}

int main(int argc, char** argv) {
  using namespace glslang_ext;
  const std::span<char*> words(argv + 1, argv + argc);
  if (const SubcommandMain subcommand = FindSubcommand(words)) return subcommand(words.subspan(1));
  return RunCompile(ParseArguments(words));
}
