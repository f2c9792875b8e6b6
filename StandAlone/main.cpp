#include <span>
#include <string_view>

#include "StandAlone/build_command.h"
#include "StandAlone/compile_command.h"
#include "StandAlone/inspect_command.h"
#include "StandAlone/rewrite_command.h"
#include "StandAlone/validate_command.h"

int main(int argc, char** argv) {
  const std::span<char*> words(argv + 1, argv + argc);
  const std::string_view first = words.empty() ? "" : words[0];
  if (first == "validate") return glslang_ext::RunValidate(words.subspan(1));
  if (first == "inspect") return glslang_ext::RunInspect(words.subspan(1));
  if (first == "rewrite") return glslang_ext::RunRewrite(words.subspan(1));
  if (first == "build") return glslang_ext::RunBuild(words.subspan(1));
  return glslang_ext::RunCompile(words);
}
