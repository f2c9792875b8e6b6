#include "Driver/platform/file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "Driver/platform/folder.h"

namespace glslang_ext::platform {
namespace {

int FlagsFor(OpenMode mode) {
  switch (mode) {
    case OpenMode::kRead: return O_RDONLY;
    case OpenMode::kReadAtOnce: return O_RDONLY | O_NONBLOCK;
    case OpenMode::kCreateNew: return O_WRONLY | O_CREAT | O_EXCL;
    case OpenMode::kOverwrite: return O_WRONLY | O_CREAT | O_TRUNC;
    case OpenMode::kAppend: return O_WRONLY | O_CREAT | O_APPEND;
    case OpenMode::kLock: break;
  }
  return O_RDWR | O_CREAT;
}

bool WriteAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(written);
  }
  return true;
}

}  // namespace

File::File(const std::string& path, OpenMode mode) : File(Folder().OpenFile(path, mode)) {}

File Folder::OpenFile(const std::string& name, OpenMode mode) const {
  return File(openat(descriptor(), name.c_str(), FlagsFor(mode) | O_CLOEXEC, 0666));
}

File::~File() {
  const int error = errno;
  Close();
  errno = error;
}

std::optional<size_t> File::Read(std::span<char> buffer) const {
  for (;;) {
    const ssize_t count = read(handle_, buffer.data(), buffer.size());
    if (count >= 0) return count;
    if (errno != EINTR) return std::nullopt;
  }
}

bool File::Write(std::string_view bytes) const { return WriteAll(handle_, bytes); }

bool File::Truncate(uint64_t size) const {
  return ftruncate(handle_, static_cast<off_t>(size)) == 0;
}

bool File::Flush() const { return fsync(handle_) == 0; }

bool File::SetPermissions(uint32_t permissions) const { return fchmod(handle_, permissions) == 0; }

bool File::Close() { return !is_open() || close(std::exchange(handle_, kClosed)) == 0; }

bool File::TryLock() const { return flock(handle_, LOCK_EX | LOCK_NB) == 0; }

bool File::Lock() const {
  while (flock(handle_, LOCK_EX) != 0) {
    if (errno != EINTR) return false;
  }
  return true;
}

File StandardInput() { return File(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)); }

bool WriteToStandardOutput(std::string_view bytes) { return WriteAll(STDOUT_FILENO, bytes); }

bool WriteToStandardError(std::string_view bytes) { return WriteAll(STDERR_FILENO, bytes); }

std::string LastError() { return std::strerror(errno); }

}  // namespace glslang_ext::platform
