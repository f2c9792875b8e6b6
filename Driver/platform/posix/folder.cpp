#include "Driver/platform/folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdio>

#include "Driver/platform/process.h"

namespace glslang_ext::platform {

std::optional<Folder> Folder::Open(const std::string& path) {
  Folder folder;
  folder.file_ = File(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!folder.file_.is_open()) return std::nullopt;
  return folder;
}

int Folder::descriptor() const {
  return file_.is_open() ? static_cast<int>(file_.handle()) : AT_FDCWD;
}

bool Folder::MakeFoldersAbove(const std::string& name) const {
  for (size_t slash = 0; (slash = name.find('/', slash + 1)) != std::string::npos;) {
    if (mkdirat(descriptor(), name.substr(0, slash).c_str(), 0777) != 0 && errno != EEXIST) {
      return false;
    }
  }
  return true;
}

bool Folder::RemoveFile(const std::string& name) const {
  return unlinkat(descriptor(), name.c_str(), 0) == 0;
}

bool Folder::RemoveEmptyFolder(const std::string& name) const {
  return unlinkat(descriptor(), name.c_str(), AT_REMOVEDIR) == 0;
}

bool Folder::Rename(const std::string& from, const std::string& to) const {
  return renameat(descriptor(), from.c_str(), descriptor(), to.c_str()) == 0;
}

bool Folder::SwapIntoPlace(const std::string& from, const std::string& to) const {
#ifdef RENAME_EXCHANGE
  if (renameat2(descriptor(), from.c_str(), descriptor(), to.c_str(), RENAME_EXCHANGE) == 0) {
    RemoveFile(from);
    return true;
  }
#endif
  return Rename(from, to);
}

std::optional<std::vector<std::string>> ListFolder(const std::string& path) {
  DIR* folder = opendir(path.c_str());
  if (!folder) return std::nullopt;
  std::vector<std::string> names;
  while (const dirent* entry = readdir(folder)) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") names.emplace_back(name);
  }
  closedir(folder);
  std::sort(names.begin(), names.end());
  return names;
}

std::string WorkingFolder() {
  char path[PATH_MAX];
  return getcwd(path, sizeof path) ? path : "";
}

bool SetWorkingFolder(const std::string& path) {
  // It may have to be worked out from the folder that we started in.
  ProgramPath();
  return chdir(path.c_str()) == 0;
}

}  // namespace glslang_ext::platform
