#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "glslang-ext/api/include.h"
#include "glslang-ext/api/result.h"

namespace glslang_ext {

// Reads the files of one run, and remembers them: no output may replace one, and a pipe gives its
// text only once, though a shader may be preprocessed several times.
class InputFiles {
 public:
  // As ReadSourceFile.
  std::optional<IncludedFile> Read(const std::string& path);
  // For a file that the command line names. "-" is the standard input.
  Result<std::string> ReadInput(const std::string& path);
  Result<std::vector<uint32_t>> ReadModule(const std::string& path);

  // The path by which the regular file at `path` was read; null if it was not.
  const std::string* Find(const std::string& path) const;

 private:
  std::vector<IncludedFile> regular_files_;  // Without their text.
  std::vector<IncludedFile> streams_;
};

// At most `size` bytes of a regular file, however large that is; fewer if it cannot be read.
std::string ReadStartOfFile(const std::string& path, size_t size);

}  // namespace glslang_ext
