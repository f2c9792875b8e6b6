#include "gtests/support/process.h"

#include <chrono>
#include <filesystem>
#include <random>
#include <stdexcept>
#include <thread>

#include "Driver/platform/folder.h"
#include "Driver/platform/path.h"
#include "Driver/platform/write_file.h"
#include "glslang-ext/api/files.h"

namespace glslang_ext::test {

RunningProgram::~RunningProgram() {
  if (process_ == 0) return;
  Kill();
  Wait();
}

Finished RunProgram(const std::vector<std::string>& command, const std::string& folder) {
  return RunningProgram(command, folder).Wait();
}

std::vector<std::string> CommandFor(const std::string& program,
                                    std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {GLSLANG_EXT_EMULATOR program});
  return arguments;
}

Finished RunCompiler(std::vector<std::string> arguments, const std::string& folder) {
  return RunProgram(CommandFor(GLSLANG_EXT_EXECUTABLE, std::move(arguments)), folder);
}

bool Eventually(const std::function<bool()>& is_true) {
  using namespace std::chrono;
  const auto end = steady_clock::now() + minutes(1);
  while (!is_true()) {
    if (steady_clock::now() > end) return false;
    std::this_thread::sleep_for(milliseconds(2));
  }
  return true;
}

std::string ReadText(const std::string& path) {
  std::optional<IncludedFile> file = ReadSourceFile(path);
  if (!file) throw std::runtime_error("cannot read " + path);
  return std::move(file->text);
}

void WriteText(const std::string& path, std::string_view text) {
  if (!platform::Folder().MakeFoldersAbove(path) ||
      !platform::WriteWholeFile(path, text, platform::Replacement::kQuick)) {
    throw std::runtime_error("cannot write " + path);
  }
}

std::vector<std::string> ListFiles(const std::string& folder) {
  std::optional<std::vector<std::string>> names = platform::ListFolder(folder);
  if (!names) throw std::runtime_error("cannot list " + folder);
  std::erase_if(*names, [&](const std::string& name) {
    return platform::StatusOf(folder + '/' + name).kind == platform::FileKind::kFolder;
  });
  return std::move(*names);
}

void RemoveTree(const std::string& path) {
  if (platform::Folder().RemoveFile(path)) return;
  const std::string inside = path + '/';
  for (const std::string& name : platform::ListFolder(path).value_or(std::vector<std::string>())) {
    RemoveTree(inside + name);
  }
  platform::Folder().RemoveEmptyFolder(path);
}

TemporaryFolder::TemporaryFolder() {
  const std::u8string above = (std::filesystem::temp_directory_path() / "").u8string();
  std::random_device random;
  path_ = platform::PortablePath(std::string(above.begin(), above.end())) + "glslang-ext-test-" +
          std::to_string(uint64_t{random()} << 32 | random());
  if (!platform::Folder().MakeFoldersAbove(path_ + "/file")) {
    throw std::runtime_error("cannot make " + path_);
  }
}

TemporaryFolder::~TemporaryFolder() { RemoveTree(path_); }

}  // namespace glslang_ext::test
