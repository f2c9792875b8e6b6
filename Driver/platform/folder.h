#pragma once

#include <optional>
#include <string>
#include <vector>

#include "Driver/platform/file.h"

namespace glslang_ext::platform {

// An open folder, from which names count.
class Folder {
 public:
  // Whichever is the working folder at each call.
  Folder() = default;
  static std::optional<Folder> Open(const std::string& path);

  File OpenFile(const std::string& name, OpenMode mode) const;
  // Succeeds if they are there already.
  bool MakeFoldersAbove(const std::string& name) const;
  bool RemoveFile(const std::string& name) const;
  bool RemoveEmptyFolder(const std::string& name) const;
  // Replaces a file that has the name `to`, in one step.
  bool Rename(const std::string& from, const std::string& to) const;
  // Renames `from` over the regular file `to`, in one step. Unlike Rename on ext4, it does not
  // first send the new bytes to the disk, which takes longer than a compile. So a power cut may
  // leave `to` empty, as it may any new file.
  bool SwapIntoPlace(const std::string& from, const std::string& to) const;

 private:
#ifdef _WIN32
  std::string PathOf(const std::string& name) const;

  std::string path_;
#else
  int descriptor() const;

  File file_;
#endif
};

// The names in it, sorted, without `.` and `..`.
std::optional<std::vector<std::string>> ListFolder(const std::string& path);

// Absolute and without links. Empty on failure.
std::string WorkingFolder();
bool SetWorkingFolder(const std::string& path);

}  // namespace glslang_ext::platform
