// glslang-ext as a static program, which starts sooner but cannot load glslang or SPIRV-Tools. Its
// worker is therefore the same program linked dynamically, which lies beside it.

#include "Driver/platform/entry.h"
#include "Driver/platform/process.h"
#include "Driver/tools/isolated_tools.h"
#include "StandAlone/compile_command.h"
#include "StandAlone/response_files.h"

namespace glslang_ext {

Tools& ToolsOfProgram() {
  static IsolatedTools tools(platform::PathBesideProgram("glslang-ext-dynamic"));
  return tools;
}

int Main(std::span<const char* const> words) { return WithResponseFiles(words, RunCommand); }

}  // namespace glslang_ext
