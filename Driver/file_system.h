#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <string_view>
#include <utility>

#include "Driver/platform/file_status.h"
#include "glslang-ext/preprocessor/include.h"

// What reading and writing files share. After a failure, `errno` says why.
namespace glslang_ext {

class Descriptor {
 public:
  Descriptor(const std::string& path, int flags)
      : number_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    const int error = errno;
    Close();
    errno = error;
  }

  // Some file systems report a failed write only now.
  bool Close() { return number_ < 0 || close(std::exchange(number_, -1)) == 0; }
  bool is_open() const { return number_ >= 0; }
  int number() const { return number_; }

 private:
  int number_;
};

// With its last slash, if it has one.
inline std::string_view FolderOf(std::string_view path) {
  return path.substr(0, path.rfind('/') + 1);
}

// Also says what `path` was.
std::optional<IncludedFile> ReadSourceFile(const std::string& path, platform::FileKind& kind);

bool WriteAll(int descriptor, std::string_view bytes);

// Renames `from` over the regular file `to`, both counted from `folder`, in one step. Unlike
// `rename` on ext4, it does not first send the new bytes to the disk, which takes longer than a
// compile. So a power cut may leave `to` empty, as it may any new file.
bool SwapIntoPlace(int folder, const std::string& from, const std::string& to);

// WriteFile for what can be made again: it replaces a file by SwapIntoPlace.
bool WriteProduct(const std::string& path, std::string_view bytes);

}  // namespace glslang_ext
