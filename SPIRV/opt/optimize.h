#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace glslang_ext::spirv {

struct PassOptions {
  bool unrolls = true;  // What `[[unroll]]` asks for; else the hint is left to the driver.
  bool keeps_bindings = false;
  bool verifies = false;  // After each pass.
};

// `words` are the emitter's. If the result would pass a limit of SPIR-V, it is `words` again.
std::vector<uint32_t> OptimizeModule(std::span<const uint32_t> words, const PassOptions& options);

}  // namespace glslang_ext::spirv
