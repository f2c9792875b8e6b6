#include "Driver/platform/file.h"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "Driver/platform/windows/system.h"

namespace glslang_ext::platform {
namespace {

constexpr size_t kMostBytesAtOnce = size_t{1} << 30;

File OpenNative(const std::wstring& path, OpenMode mode) {
  switch (mode) {
    case OpenMode::kRead:
    case OpenMode::kReadAtOnce: return OpenShared(path, GENERIC_READ, OPEN_EXISTING);
    case OpenMode::kCreateNew: return OpenShared(path, GENERIC_WRITE, CREATE_NEW);
    case OpenMode::kOverwrite: return OpenShared(path, GENERIC_WRITE, CREATE_ALWAYS);
    case OpenMode::kAppend:
    case OpenMode::kLock: break;
  }
  return OpenShared(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS);
}

bool Seek(HANDLE handle, uint64_t offset, DWORD origin) {
  LARGE_INTEGER distance;
  distance.QuadPart = static_cast<LONGLONG>(offset);
  return SetFilePointerEx(handle, distance, nullptr, origin) || Fail();
}

bool WriteAll(HANDLE handle, std::string_view bytes) {
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    const auto size = static_cast<DWORD>(std::min(bytes.size(), kMostBytesAtOnce));
    if (!WriteFile(handle, bytes.data(), size, &written, nullptr)) return Fail();
  }
  return true;
}

// A console would take the bytes for text in its code page.
bool WriteToStream(DWORD stream, std::string_view bytes) {
  const HANDLE handle = GetStdHandle(stream);
  if (DWORD mode = 0; !GetConsoleMode(handle, &mode)) return WriteAll(handle, bytes);
  const std::wstring text = Widen(bytes);
  DWORD written = 0;
  return WriteConsoleW(handle, text.data(), static_cast<DWORD>(text.size()), &written, nullptr) ||
         Fail();
}

bool LockFirstByte(HANDLE handle, DWORD flags) {
  OVERLAPPED place{};
  if (LockFileEx(handle, LOCKFILE_EXCLUSIVE_LOCK | flags, 0, 1, 0, &place)) return true;
  if (GetLastError() != ERROR_LOCK_VIOLATION) return Fail();
  errno = EWOULDBLOCK;
  return false;
}

}  // namespace

File::File(const std::string& path, OpenMode mode) {
  if (path == kStandardInputPath) {
    *this = StandardInput();
    return;
  }
  const std::wstring native = NativePath(path);
  RetryWhileInUse(native, [&] { return (*this = OpenNative(native, mode)).is_open(); });
  if (is_open() && mode == OpenMode::kAppend) Seek(HandleOf(handle_), 0, FILE_END);
}

File::~File() {
  const int error = errno;
  Close();
  errno = error;
}

std::optional<size_t> File::Read(std::span<char> buffer) const {
  const auto size = static_cast<DWORD>(std::min(buffer.size(), kMostBytesAtOnce));
  DWORD count = 0;
  if (ReadFile(HandleOf(handle_), buffer.data(), size, &count, nullptr)) return count;
  if (GetLastError() == ERROR_BROKEN_PIPE) return 0;
  Fail();
  return std::nullopt;
}

bool File::Write(std::string_view bytes) const { return WriteAll(HandleOf(handle_), bytes); }

bool File::Truncate(uint64_t size) const {
  return Seek(HandleOf(handle_), size, FILE_BEGIN) && (SetEndOfFile(HandleOf(handle_)) || Fail());
}

bool File::Flush() const { return FlushFileBuffers(HandleOf(handle_)) || Fail(); }

// A file has those of its folder.
bool File::SetPermissions(uint32_t) const { return true; }

bool File::Close() {
  return !is_open() || CloseHandle(HandleOf(std::exchange(handle_, kClosed))) || Fail();
}

bool File::TryLock() const { return LockFirstByte(HandleOf(handle_), LOCKFILE_FAIL_IMMEDIATELY); }

bool File::Lock() const { return LockFirstByte(HandleOf(handle_), 0); }

File StandardInput() {
  const HANDLE process = GetCurrentProcess();
  HANDLE copy = nullptr;
  if (DuplicateHandle(process, GetStdHandle(STD_INPUT_HANDLE), process, &copy, 0, FALSE,
                      DUPLICATE_SAME_ACCESS)) {
    return File(reinterpret_cast<intptr_t>(copy));
  }
  Fail();
  return {};
}

bool WriteToStandardOutput(std::string_view bytes) {
  return WriteToStream(STD_OUTPUT_HANDLE, bytes);
}

bool WriteToStandardError(std::string_view bytes) { return WriteToStream(STD_ERROR_HANDLE, bytes); }

std::string LastError() {
  return errno == EBUSY ? "Another program has it open" : std::strerror(errno);
}

}  // namespace glslang_ext::platform
