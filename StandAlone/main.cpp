#include "StandAlone/compile_command.h"
#include "StandAlone/dispatch.h"

int main(int argc, char** argv) {
  using namespace glslang_ext;
  const std::span<char*> words(argv + 1, argv + argc);
  if (const SubcommandMain subcommand = FindSubcommand(words)) return subcommand(words.subspan(1));
  return RunCompile(ParseArguments(words));
}
