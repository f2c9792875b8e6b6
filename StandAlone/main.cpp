#include "Driver/platform/entry.h"
#include "Driver/platform/process.h"
#include "Driver/tools/isolated_tools.h"
#include "Driver/tools/worker.h"
#include "StandAlone/compile_command.h"
#include "StandAlone/response_files.h"

namespace glslang_ext {

Tools& ToolsOfProgram() {
  static IsolatedTools tools(platform::ProgramPath());
  return tools;
}

int Main(std::span<const char* const> words) {
  return AsksForWorker(words) ? RunWorker() : WithResponseFiles(words, RunCommand);
}

}  // namespace glslang_ext
