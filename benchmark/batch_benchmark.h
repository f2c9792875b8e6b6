#pragma once

#include <string>
#include <vector>

namespace glslang_ext {

// `glslang-ext-benchmark build [--rounds N]`. `words` follow "build". Returns the exit status.
int RunBatchBenchmark(const std::vector<std::string>& words);

}  // namespace glslang_ext
