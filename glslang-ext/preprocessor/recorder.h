#pragma once

#include <cstdint>

#include "glslang-ext/preprocessor/token.h"

namespace glslang_ext {

struct Macro;

// Watches the directives for an editor; a compile has none. With one, the preprocessor also goes on
// after a bad `#version` or `#include`, and keeps the arguments of a macro call that is unfinished.
class DirectiveRecorder {
 public:
  // After a `#define` or an `#undef` that came before the token at `token_index`. `macro` is what
  // the name now stands for, if anything.
  virtual void Define(const Token& name, const Macro* macro, uint32_t token_index) = 0;
  // At each directive of the `#if` family that is in no skipped group; `conditional` is the first
  // of its family. Gives whether to read the lines after it.
  virtual bool Branch(Span conditional, Span directive, bool is_taken) = 0;

 protected:
  ~DirectiveRecorder() = default;
};

}  // namespace glslang_ext
