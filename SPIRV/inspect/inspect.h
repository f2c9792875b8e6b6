#pragma once

#include <cstdint>
#include <span>

#include "SPIRV/inspect/reflection.h"
#include "glslang-ext/api/result.h"

namespace glslang_ext::spirv {

// Reads any compiler's module, in either byte order. Fails on one that is malformed, or in which
// an entry point uses a resource against its declaration.
Result<Reflection> Inspect(std::span<const uint32_t> words, const DescriptorSizes& sizes = {});

}  // namespace glslang_ext::spirv
