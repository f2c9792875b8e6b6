// glslang-ext as a static program, which starts sooner but cannot load glslang or SPIRV-Tools. A
// run that may need them starts over as the same program linked dynamically, which lies beside it.

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "Driver/program_path.h"
#include "Driver/shared_library.h"
#include "StandAlone/compile_command.h"
#include "StandAlone/dispatch.h"

namespace glslang_ext {
namespace {

constexpr const char* kDynamicProgram = "glslang-ext-dynamic";

char** command_line = nullptr;

// Returns if that program is missing. All that needs no library works without it.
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
  return Failure{"cannot load " + name + " without " + kDynamicProgram + " beside this program"};
}
void* SharedLibrary::Find(const char*) const { return nullptr; }
void SharedLibrary::PrepareThread() const {}

}  // namespace glslang_ext

int main(int argc, char** argv) {
  using namespace glslang_ext;
  command_line = argv;
  const std::span<char*> words(argv + 1, argv + argc);
  if (const SubcommandMain subcommand = FindSubcommand(words)) {
    StartOver();
    return subcommand(words.subspan(1));
  }
  // Parsing reads these.
  for (const char* word : words) {
    if (IsLimitsFile(word) && !IsRegularFile(word)) StartOver();
  }
  const Arguments arguments = ParseArguments(words);
  if (!CanStartOverLater(arguments)) StartOver();
  return RunCompile(arguments);
}
