#include "gtests/support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "glslang-ext/api/files.h"

namespace glslang_ext::test {

Finished RunProgram(const std::vector<std::string>& command, const std::string& folder) {
  const TemporaryFolder streams;
  const std::string out = streams / "out";
  const std::string err = streams / "err";
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());

  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  if (error != 0 || waitpid(child, &status, 0) != child) {
    throw std::runtime_error("cannot run " + command[0]);
  }
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), ReadText(out),
          ReadText(err)};
}

Finished RunCompiler(std::vector<std::string> arguments, const std::string& folder) {
  arguments.insert(arguments.begin(), GLSLANG_EXT_EXECUTABLE);
  return RunProgram(arguments, folder);
}

std::string ReadText(const std::string& path) {
  std::optional<IncludedFile> file = ReadSourceFile(path);
  if (!file) throw std::runtime_error("cannot read " + path);
  return std::move(file->text);
}

void WriteText(const std::string& path, std::string_view text) {
  std::filesystem::create_directories(std::filesystem::path(path).parent_path());
  if (!WriteFile(path, text)) throw std::runtime_error("cannot write " + path);
}

std::vector<std::string> ListFiles(const std::string& folder) {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (!entry.is_directory()) names.push_back(entry.path().filename());
  }
  std::sort(names.begin(), names.end());
  return names;
}

TemporaryFolder::TemporaryFolder()
    : path_(std::filesystem::temp_directory_path() / "glslang-ext-test-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot make " + path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace glslang_ext::test
