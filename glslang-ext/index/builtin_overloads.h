#pragma once

#include <string>
#include <vector>

#include "glslang-ext/check/checker.h"
#include "glslang-ext/index/shader_index.h"

namespace glslang_ext::indexing {

// An overload of a function, or a way to call a constructor or a macro.
struct Overload {
  // Adds to the label, which is left open for more.
  void AddParameter(std::string_view spelling, const Type* type);

  SignatureText text;
  std::vector<const Type*> types;  // Of the parameters; null where any will do.
};

Overload OverloadOf(const Signature& signature);

// Those that the shader has. For an image function, those for the type of `first_argument` come
// first; it may be null.
std::vector<Overload> BuiltinOverloads(Checker& c, Name name, const Type* first_argument);

}  // namespace glslang_ext::indexing
