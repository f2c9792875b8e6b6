#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "glslang-ext/api/result.h"

// Converts between the two forms of a heap module. A struct that also serves something other than
// the heap is split in two. The input may be in either byte order; the output is in this machine's.

namespace glslang_ext::spirv {

// To our form: no Block on heap layouts, wrappers or buffer data, and untyped uniform buffers.
Result<std::vector<uint32_t>> RemoveHeapBlocks(std::span<const uint32_t> words);

// To the form that stock spirv-val takes: Block on the data of each heap buffer, and on each heap
// layout that ends in a runtime array.
Result<std::vector<uint32_t>> AddHeapBlocks(std::span<const uint32_t> words);

}  // namespace glslang_ext::spirv
