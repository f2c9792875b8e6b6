#pragma once

#include <string>
#include <vector>

#include "glslang-ext/api/compile.h"

namespace glslang_ext::lsp {

// One job, as `build` would run it.
struct Compilation {
  // Absolute, and ends with a slash; the other paths count from it, as they do in a manifest.
  std::string folder;
  std::string source;
  Stage stage = Stage::kVertex;
  CompileOptions options;  // Without `include`.
  std::vector<std::string> include_folders;
  // It is a header that no shader includes, or a file whose name gives no stage.
  bool is_alone = false;
};

}  // namespace glslang_ext::lsp
