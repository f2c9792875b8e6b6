#pragma once

#include <functional>
#include <string>
#include <vector>

#include "Driver/batch/manifest.h"

// The language server. docs/editors.md says what it does, and docs/architecture.md how.
namespace glslang_ext::lsp {

// How `build` reads compiler flags, which only the programs know. Paths in the flags count from the
// working folder.
using FlagRules = std::function<Result<std::vector<batch::ShaderSet>>(const batch::Manifest&,
                                                                      const batch::FlagList& last)>;

// Serves the client on standard input and output until it says `exit` or goes away. Gives the exit
// status.
int Serve(const FlagRules& rules);

}  // namespace glslang_ext::lsp
