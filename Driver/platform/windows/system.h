#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "Driver/platform/file.h"
#include "glslang-ext/api/result.h"

// What the Windows sources share.
namespace glslang_ext::platform {

std::wstring Widen(std::string_view text);
std::string Narrow(std::wstring_view text);

// Absolute, and in the form that has no limit on its length.
std::wstring NativePath(std::string_view path);
// Windows cannot enter a folder with a long path, so NativePath counts from this one instead.
void CountPathsFrom(const std::string& folder);

// Of a loaded DLL, or of the program for null.
std::string PathOfModule(HMODULE module);

inline HANDLE HandleOf(intptr_t handle) { return reinterpret_cast<HANDLE>(handle); }
inline HANDLE HandleOf(const File& file) { return HandleOf(file.handle()); }

// A file or a folder, which others stay free to write, rename and remove.
File OpenShared(const std::wstring& path, DWORD access, DWORD disposition, DWORD flags = 0);

// Sets `errno` from a code of the system's. Returns false.
bool Fail(DWORD error = GetLastError());
inline Failure LastFailure() {
  Fail();
  return {LastError()};
}

// Tries to change `path` for two seconds or so, while another program has it open: a virus scanner,
// an indexer or an engine that reloads it soon lets go. On failure, `errno` says why.
bool RetryWhileInUse(const std::wstring& path, const std::function<bool()>& attempt);

}  // namespace glslang_ext::platform
