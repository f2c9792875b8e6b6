#pragma once

#include <cstdint>
#include <string>

#include "Driver/platform/file.h"

// The running process.
namespace glslang_ext::platform {

// Absolute and without links. Empty if it is not known.
const std::string& ProgramPath();
// `relative`, counted from the program's folder. Empty if that is not known.
inline std::string PathBesideProgram(const std::string& relative) {
  const std::string& program = ProgramPath();
  return program.empty() ? "" : program.substr(0, program.rfind('/') + 1) + relative;
}
// For reading. Where the system can, it is what runs even if an upgrade has since replaced that.
File OpenProgram();
// As the user called it, without the folders and `.exe`.
std::string ProgramName();
uint64_t ProcessId();

enum class Stream : uint8_t { kOutput, kError };

// Whether it goes to a terminal that takes escape sequences.
bool IsCapableTerminal(Stream stream);

// A write past the limit on a file's size then fails like one to a full disk.
void SurviveFileSizeLimit();
// Otherwise each compile gives its memory back for the next to ask for, while all threads wait.
void KeepFreedMemory();

}  // namespace glslang_ext::platform
