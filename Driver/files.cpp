#include "glslang-ext/api/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "glslang-ext/preprocessor/limits.h"

namespace glslang_ext {
namespace {

static_assert(kMaxFileBytes == kMaxSourceBytes);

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

bool WriteAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(written);
  }
  return true;
}

bool WriteInPlace(const std::string& path, std::string_view bytes) {
  Descriptor file(path, O_WRONLY | O_CREAT | O_TRUNC);
  return file.is_open() && WriteAll(file.number(), bytes) && file.Close();
}

std::string_view FolderOf(std::string_view path) { return path.substr(0, path.rfind('/') + 1); }

bool WriteAndRename(const std::string& path, std::string_view bytes, std::optional<mode_t> mode) {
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
    if (WriteAll(file.number(), bytes) && file.Close() &&
        std::rename(temporary.c_str(), path.c_str()) == 0) {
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

std::optional<IncludedFile> ReadIn(std::string_view folder, std::string_view header) {
  std::string path(folder);
  if (!path.empty() && !path.ends_with('/')) path += '/';
  return ReadSourceFile(path.append(header));
}

}  // namespace

std::optional<IncludedFile> ReadSourceFile(const std::string& path) {
  const Descriptor file(path, O_RDONLY);
  struct stat status {};
  if (!file.is_open() || fstat(file.number(), &status) != 0) return std::nullopt;
  // One byte more than the size, so that the read which finds the end needs no more room.
  std::string text(std::min<size_t>(status.st_size, kMaxSourceBytes) + 1, '\0');
  size_t size = 0;
  while (size <= kMaxSourceBytes) {
    if (size == text.size()) text.resize(std::min(size * 2 + 4096, kMaxSourceBytes + 1));
    const ssize_t count = read(file.number(), &text[size], text.size() - size);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return std::nullopt;
    if (count > 0) size += count;
  }
  text.resize(size);
  return IncludedFile{path, std::move(text),
                      std::to_string(status.st_dev) + ':' + std::to_string(status.st_ino)};
}

IncludeCallback IncludeFromFolders(std::vector<std::string> folders) {
  return [folders = std::move(folders)](const IncludeRequest& request) {
    std::string header(request.header);
    std::replace(header.begin(), header.end(), '\\', '/');
    if (header.starts_with('/')) return ReadSourceFile(header);

    std::vector<std::string_view> places;
    for (const std::string_view includer : request.includers) places.push_back(FolderOf(includer));
    places.erase(std::unique(places.begin(), places.end()), places.end());
    places.insert(request.is_system ? places.begin() : places.end(), folders.begin(),
                  folders.end());
    std::optional<IncludedFile> found;
    for (size_t i = 0; i < places.size() && !found; ++i) found = ReadIn(places[i], header);
    return found;
  };
}

std::string AbsolutePath(const std::string& path) {
  char folder[PATH_MAX];
  const bool stays = path.starts_with('/') || path.starts_with('<') || !getcwd(folder, PATH_MAX);
  return stays ? path : folder + ('/' + path);
}

bool WriteFile(const std::string& path, std::string_view bytes) {
  struct stat status {};
  if (lstat(path.c_str(), &status) != 0) return WriteAndRename(path, bytes, std::nullopt);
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
  return access(target.c_str(), W_OK) == 0 && WriteAndRename(target, bytes, status.st_mode & 0777);
}

}  // namespace glslang_ext
