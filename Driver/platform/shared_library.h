#pragma once

#include <string>

#include "Driver/platform/path.h"
#include "glslang-ext/api/result.h"

namespace glslang_ext::platform {

// One of the project's own shared libraries. It stays loaded until the process ends.
class SharedLibrary {
 public:
  static std::string FileName(const std::string& name) {
    return "lib" + name + (kIsWindows ? ".dll" : ".so");
  }
  // Looks where an installation has it, seen from the running program, and then on the loader's
  // search path.
  static Result<SharedLibrary> Load(const std::string& name);

  // Null if it does not have the symbol.
  void* Find(const char* symbol) const;

  // To be called on each thread before it calls into the library.
  void PrepareThread() const;

 private:
  void* handle_ = nullptr;
  [[maybe_unused]] void* own_uselocale_ = nullptr;  // Set if it has a glibc of its own.
};

}  // namespace glslang_ext::platform
