#pragma once

#include "glslang-ext/base/arena.h"
#include "glslang-ext/base/diagnostics.h"
#include "glslang-ext/base/name.h"
#include "glslang-ext/base/source.h"

namespace glslang_ext {

// What all phases of one compilation share. Compilations share nothing with each other.
struct Context {
  Arena arena;
  NameTable names{arena};
  SourceManager sources;
  Diagnostics diagnostics;
};

}  // namespace glslang_ext
