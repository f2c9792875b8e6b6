#include "Driver/platform/write_file.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "Driver/platform/folder.h"

namespace glslang_ext::platform {
namespace {

bool WriteInPlace(const std::string& path, std::string_view bytes) {
  File file(path, OpenMode::kOverwrite);
  return file.is_open() && file.Write(bytes) && file.Close();
}

// `permissions` are those of the file that is there, if one is.
bool WriteAndRename(const std::string& path, std::string_view bytes,
                    std::optional<uint32_t> permissions, Replacement replacement) {
  const Folder here;
  const std::string stem =
      path.substr(0, path.rfind('/') + 1) + ".glslang-ext." + std::to_string(getpid());
  for (int attempt = 0;; ++attempt) {
    const std::string temporary = stem + '.' + std::to_string(attempt);
    File file(temporary, OpenMode::kCreateNew);
    if (!file.is_open()) {
      if (errno == EEXIST) continue;
      // A file may be writable in a folder that is not.
      return permissions && errno == EACCES && WriteInPlace(path, bytes);
    }
    if (permissions) file.SetPermissions(*permissions);
    const bool swaps = permissions && replacement == Replacement::kQuick;
    if (file.Write(bytes) && file.Close() &&
        (swaps ? here.SwapIntoPlace(temporary, path) : here.Rename(temporary, path))) {
      return true;
    }
    const int error = errno;
    here.RemoveFile(temporary);
    errno = error;
    return false;
  }
}

}  // namespace

bool WriteWholeFile(const std::string& path, std::string_view bytes, Replacement replacement) {
  struct stat status {};
  if (lstat(path.c_str(), &status) != 0) return WriteAndRename(path, bytes, {}, replacement);
  std::string target = path;
  if (S_ISLNK(status.st_mode)) {
    if (stat(path.c_str(), &status) != 0) return WriteInPlace(path, bytes);
    // Opening /dev/stdout anew would truncate a file that it is redirected to.
    if (StatusOf(path).identity == StatusOfStandardOutput().identity) {
      return WriteToStandardOutput(bytes);
    }
    target = RealPath(path);
  }
  if (target.empty() || !S_ISREG(status.st_mode)) return WriteInPlace(path, bytes);
  return access(target.c_str(), W_OK) == 0 &&
         WriteAndRename(target, bytes, status.st_mode & 0777, replacement);
}

}  // namespace glslang_ext::platform
