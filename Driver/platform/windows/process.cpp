#include "Driver/platform/process.h"

#include "Driver/platform/windows/system.h"
#include "glslang-ext/base/text.h"

namespace glslang_ext::platform {

const std::string& ProgramPath() {
  static const std::string path = RealPath(PathOfModule(nullptr));
  return path;
}

File OpenProgram() { return {ProgramPath(), OpenMode::kRead}; }

std::string ProgramName() {
  const std::string path = PathOfModule(nullptr);
  const std::string name = path.substr(path.rfind('/') + 1);
  const size_t dot = name.rfind('.');
  return dot != name.npos && EqualIgnoringCase(name.substr(dot), ".exe") ? name.substr(0, dot)
                                                                         : name;
}

uint64_t ProcessId() { return GetCurrentProcessId(); }

bool IsCapableTerminal(Stream stream) {
  const HANDLE handle =
      GetStdHandle(stream == Stream::kOutput ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(handle, &mode) &&
         SetConsoleMode(handle,
                        mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

// Windows has no such limit, and its heap no such setting.
void SurviveFileSizeLimit() {}
void KeepFreedMemory() {}

}  // namespace glslang_ext::platform
