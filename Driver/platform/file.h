#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "Driver/platform/file_status.h"

// Here and in folder.h, `errno` says why a call has failed.
namespace glslang_ext::platform {

enum class OpenMode : uint8_t {
  kRead,
  kReadAtOnce,  // Does not wait for the writer of a pipe.
  kCreateNew,   // Fails if the name is taken.
  kOverwrite,
  kAppend,
  kLock,  // For TryLock and Lock. Like the two above, it makes the file if need be.
};

// An open file, which no child process inherits.
class File {
 public:
  File() = default;
  File(const std::string& path, OpenMode mode);
  // Takes over a descriptor or handle of the system's.
  explicit File(intptr_t handle) : handle_(handle) {}
  File(File&& other) noexcept : handle_(std::exchange(other.handle_, kClosed)) {}
  File& operator=(File&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  // Leaves `errno` as it is.
  ~File();

  bool is_open() const { return handle_ != kClosed; }
  intptr_t handle() const { return handle_; }
  FileStatus Status() const { return StatusOfOpenFile(handle_); }

  // The count of bytes that were read, which is 0 at the end.
  std::optional<size_t> Read(std::span<char> buffer) const;
  bool Write(std::string_view bytes) const;
  // Later writes to a file opened with kAppend go on from there.
  bool Truncate(uint64_t size) const;
  // To the disk.
  bool Flush() const;
  bool SetPermissions(uint32_t permissions) const;
  // Some file systems report a failed write only now.
  bool Close();

  // Against other processes, until the file is closed or the process ends in any way. If another
  // has the lock, TryLock fails with EWOULDBLOCK.
  bool TryLock() const;
  bool Lock() const;

 private:
  static constexpr intptr_t kClosed = -1;

  intptr_t handle_ = kClosed;
};

// The standard streams carry bytes as they are, on every system, and have no buffer.
File StandardInput();
bool WriteToStandardOutput(std::string_view bytes);
bool WriteToStandardError(std::string_view bytes);

// What `errno` says, in words.
std::string LastError();

}  // namespace glslang_ext::platform
