#include "StandAlone/dispatch.h"

#include <string_view>

#include "StandAlone/build_command.h"
#include "StandAlone/inspect_command.h"
#include "StandAlone/lsp_command.h"
#include "StandAlone/rewrite_command.h"
#include "StandAlone/validate_command.h"

namespace glslang_ext {

SubcommandMain FindSubcommand(std::span<const char* const> words) {
  const std::string_view first = words.empty() ? "" : words[0];
  if (first == "validate") return RunValidate;
  if (first == "inspect") return RunInspect;
  if (first == "rewrite") return RunRewrite;
  if (first == "lsp") return RunLanguageServer;
  return first == "build" ? RunBuild : nullptr;
}

}  // namespace glslang_ext
