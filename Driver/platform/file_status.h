#pragma once

#include <cstdint>
#include <string>

namespace glslang_ext::platform {

// A socket counts as a pipe.
enum class FileKind : uint8_t { kMissing, kRegular, kFolder, kPipe, kDevice, kLink };

struct FileStatus {
  FileKind kind = FileKind::kMissing;
  uint64_t size = 0;
  // Equal for every path and link to one file, for as long as that exists. Empty if it is missing.
  std::string identity;
  uint32_t permissions = 0;  // For File::SetPermissions.
};

// Follows links, and opens nothing. If the file is missing, `errno` says why.
FileStatus StatusOf(const std::string& path);
// Of a link itself, if `path` is one.
FileStatus StatusOfName(const std::string& path);
FileStatus StatusOfOpenFile(intptr_t handle);
FileStatus StatusOfStandardOutput();

// By which the standard input is read as any other file, on every system.
constexpr const char* kStandardInputPath = "/dev/stdin";

inline bool IsPipe(const std::string& path) { return StatusOf(path).kind == FileKind::kPipe; }

// If not, `errno` says why.
bool MayWrite(const std::string& path);

// Absolute and without links. Empty if there is no such file.
std::string RealPath(const std::string& path);
// Where a write to `path` would land: absolute and without links, even if it does not exist yet.
std::string ResolvePath(const std::string& path);

}  // namespace glslang_ext::platform
