#include <span>

#include "StandAlone/build_command.h"
#include "StandAlone/command.h"
#include "StandAlone/compile_command.h"
#include "StandAlone/inspect_command.h"
#include "StandAlone/rewrite_command.h"
#include "StandAlone/validate_command.h"

int main(int argc, char** argv) {
  using namespace glslang_ext;
  const std::span<char*> words(argv + 1, argv + argc);
  switch (CommandOf(words)) {
    case Command::kValidate: return RunValidate(words.subspan(1));
    case Command::kInspect: return RunInspect(words.subspan(1));
    case Command::kRewrite: return RunRewrite(words.subspan(1));
    case Command::kBuild: return RunBuild(words.subspan(1));
    case Command::kCompile: break;
  }
  return RunCompile(ParseArguments(words));
}
