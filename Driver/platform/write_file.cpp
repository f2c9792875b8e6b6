#include "Driver/platform/write_file.h"

#include <cerrno>

#include "Driver/platform/folder.h"
#include "Driver/platform/path.h"
#include "Driver/platform/process.h"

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
  const std::string stem = PortablePath(path);
  const std::string start =
      stem.substr(0, stem.rfind('/') + 1) + ".glslang-ext." + std::to_string(ProcessId());
  for (int attempt = 0;; ++attempt) {
    const std::string temporary = start + '.' + std::to_string(attempt);
    File file(temporary, OpenMode::kCreateNew);
    if (!file.is_open()) {
      if (errno == EEXIST) continue;
      // A file may be writable in a folder that is not.
      return permissions && errno == EACCES && WriteInPlace(path, bytes);
    }
    if (permissions) file.SetPermissions(*permissions);
    const bool swaps = permissions && replacement == Replacement::kQuick;
    const bool flushes = permissions && replacement == Replacement::kDurable;
    if (file.Write(bytes) && (!flushes || file.Flush()) && file.Close() &&
        (swaps ? here.SwapIntoPlace(temporary, path) : here.Rename(temporary, path))) {
      return true;
    }
    const int error = errno;
    file.Close();
    here.RemoveFile(temporary);
    errno = error;
    return false;
  }
}

}  // namespace

bool WriteWholeFile(const std::string& path, std::string_view bytes, Replacement replacement) {
  FileStatus status = StatusOfName(path);
  if (status.kind == FileKind::kMissing) return WriteAndRename(path, bytes, {}, replacement);
  std::string target = path;
  if (status.kind == FileKind::kLink) {
    status = StatusOf(path);
    if (status.kind == FileKind::kMissing) return WriteInPlace(path, bytes);
    // Opening /dev/stdout anew would truncate a file that it is redirected to.
    if (status.identity == StatusOfStandardOutput().identity) return WriteToStandardOutput(bytes);
    target = RealPath(path);
  }
  if (target.empty() || status.kind != FileKind::kRegular) return WriteInPlace(path, bytes);
  return MayWrite(target) && WriteAndRename(target, bytes, status.permissions, replacement);
}

}  // namespace glslang_ext::platform
