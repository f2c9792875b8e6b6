#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "glslang-ext/ast/program.h"

namespace glslang_ext::spirv {

struct EmitOptions {
  std::string_view entry_point = "main";
  // Decorate heap structs with Block, as stock spirv-val wants.
  bool legacy_heap_blocks = false;
  // For the `descriptor_heap` arrays of the resource heap that have no `descriptor_stride`: the
  // larger of the image and buffer descriptor sizes, or else this many bytes if it is not 0.
  bool unified_heap_stride = false;
  uint32_t heap_stride = 0;
};

std::vector<uint32_t> EmitModule(const Program& program, const EmitOptions& options);

}  // namespace glslang_ext::spirv
