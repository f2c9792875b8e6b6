#include "StandAlone/lsp_command.h"

#include "Driver/language_server/server.h"
#include "StandAlone/build_flags.h"
#include "StandAlone/subcommand.h"

namespace glslang_ext {

int RunLanguageServer(std::span<const char* const> args) {
  bool has_stdio = false;
  const auto run = [](const std::optional<std::string>& input) {
    if (input) return ReportFailure("the language server takes no file; an editor starts it");
    return lsp::Serve(ApplyFlags);
  };
  return Run({.name = "lsp",
              .synopsis = "[--stdio]",
              .summary = "Speaks the Language Server Protocol over standard input and output.",
              .flags = {Flag::Switch("stdio", "has no effect; some editors pass it", has_stdio)},
              .run = run},
             args);
}

}  // namespace glslang_ext
