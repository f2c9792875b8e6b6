#pragma once

#include <string>
#include <vector>

#include "Driver/batch/compile_job.h"

namespace glslang_ext {

// The flags of `build`. Paths are as the user gave them.
struct BuildArguments {
  std::string output;
  size_t threads = 0;
  bool wants_reflection = false;
  bool wants_header = false;
  batch::ProductOptions products;
  std::string project_header;
  std::string pack;
  std::string stamp;
  std::string depfile;
  bool watches = false;
  bool prints_json = false;
  bool is_quiet = false;
  bool is_verbose = false;
  std::vector<std::string> compiler_flags;
  std::vector<std::string> after_dashes;
};

}  // namespace glslang_ext
