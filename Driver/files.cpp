#include "glslang-ext/api/files.h"

#include <algorithm>
#include <utility>

#include "Driver/include_search.h"
#include "Driver/platform/folder.h"
#include "Driver/platform/path.h"
#include "Driver/platform/write_file.h"
#include "Driver/source_files.h"
#include "glslang-ext/preprocessor/limits.h"

namespace glslang_ext {

static_assert(kMaxFileBytes == kMaxSourceBytes);

std::optional<IncludedFile> ReadSourceFile(const std::string& path) {
  platform::FileKind kind{};
  return ReadSourceFile(path, kind);
}

std::optional<IncludedFile> ReadSourceFile(const std::string& path, platform::FileKind& kind) {
  const platform::File file(path, platform::OpenMode::kRead);
  if (!file.is_open()) return std::nullopt;
  platform::FileStatus status = file.Status();
  kind = status.kind;
  // One byte more than the size, so that the read which finds the end needs no more room.
  std::string text(std::min<size_t>(status.size, kMaxSourceBytes) + 1, '\0');
  size_t size = 0;
  while (size <= kMaxSourceBytes) {
    if (size == text.size()) text.resize(std::min(size * 2 + 4096, kMaxSourceBytes + 1));
    const std::optional<size_t> count = file.Read(std::span(text).subspan(size));
    if (!count) return std::nullopt;
    if (*count == 0) break;
    size += *count;
  }
  text.resize(size);
  return IncludedFile{path, std::move(text), std::move(status.identity)};
}

IncludeCallback IncludeFromFolders(std::vector<std::string> folders) {
  return SearchFolders(std::move(folders), SearchOrder::kGlslang,
                       [](const std::string& path) { return ReadSourceFile(path); });
}

std::string AbsolutePath(const std::string& path) {
  if (platform::IsAbsolutePath(path) || path.starts_with('<')) return path;
  const std::string folder = platform::WorkingFolder();
  return folder.empty() ? path : folder + '/' + path;
}

bool WriteFile(const std::string& path, std::string_view bytes) {
  return platform::WriteWholeFile(path, bytes, platform::Replacement::kDurable);
}

}  // namespace glslang_ext
