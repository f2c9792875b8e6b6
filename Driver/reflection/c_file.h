#pragma once

#include <string>
#include <string_view>

#include "Driver/reflection/c_names.h"

// What a module's header and a project's have in common.

namespace glslang_ext {

// Takes a header in parts, each of which stands or falls as one: a struct with the constants of its
// runtime array, or the functions of a heap block.
class CFile {
 public:
  virtual ~CFile() = default;

  // `name` is the shader's for it; empty if it is of our own making.
  virtual size_t BeginPart(std::string_view name) = 0;
  // Gives what to write for an identifier that is to be like `wanted`.
  virtual std::string Declare(size_t part, const std::string& wanted) = 0;
  virtual void Write(size_t part, std::string_view text) = 0;
};

// What a header's identifiers start with: "blur.comp" gives "blur_comp_".
std::string CPrefixFrom(std::string_view name);

// The includes, and the definitions that all headers share. Declares their names in `file`.
std::string_view CPrelude(CScope& file);

}  // namespace glslang_ext
