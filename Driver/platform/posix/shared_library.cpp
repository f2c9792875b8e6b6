#include "Driver/platform/shared_library.h"

#include <dlfcn.h>
#include <unistd.h>

#include <clocale>

#include "Driver/platform/process.h"

namespace glslang_ext::platform {
namespace {

std::string PathOf(const std::string& name) {
  const std::string path = PathBesideProgram(GLSLANG_EXT_BIN_TO_LIB "/" + name);
  return access(path.c_str(), F_OK) == 0 ? path : name;
}

}  // namespace

Result<SharedLibrary> SharedLibrary::Load(const std::string& name) {
  const std::string path = PathOf(FileName(name));
  SharedLibrary library;
  library.handle_ = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (library.handle_) return library;
  const std::string reason = dlerror();
#ifdef LM_ID_NEWLM
  // The process may hold an older C++ runtime than the library needs. In a namespace of its own,
  // the library gets the one that was installed with it.
  library.handle_ = dlmopen(LM_ID_NEWLM, path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (library.handle_) {
    library.own_uselocale_ = library.Find("uselocale");
    return library;
  }
#endif
  return Failure{"cannot load " + FileName(name) + ": " + reason};
}

void* SharedLibrary::Find(const char* symbol) const { return dlsym(handle_, symbol); }

void SharedLibrary::PrepareThread() const {
#ifdef LM_ID_NEWLM
  // A second C library does not see threads start, so it has no tables for their `isspace`.
  if (own_uselocale_) reinterpret_cast<decltype(&uselocale)>(own_uselocale_)(LC_GLOBAL_LOCALE);
#endif
}

}  // namespace glslang_ext::platform
