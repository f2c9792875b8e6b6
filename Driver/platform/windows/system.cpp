#include "Driver/platform/windows/system.h"

#include <cerrno>
#include <system_error>

namespace glslang_ext::platform {
namespace {

constexpr DWORD kLongestWaitMilliseconds = 1024;

// Windows denies access to a folder, to a read-only file, and to a file that is open or being
// removed. Only the last is worth waiting for.
int ReasonForDenial(const std::wstring& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return EACCES;
  if (attributes & FILE_ATTRIBUTE_DIRECTORY) return EISDIR;
  return attributes & FILE_ATTRIBUTE_READONLY ? EACCES : EBUSY;
}

}  // namespace

std::wstring Widen(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

std::string Narrow(std::wstring_view text) {
  constexpr size_t kMostBytesPerUnit = 3;
  std::string narrow(text.size() * kMostBytesPerUnit, '\0');
  narrow.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                    narrow.data(), static_cast<int>(narrow.size()), nullptr,
                                    nullptr));
  return narrow;
}

File OpenShared(const std::wstring& path, DWORD access, DWORD disposition, DWORD flags) {
  constexpr DWORD kWithAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  return File(reinterpret_cast<intptr_t>(
      CreateFileW(path.c_str(), access, kWithAll, nullptr, disposition, flags, nullptr)));
}

bool Fail(DWORD error) {
  switch (error) {
    case ERROR_SHARING_VIOLATION:
    case ERROR_USER_MAPPED_FILE: errno = EBUSY; break;
    case ERROR_INVALID_NAME: errno = EINVAL; break;
    case ERROR_DIRECTORY: errno = ENOTDIR; break;
    default:
      const std::error_condition condition =
          std::system_category().default_error_condition(static_cast<int>(error));
      errno = condition.category() == std::generic_category() ? condition.value() : EIO;
  }
  return false;
}

bool RetryWhileInUse(const std::wstring& path, const std::function<bool()>& attempt) {
  for (DWORD wait = 1; !attempt(); wait *= 2) {
    const DWORD error = GetLastError();
    Fail(error);
    if (error == ERROR_ACCESS_DENIED) errno = ReasonForDenial(path);
    if (errno != EBUSY || wait > kLongestWaitMilliseconds) return false;
    Sleep(wait);
  }
  return true;
}

}  // namespace glslang_ext::platform
