#include "Driver/platform/folder.h"

#include <algorithm>
#include <cerrno>

#include "Driver/platform/path.h"
#include "Driver/platform/windows/system.h"

namespace glslang_ext::platform {
namespace {

bool IsFolder(const std::wstring& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return Fail();
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) || Fail(ERROR_DIRECTORY);
}

// With its last backslash, which a drive's root needs. Empty above the root.
std::wstring FolderAbove(const std::wstring& path) {
  return path.size() < 2 ? L"" : path.substr(0, path.rfind(L'\\', path.size() - 2) + 1);
}

// Windows calls a path missing even if a file stands in the place of one of its folders.
bool IsBlockedByFile(const std::wstring& path) {
  for (std::wstring above = FolderAbove(path); !above.empty(); above = FolderAbove(above)) {
    if (IsFolder(above.substr(0, above.size() - 1))) return false;
    if (errno == ENOTDIR) return true;
  }
  return false;
}

bool MakeFolders(const std::wstring& path) {
  if (path.empty()) return Fail(ERROR_PATH_NOT_FOUND);
  if (IsFolder(path)) return true;
  // Another process may make it first.
  return MakeFolders(FolderAbove(path)) &&
         (CreateDirectoryW(path.c_str(), nullptr) ||
          (GetLastError() == ERROR_ALREADY_EXISTS ? IsFolder(path) : Fail()));
}

}  // namespace

std::optional<Folder> Folder::Open(const std::string& path) {
  const std::wstring native = NativePath(path);
  if (!IsFolder(native)) return std::nullopt;
  Folder folder;
  folder.path_ = PortablePath(Narrow(native)) + '/';
  return folder;
}

std::string Folder::PathOf(const std::string& name) const {
  return IsAbsolutePath(name) ? name : path_ + name;
}

File Folder::OpenFile(const std::string& name, OpenMode mode) const { return {PathOf(name), mode}; }

bool Folder::MakeFoldersAbove(const std::string& name) const {
  const std::wstring path = NativePath(PathOf(name));
  if (MakeFolders(FolderAbove(path))) return true;
  const int error = errno;
  errno = IsBlockedByFile(path) ? ENOTDIR : error;
  return false;
}

bool Folder::RemoveFile(const std::string& name) const {
  const std::wstring path = NativePath(PathOf(name));
  return RetryWhileInUse(path, [&] { return DeleteFileW(path.c_str()) != 0; });
}

bool Folder::RemoveEmptyFolder(const std::string& name) const {
  return RemoveDirectoryW(NativePath(PathOf(name)).c_str()) || Fail();
}

bool Folder::Rename(const std::string& from, const std::string& to) const {
  const std::wstring source = NativePath(PathOf(from));
  const std::wstring target = NativePath(PathOf(to));
  const auto move = [&] {
    return MoveFileExW(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) != 0;
  };
  if (RetryWhileInUse(target, move)) return true;
  const int error = errno;
  errno = IsBlockedByFile(target) ? ENOTDIR : error;
  return false;
}

bool Folder::SwapIntoPlace(const std::string& from, const std::string& to) const {
  return Rename(from, to);
}

std::optional<std::vector<std::string>> ListFolder(const std::string& path) {
  std::wstring folder = NativePath(path);
  if (!IsFolder(folder)) return std::nullopt;
  if (!folder.ends_with(L'\\')) folder += L'\\';
  std::vector<std::string> names;
  WIN32_FIND_DATAW entry;
  const HANDLE search = FindFirstFileExW((folder + L'*').c_str(), FindExInfoBasic, &entry,
                                         FindExSearchNameMatch, nullptr, 0);
  if (search == INVALID_HANDLE_VALUE) {
    // The root of a drive has not even `.`.
    if (GetLastError() == ERROR_FILE_NOT_FOUND) return names;
    Fail();
    return std::nullopt;
  }
  do {
    std::string name = Narrow(entry.cFileName);
    if (name != "." && name != "..") names.push_back(std::move(name));
  } while (FindNextFileW(search, &entry));
  FindClose(search);
  std::sort(names.begin(), names.end());
  return names;
}

std::string WorkingFolder() { return RealPath("."); }

bool SetWorkingFolder(const std::string& path) {
  const std::wstring native = NativePath(path);
  if (!IsFolder(native)) return false;
  CountPathsFrom(RealPath(path));
  return true;
}

}  // namespace glslang_ext::platform
