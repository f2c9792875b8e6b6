#pragma once

#include <string>
#include <string_view>

// A path is UTF-8 text with `/` between its parts. On Windows it may start with a drive, as in
// `C:/shaders`, or with `//` and a server.
namespace glslang_ext::platform {

#ifdef _WIN32
constexpr bool kIsWindows = true;
#else
constexpr bool kIsWindows = false;
#endif

// On the system's usual file systems.
#if defined(_WIN32) || defined(__APPLE__)
constexpr bool kNamesIgnoreCase = true;
#else
constexpr bool kNamesIgnoreCase = false;
#endif

constexpr bool StartsWithDrive(std::string_view path) {
  return kIsWindows && path.size() >= 2 && path[1] == ':' && (path[0] | 0x20) >= 'a' &&
         (path[0] | 0x20) <= 'z';
}

// Whether no folder can be put before it.
constexpr bool IsAbsolutePath(std::string_view path) {
  return path.starts_with('/') || StartsWithDrive(path) || (kIsWindows && path.starts_with('\\'));
}

// In our form, from the one that a user of this system may give.
std::string PortablePath(std::string_view path);

// Equal for two paths that differ only in a way that this system's file names ignore.
std::string CaseFoldedPath(std::string_view path);

// Orders paths as their folded forms are ordered.
inline int ComparePaths(std::string_view a, std::string_view b) {
  return kNamesIgnoreCase ? CaseFoldedPath(a).compare(CaseFoldedPath(b)) : a.compare(b);
}

// Whether this system lets a file have `name`, which has no slash.
bool IsAllowedFileName(std::string_view name);

}  // namespace glslang_ext::platform
