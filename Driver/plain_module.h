#pragma once

#include <cstdint>
#include <vector>

#include "glslang-ext/api/compile.h"

namespace glslang_ext {

// A module as its front end made it, before any optimiser. The native front end's has names even if
// the options strip them.
struct PlainModule {
  std::vector<uint32_t> words;
  bool is_all_by_emitter = false;  // Neither glslang nor a SPIR-V intrinsic had a part in it.
};

// Gives what Compile gives, but for the names in its `real_heap_module`.
CompileResult CompileAndKeepPlain(const Shader& shader, const CompileOptions& options,
                                  PlainModule& plain);

}  // namespace glslang_ext
