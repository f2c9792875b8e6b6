#include "Driver/platform/path.h"

#include <algorithm>

#include "Driver/platform/windows/system.h"
#include "glslang-ext/base/text.h"

namespace glslang_ext::platform {
namespace {

// Empty for the process's own working folder.
std::string& BaseFolder() {
  static std::string folder;
  return folder;
}

// Without `.` and `..`, which the long form of a path would take for names.
std::wstring FullPath(const std::wstring& path) {
  std::wstring full(GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), L'\0');
  full.resize(
      GetFullPathNameW(path.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr));
  return full;
}

bool IsDeviceName(std::string_view name) {
  name = name.substr(0, name.find('.'));
  const bool is_numbered = name.size() == 4 && name[3] >= '1' && name[3] <= '9';
  const auto is = [&](std::string_view device) {
    return EqualIgnoringCase(is_numbered ? name.substr(0, 3) : name, device);
  };
  return is_numbered ? is("com") || is("lpt") : is("con") || is("prn") || is("aux") || is("nul");
}

}  // namespace

std::string PortablePath(std::string_view path) {
  std::string text(path);
  std::replace(text.begin(), text.end(), '\\', '/');
  if (text.starts_with("//?/UNC/")) return text.erase(2, 6);
  if (text.starts_with("//?/") && StartsWithDrive(text.substr(4))) return text.erase(0, 4);
  return text;
}

std::string CaseFoldedPath(std::string_view path) {
  std::wstring wide = Widen(path);
  const int size = static_cast<int>(wide.size());
  LCMapStringEx(LOCALE_NAME_INVARIANT, LCMAP_UPPERCASE, wide.data(), size, wide.data(), size,
                nullptr, nullptr, 0);
  return Narrow(wide);
}

bool IsAllowedFileName(std::string_view name) {
  const auto is_control = [](char c) { return static_cast<unsigned char>(c) < ' '; };
  return name.find_first_of("<>:\"\\|?*") == name.npos && !name.ends_with('.') &&
         !name.ends_with(' ') && std::none_of(name.begin(), name.end(), is_control) &&
         !IsDeviceName(name);
}

std::string PathOfModule(HMODULE module) {
  constexpr DWORD kLongestPath = 32768;
  std::wstring path(kLongestPath, L'\0');
  path.resize(GetModuleFileNameW(module, path.data(), kLongestPath));
  return PortablePath(Narrow(path));
}

void CountPathsFrom(const std::string& folder) {
  BaseFolder() = folder.ends_with('/') ? folder : folder + '/';
}

std::wstring NativePath(std::string_view path) {
  if (path.empty()) return {};
  const std::string portable = PortablePath(path);
  std::wstring full = FullPath(Widen(IsAbsolutePath(path) ? portable : BaseFolder() + portable));
  if (full.empty() || full.starts_with(LR"(\\.\)") || full.starts_with(LR"(\\?\)")) return full;
  return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

}  // namespace glslang_ext::platform
