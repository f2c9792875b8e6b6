#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace glslang_ext::test {

struct Finished {
  int status;  // Negative if a signal ended it.
  std::string out;
  std::string err;
};

// Both throw on failure.
std::string ReadText(const std::string& path);
void WriteText(const std::string& path, std::string_view text);

// The names in a folder, sorted; files only.
std::vector<std::string> ListFiles(const std::string& folder);
void RemoveTree(const std::string& path);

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

// A program in `folder`, with no shell between. It is killed if it outlasts this object.
class RunningProgram {
 public:
  // `input` must fit in a pipe.
  RunningProgram(const std::vector<std::string>& command, const std::string& folder,
                 std::string_view input = {});
  ~RunningProgram();

  // What it has printed so far.
  std::string Out() const { return ReadText(streams_ / "out"); }
  std::string Err() const { return ReadText(streams_ / "err"); }
  // As from the keyboard.
  void Interrupt() const;
  Finished Wait();

 private:
  void Kill() const;

  TemporaryFolder streams_;
  intptr_t process_ = 0;
};

Finished RunProgram(const std::vector<std::string>& command, const std::string& folder);

// That runs a program of this build, through an emulator if it needs one.
std::vector<std::string> CommandFor(const std::string& program, std::vector<std::string> arguments);
// Runs the glslang-ext that was just built.
Finished RunCompiler(std::vector<std::string> arguments, const std::string& folder);

// Waits for what another process does. Gives up after far longer than that takes.
bool Eventually(const std::function<bool()>& is_true);

}  // namespace glslang_ext::test
