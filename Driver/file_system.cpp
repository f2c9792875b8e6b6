#include "Driver/file_system.h"

#include <sys/stat.h>

#include <climits>
#include <cstdio>
#include <cstdlib>

#include "glslang-ext/api/files.h"

namespace glslang_ext {
namespace {

bool Rename(int folder, const std::string& from, const std::string& to) {
  return renameat(folder, from.c_str(), folder, to.c_str()) == 0;
}

using Move = decltype(&Rename);

bool WriteInPlace(const std::string& path, std::string_view bytes) {
  Descriptor file(path, O_WRONLY | O_CREAT | O_TRUNC);
  return file.is_open() && WriteAll(file.number(), bytes) && file.Close();
}

bool WriteAndRename(const std::string& path, std::string_view bytes, std::optional<mode_t> mode,
                    Move move) {
  const std::string stem = std::string(FolderOf(path)) + ".glslang-ext." + std::to_string(getpid());
  for (int attempt = 0;; ++attempt) {
    const std::string temporary = stem + '.' + std::to_string(attempt);
    Descriptor file(temporary, O_WRONLY | O_CREAT | O_EXCL);
    if (!file.is_open()) {
      if (errno == EEXIST) continue;
      // A file may be writable in a folder that is not.
      return mode && errno == EACCES && WriteInPlace(path, bytes);
    }
    if (mode) fchmod(file.number(), *mode);
    if (WriteAll(file.number(), bytes) && file.Close() && move(AT_FDCWD, temporary, path)) {
      return true;
    }
    const int error = errno;
    unlink(temporary.c_str());
    errno = error;
    return false;
  }
}

bool IsOpenAs(int descriptor, const struct stat& file) {
  struct stat other {};
  return fstat(descriptor, &other) == 0 && other.st_dev == file.st_dev &&
         other.st_ino == file.st_ino;
}

bool Write(const std::string& path, std::string_view bytes, Move replace) {
  struct stat status {};
  if (lstat(path.c_str(), &status) != 0) return WriteAndRename(path, bytes, std::nullopt, Rename);
  std::string target = path;
  if (S_ISLNK(status.st_mode)) {
    const bool exists = stat(path.c_str(), &status) == 0;
    // Opening /dev/stdout anew would truncate a file that it is redirected to.
    if (exists && IsOpenAs(STDOUT_FILENO, status)) return WriteAll(STDOUT_FILENO, bytes);
    char resolved[PATH_MAX];
    if (!exists || realpath(path.c_str(), resolved) == nullptr) return WriteInPlace(path, bytes);
    target = resolved;
  }
  if (!S_ISREG(status.st_mode)) return WriteInPlace(path, bytes);
  return access(target.c_str(), W_OK) == 0 &&
         WriteAndRename(target, bytes, status.st_mode & 0777, replace);
}

}  // namespace

bool WriteAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(written);
  }
  return true;
}

bool SwapIntoPlace(int folder, const std::string& from, const std::string& to) {
#ifdef RENAME_EXCHANGE
  if (renameat2(folder, from.c_str(), folder, to.c_str(), RENAME_EXCHANGE) == 0) {
    unlinkat(folder, from.c_str(), 0);
    return true;
  }
#endif
  return Rename(folder, from, to);
}

bool WriteFile(const std::string& path, std::string_view bytes) {
  return Write(path, bytes, Rename);
}

bool WriteProduct(const std::string& path, std::string_view bytes) {
  return Write(path, bytes, SwapIntoPlace);
}

}  // namespace glslang_ext
