// glslang-ext as a small static program, which starts sooner but has only the native compile. A
// run that needs a subcommand, glslang or SPIRV-Tools starts over as the whole program beside it.

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "Driver/program_path.h"
#include "Driver/shared_library.h"
#include "StandAlone/command.h"
#include "StandAlone/compile_command.h"
#include "StandAlone/subcommand.h"

namespace glslang_ext {
namespace {

constexpr const char* kDynamicProgram = "glslang-ext-dynamic";
constexpr const char* kWithoutDynamicProgram = " without glslang-ext-dynamic beside this program";

char** command_line = nullptr;

// Returns if that program is missing.
void StartOver() { execv(PathBesideProgram(kDynamicProgram).c_str(), command_line); }

bool IsRegularFile(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

// Whether the run prints nothing, and reads nothing that it could not read again, until it has
// asked for each library that it needs.
bool CanStartOverLater(const Arguments& arguments) {
  return arguments.action == Arguments::Action::kCompile && !arguments.disassemble &&
         !arguments.reads_stdin &&
         std::all_of(arguments.inputs.begin(), arguments.inputs.end(), IsRegularFile);
}

}  // namespace

// These keep the linker from taking Driver/shared_library.cpp.
Result<SharedLibrary> SharedLibrary::Load(const std::string& name) {
  StartOver();
  return Failure{"cannot load " + name + kWithoutDynamicProgram};
}
void* SharedLibrary::Find(const char*) const { return nullptr; }
void SharedLibrary::PrepareThread() const {}

}  // namespace glslang_ext

int main(int argc, char** argv) {
  using namespace glslang_ext;
  command_line = argv;
  const std::span<char*> words(argv + 1, argv + argc);
  if (CommandOf(words) != Command::kCompile) {
    StartOver();
    return ReportFailure('`' + std::string(words[0]) + "` cannot run" + kWithoutDynamicProgram);
  }
  // Parsing reads these.
  for (const char* word : words) {
    if (IsLimitsFile(word) && !IsRegularFile(word)) StartOver();
  }
  const Arguments arguments = ParseArguments(words);
  if (!CanStartOverLater(arguments)) StartOver();
  return RunCompile(arguments);
}
