#include "Driver/platform/process.h"
#include "Driver/tools/isolated_tools.h"
#include "Driver/tools/worker.h"
#include "StandAlone/compile_command.h"
#include "StandAlone/dispatch.h"

glslang_ext::Tools& glslang_ext::ToolsOfProgram() {
  static IsolatedTools tools(platform::ProgramPath());
  return tools;
}

int main(int argc, char** argv) {
  using namespace glslang_ext;
  if (argc == 2 && std::string_view(argv[1]) == kWorkerArgument) return RunWorker();
  const std::span<char*> words(argv + 1, argv + argc);
  if (const SubcommandMain subcommand = FindSubcommand(words)) return subcommand(words.subspan(1));
  return RunCompile(ParseArguments(words));
}
