#include "Driver/platform/file_status.h"

#include <cerrno>
#include <cstring>

#include "Driver/platform/path.h"
#include "Driver/platform/windows/system.h"

namespace glslang_ext::platform {
namespace {

// Asks for no access, and so gets in no other program's way.
File OpenToAsk(const std::wstring& path, DWORD flags = 0) {
  File file = OpenShared(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags);
  if (!file.is_open()) Fail();
  return file;
}

std::string IdentityOf(HANDLE handle, const BY_HANDLE_FILE_INFORMATION& information) {
  // ReFS, as on a Dev Drive, needs 128 bits to tell files apart; FAT has only the 64.
  uint64_t id[2] = {uint64_t{information.nFileIndexHigh} << 32 | information.nFileIndexLow, 0};
  if (FILE_ID_INFO wide; GetFileInformationByHandleEx(handle, FileIdInfo, &wide, sizeof wide)) {
    std::memcpy(id, &wide.FileId, sizeof id);
  }
  return std::to_string(information.dwVolumeSerialNumber) + ':' + std::to_string(id[0]) + ':' +
         std::to_string(id[1]);
}

}  // namespace

FileStatus StatusOf(const std::string& path) {
  if (path == kStandardInputPath) return StandardInput().Status();
  const std::wstring native = NativePath(path);
  // Opening a pipe would use up its connection.
  if (native.starts_with(LR"(\\.\pipe\)")) return {FileKind::kPipe, 0, Narrow(native)};
  if (native.starts_with(LR"(\\.\)")) return {FileKind::kDevice, 0, Narrow(native)};
  const File file = OpenToAsk(native);
  return file.is_open() ? file.Status() : FileStatus{};
}

FileStatus StatusOfName(const std::string& path) {
  WIN32_FILE_ATTRIBUTE_DATA data;
  const bool is_link =
      GetFileAttributesExW(NativePath(path).c_str(), GetFileExInfoStandard, &data) &&
      (data.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT);
  return is_link ? FileStatus{FileKind::kLink} : StatusOf(path);
}

FileStatus StatusOfOpenFile(intptr_t handle) {
  const DWORD type = GetFileType(HandleOf(handle));
  if (type == FILE_TYPE_PIPE) return {FileKind::kPipe, 0, "pipe"};
  if (type == FILE_TYPE_CHAR) return {FileKind::kDevice, 0, "device"};
  BY_HANDLE_FILE_INFORMATION information;
  if (!GetFileInformationByHandle(HandleOf(handle), &information)) {
    Fail();
    return {};
  }
  const bool is_folder = (information.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
  return {is_folder ? FileKind::kFolder : FileKind::kRegular,
          uint64_t{information.nFileSizeHigh} << 32 | information.nFileSizeLow,
          IdentityOf(HandleOf(handle), information)};
}

FileStatus StatusOfStandardOutput() {
  return StatusOfOpenFile(reinterpret_cast<intptr_t>(GetStdHandle(STD_OUTPUT_HANDLE)));
}

bool MayWrite(const std::string& path) {
  const DWORD attributes = GetFileAttributesW(NativePath(path).c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return Fail();
  return !(attributes & FILE_ATTRIBUTE_READONLY) || Fail(ERROR_ACCESS_DENIED);
}

std::string RealPath(const std::string& path) {
  const std::wstring native = NativePath(path);
  const File file = OpenToAsk(native);
  if (!file.is_open()) return "";
  std::wstring real(GetFinalPathNameByHandleW(HandleOf(file), nullptr, 0, 0), L'\0');
  const DWORD length =
      GetFinalPathNameByHandleW(HandleOf(file), real.data(), static_cast<DWORD>(real.size()), 0);
  // Some RAM disks and shared folders cannot say.
  const bool is_known = length > 0 && length < real.size();
  return PortablePath(Narrow(is_known ? real.substr(0, length) : native));
}

std::string ResolvePath(const std::string& path) {
  std::string full = PortablePath(Narrow(NativePath(path)));
  for (size_t end = full.size(); end > 0 && end != full.npos; end = full.rfind('/', end - 1)) {
    std::string real = RealPath(full.substr(0, end + 1));
    if (real.empty()) continue;
    real += full.substr(real.ends_with('/') && end < full.size() ? end + 1 : end);
    if (real.ends_with('/')) real.pop_back();
    return real;
  }
  return full;
}

}  // namespace glslang_ext::platform
