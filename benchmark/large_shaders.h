#pragma once

#include <span>
#include <string>

namespace glslang_ext::benchmark {

// A compute shader with any number of one kind of thing, each of them used. It needs `--amb`.
struct LargeShader {
  const char* subject;
  std::string (*write)(int count);
};

std::span<const LargeShader> LargeShaders();

}  // namespace glslang_ext::benchmark
