#include <dirent.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "Driver/batch/json.h"
#include "Driver/batch/manifest.h"
#include "Driver/platform/file_status.h"
#include "glslang-ext/api/files.h"

namespace glslang_ext::batch {
namespace {

using FileId = std::pair<dev_t, ino_t>;

std::optional<FileId> FolderId(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISDIR(status.st_mode)) return std::nullopt;
  return FileId{status.st_dev, status.st_ino};
}

bool IsSpecialFile(const std::string& path) {
  const platform::FileKind kind = platform::StatusOf(path).kind;
  return kind == platform::FileKind::kPipe || kind == platform::FileKind::kDevice;
}

// `prefix` is empty or ends with a slash. `closed` has the folders above it, so that links can be
// followed without going round in circles.
std::optional<Failure> List(const std::string& prefix, const std::string& shown_folder,
                            std::vector<std::optional<FileId>> closed, Manifest& manifest) {
  const std::string path = prefix.empty() ? "." : prefix.substr(0, prefix.size() - 1);
  DIR* folder = opendir(path.c_str());
  if (!folder) {
    const std::string reason = std::strerror(errno);
    return FailureAt(shown_folder + path, "cannot list this folder: " + reason);
  }
  std::vector<std::string> names;
  while (const dirent* entry = readdir(folder)) {
    if (entry->d_name[0] != '.') names.push_back(prefix + entry->d_name);
  }
  closedir(folder);
  std::sort(names.begin(), names.end());

  manifest.listed_folders.push_back(path);
  closed.push_back(FolderId(path));
  for (const std::string& name : names) {
    const std::optional<FileId> id = FolderId(name);
    if (!id && StageFromFileName(name) && !IsSpecialFile(name)) {
      manifest.shaders.push_back({{.place = shown_folder + name, .source = name}});
    } else if (id && std::find(closed.begin(), closed.end(), id) == closed.end()) {
      if (auto failure = List(name + '/', shown_folder, closed, manifest)) return failure;
    }
  }
  return std::nullopt;
}

}  // namespace

Result<Manifest> ListShaders(const std::string& skipped, const std::string& shown_folder) {
  Manifest manifest;
  if (auto failure = List("", shown_folder, {FolderId(skipped)}, manifest)) return *failure;
  if (manifest.shaders.empty()) {
    return FailureAt(shown_folder.empty() ? "." : shown_folder,
                     "this folder has no shader, such as NAME.frag or NAME.comp.glsl");
  }
  return manifest;
}

}  // namespace glslang_ext::batch
