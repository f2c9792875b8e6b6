#pragma once

#include <string>
#include <vector>

#include "benchmark/process.h"
#include "glslang-ext/api/compile.h"

namespace glslang_ext::benchmark {

// One compile, as a command line and as a call of the library.
struct Case {
  Shader shader;  // Its name is an absolute path.
  Command flags;
  CompileOptions options;
};

// What `build` would compile for a folder or a manifest, under `flags` too. Of more than `most`
// jobs, takes that many at even steps. Enters the input's folder, as `build` does.
std::vector<Case> LoadCases(const std::string& input, const Command& flags, size_t most);

// A manifest, to lie anywhere, that compiles each case `copies` times.
std::string ManifestOf(const std::vector<Case>& cases, size_t copies);

}  // namespace glslang_ext::benchmark
