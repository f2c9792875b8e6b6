#include "Driver/platform/shared_library.h"

#include "Driver/platform/windows/system.h"

namespace glslang_ext::platform {
namespace {

// Of the program or the DLL that this code is linked into, with its last slash.
std::string OwnFolder() {
  static constexpr wchar_t kAnchor = 0;
  HMODULE module = nullptr;
  GetModuleHandleExW(
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
      &kAnchor, &module);
  const std::string path = PathOfModule(module);
  return path.substr(0, path.rfind('/') + 1);
}

}  // namespace

Result<SharedLibrary> SharedLibrary::Load(const std::string& name) {
  const std::string file = FileName(name);
  // The libshaderc replacement lies in a folder below the programs'.
  for (const std::string& path : {OwnFolder() + file, OwnFolder() + "../" + file, file}) {
    if (path != file && StatusOf(path).kind == FileKind::kMissing) continue;
    SharedLibrary library;
    library.handle_ = path == file ? LoadLibraryW(Widen(file).c_str())
                                   : LoadLibraryExW(NativePath(path).c_str(), nullptr,
                                                    LOAD_WITH_ALTERED_SEARCH_PATH);
    if (library.handle_) return library;
    break;
  }
  return Failure{"cannot load " + file + ", or a library that it needs (error " +
                 std::to_string(GetLastError()) + ')'};
}

void* SharedLibrary::Find(const char* symbol) const {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), symbol));
}

void SharedLibrary::PrepareThread() const {}

}  // namespace glslang_ext::platform
