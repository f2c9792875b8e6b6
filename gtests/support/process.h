#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace glslang_ext::test {

struct Finished {
  int status;  // Negative if a signal ended it.
  std::string out;
  std::string err;
};

// Runs a program in `folder`, with no shell between.
Finished RunProgram(const std::vector<std::string>& command, const std::string& folder);

// Runs the glslang-ext that was just built.
Finished RunCompiler(std::vector<std::string> arguments, const std::string& folder);

// Both throw on failure.
std::string ReadText(const std::string& path);
void WriteText(const std::string& path, std::string_view text);

// The names in a folder, sorted; files only.
std::vector<std::string> ListFiles(const std::string& folder);

// A new, empty folder that goes away with this object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::string& path() const { return path_; }
  std::string operator/(std::string_view name) const { return path_ + '/' + std::string(name); }

 private:
  std::string path_;
};

}  // namespace glslang_ext::test
