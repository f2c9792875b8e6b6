#include "glslang-ext/api/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <utility>

#include "Driver/file_system.h"
#include "Driver/include_search.h"
#include "glslang-ext/preprocessor/limits.h"

namespace glslang_ext {

static_assert(kMaxFileBytes == kMaxSourceBytes);

std::optional<IncludedFile> ReadSourceFile(const std::string& path) {
  platform::FileKind kind{};
  return ReadSourceFile(path, kind);
}

std::optional<IncludedFile> ReadSourceFile(const std::string& path, platform::FileKind& kind) {
  const Descriptor file(path, O_RDONLY);
  if (!file.is_open()) return std::nullopt;
  platform::FileStatus status = platform::StatusOfOpenFile(file.number());
  kind = status.kind;
  // One byte more than the size, so that the read which finds the end needs no more room.
  std::string text(std::min<size_t>(status.size, kMaxSourceBytes) + 1, '\0');
  size_t size = 0;
  while (size <= kMaxSourceBytes) {
    if (size == text.size()) text.resize(std::min(size * 2 + 4096, kMaxSourceBytes + 1));
    const ssize_t count = read(file.number(), &text[size], text.size() - size);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return std::nullopt;
    if (count > 0) size += count;
  }
  text.resize(size);
  return IncludedFile{path, std::move(text), std::move(status.identity)};
}

IncludeCallback IncludeFromFolders(std::vector<std::string> folders) {
  return SearchFolders(std::move(folders), SearchOrder::kGlslang,
                       [](const std::string& path) { return ReadSourceFile(path); });
}

std::string AbsolutePath(const std::string& path) {
  char folder[PATH_MAX];
  const bool stays = path.starts_with('/') || path.starts_with('<') || !getcwd(folder, PATH_MAX);
  return stays ? path : folder + ('/' + path);
}

}  // namespace glslang_ext
