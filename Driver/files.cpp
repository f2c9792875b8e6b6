#include "glslang-ext/api/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <utility>

#include "Driver/file_system.h"
#include "glslang-ext/preprocessor/limits.h"

namespace glslang_ext {
namespace {

static_assert(kMaxFileBytes == kMaxSourceBytes);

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

}  // namespace glslang_ext
