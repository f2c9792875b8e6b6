#pragma once

#include <string>

#include "glslang-ext/base/compiler.h"

namespace glslang_ext {

// What a failed CHECK throws. The driver makes it an error of that one shader.
struct InternalError {
  std::string message;
};

[[noreturn]] GLSLANG_EXT_COLD void FailCheck(const char* condition, const char* file, int line);

}  // namespace glslang_ext

// States an invariant, in every build. Only a bug of ours can break it: bad input gets a
// diagnostic.
#define CHECK(condition) \
  ((condition) ? void() : ::glslang_ext::FailCheck(#condition, __FILE__, __LINE__))

// The same for one that would slow a compile. Only the sanitized build evaluates it.
#define SLOW_CHECK(condition) CHECK(!GLSLANG_EXT_SLOW_CHECKS || (condition))
