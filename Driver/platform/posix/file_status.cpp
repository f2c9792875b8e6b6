#include "Driver/platform/file_status.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdlib>

namespace glslang_ext::platform {
namespace {

// The system follows no more either.
constexpr int kMaxLinks = 40;

FileStatus Translate(const struct stat& status) {
  const mode_t mode = status.st_mode;
  const FileKind kind = S_ISREG(mode)                      ? FileKind::kRegular
                        : S_ISDIR(mode)                    ? FileKind::kFolder
                        : S_ISLNK(mode)                    ? FileKind::kLink
                        : S_ISFIFO(mode) || S_ISSOCK(mode) ? FileKind::kPipe
                                                           : FileKind::kDevice;
  return {kind, static_cast<uint64_t>(status.st_size),
          std::to_string(status.st_dev) + ':' + std::to_string(status.st_ino), mode & 0777U};
}

std::string Resolve(const std::string& path, int& links_left) {
  if (std::string real = RealPath(path); !real.empty()) return real;
  if (path == "." || path.size() >= PATH_MAX) return path;
  const size_t slash = path.rfind('/');
  const std::string name = path.substr(slash + 1);
  std::string folder =
      Resolve(slash == std::string::npos ? "." : path.substr(0, slash ? slash : 1), links_left);
  if (name.empty() || name == ".") return folder;
  if (name == "..") return folder.substr(0, std::max<size_t>(folder.rfind('/'), 1));
  if (folder != "/") folder += '/';

  std::string buffer(PATH_MAX, '\0');
  const ssize_t length = readlink((folder + name).c_str(), buffer.data(), buffer.size());
  if (length <= 0 || links_left-- <= 0) return folder + name;
  return Resolve((buffer[0] == '/' ? "" : folder) + buffer.substr(0, length), links_left);
}

}  // namespace

FileStatus StatusOf(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 ? Translate(status) : FileStatus{};
}

FileStatus StatusOfName(const std::string& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) == 0 ? Translate(status) : FileStatus{};
}

FileStatus StatusOfOpenFile(intptr_t handle) {
  struct stat status {};
  return fstat(static_cast<int>(handle), &status) == 0 ? Translate(status) : FileStatus{};
}

FileStatus StatusOfStandardOutput() { return StatusOfOpenFile(STDOUT_FILENO); }

bool MayWrite(const std::string& path) { return access(path.c_str(), W_OK) == 0; }

std::string RealPath(const std::string& path) {
  char resolved[PATH_MAX];
  return realpath(path.c_str(), resolved) ? resolved : "";
}

std::string ResolvePath(const std::string& path) {
  int links_left = kMaxLinks;
  return Resolve(path, links_left);
}

}  // namespace glslang_ext::platform
