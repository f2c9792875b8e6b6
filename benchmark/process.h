#pragma once

#include <optional>
#include <string>
#include <vector>

// Runs other programs, with their output dropped. A fault of the benchmark is a std::runtime_error.
namespace glslang_ext::benchmark {

using Command = std::vector<std::string>;

Command operator+(Command first, const Command& rest);

// From before the spawn to after the wait; nothing unless it succeeds.
std::optional<double> TryTimeProcess(Command command);
double TimeProcess(const Command& command);

// The most that it had resident, libraries included.
double PeakMebibytes(Command command);

// An empty folder in `TMPDIR`, for as long as it lives.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  std::string PathOf(const std::string& name) const { return path_ + '/' + name; }
  // Gives the file's path.
  std::string Write(const std::string& name, const std::string& text) const;
  // A path that no earlier call gave. Nothing is removed before the end, since ext4 is slow to make
  // files where many have just gone.
  std::string NewPath() { return PathOf(std::to_string(++path_count_)); }

 private:
  std::string path_;
  int path_count_ = 0;
};

}  // namespace glslang_ext::benchmark
