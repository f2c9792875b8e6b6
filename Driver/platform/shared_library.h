#pragma once

#include <string>

#include "glslang-ext/api/result.h"

namespace glslang_ext::platform {

// One of the project's own shared libraries. It stays loaded until the process ends.
class SharedLibrary {
 public:
  // Looks where an installation has it, seen from the running program, and then on the loader's
  // search path.
  static Result<SharedLibrary> Load(const std::string& name);

  // Null if neither it nor a library that it needs has the symbol.
  void* Find(const char* symbol) const;

  // To be called on each thread before it calls into the library.
  void PrepareThread() const;

 private:
  void* handle_ = nullptr;
  void* own_uselocale_ = nullptr;  // Set if it has a C library of its own.
};

}  // namespace glslang_ext::platform
