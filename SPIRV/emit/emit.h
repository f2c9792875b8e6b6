#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "glslang-ext/api/heap_emulation.h"
#include "glslang-ext/ast/program.h"
#include "glslang-ext/base/diagnostics.h"
#include "glslang-ext/base/source.h"

namespace glslang_ext::spirv {

enum class DebugInfo : uint8_t {
  kNone,
  kNames,
  kLines,        // OpLine and the source text.
  kNonSemantic,  // NonSemantic.Shader.DebugInfo.100.
  kNonSemanticWithSource,
};

// How much of a module the shader spelt out with GL_EXT_spirv_intrinsics.
enum class Intrinsics : uint8_t {
  kNone,
  kOnNumbers,  // Only instructions that our optimiser can carry along.
  kAny,
};

struct EmitOptions {
  std::string_view entry_point = "main";
  // Decorate heap structs with Block, as stock spirv-val wants.
  bool legacy_heap_blocks = false;
  // For the `descriptor_heap` arrays of the resource heap that have no `descriptor_stride`: the
  // larger of the image and buffer descriptor sizes, or else this many bytes if it is not 0.
  bool unified_heap_stride = false;
  uint32_t heap_stride = 0;
  DebugInfo debug = DebugInfo::kNames;
  const SourceManager* sources = nullptr;  // Needed from DebugInfo::kLines on.
  std::string_view preamble;  // Its `#define` and `#undef` lines are recorded, from kLines on.
  // Negate gl_Position.y as each vertex leaves the stage.
  bool invert_y = false;
  // `min`, `max` and `clamp` prefer the operand that is not NaN.
  bool nan_clamp = false;
  HeapEmulation heap_emulation;
};

// Empty, with an error in `diagnostics`, if the module would be too large or its heaps cannot be
// emulated.
std::vector<uint32_t> EmitModule(const Program& program, const EmitOptions& options,
                                 Diagnostics& diagnostics, Intrinsics* intrinsics = nullptr);

}  // namespace glslang_ext::spirv
