#include "Driver/tools/loaded_tools.h"

namespace glslang_ext {

// Alone in its file, so that a program can replace it.
Tools& ToolsOfProgram() {
  static LoadedTools tools;
  return tools;
}

}  // namespace glslang_ext
