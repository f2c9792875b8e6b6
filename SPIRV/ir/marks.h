#pragma once

#include <cstdint>
#include <iterator>
#include <spirv/unified1/spirv.hpp>

#include "glslang-ext/base/recent_spirv.h"

namespace glslang_ext::spirv {

// The decorations that belong to a value and go wherever it goes, as a set of bits.
using Marks = uint16_t;

inline constexpr spv::Decoration kMarkDecorations[] = {
    spv::DecorationRelaxedPrecision,
    spv::DecorationNoContraction,
    spv::DecorationNonUniform,
    spv::DecorationVolatile,
    spv::DecorationCoherent,
    spv::DecorationRestrict,
    spv::DecorationAliased,
    spv::DecorationNonWritable,
    spv::DecorationNonReadable,
    spv::DecorationRestrictPointer,
    spv::DecorationAliasedPointer,
    spv::DecorationBufferBlock,
    spv::DecorationSaturatedToLargestFloat8NormalConversionEXT,
    recent::kDecorationMatrixTranspose,
};
static_assert(std::size(kMarkDecorations) <= 8 * sizeof(Marks));

// 0 for a decoration that is no mark.
constexpr Marks MarkOf(uint32_t decoration) {
  for (size_t i = 0; i < std::size(kMarkDecorations); ++i) {
    if (kMarkDecorations[i] == decoration) return 1U << i;
  }
  return 0;
}

constexpr Marks kRelaxedMark = MarkOf(spv::DecorationRelaxedPrecision);
constexpr Marks kPreciseMark = MarkOf(spv::DecorationNoContraction);
constexpr Marks kNonUniformMark = MarkOf(spv::DecorationNonUniform);
constexpr Marks kBufferBlockMark = MarkOf(spv::DecorationBufferBlock);
constexpr Marks kAliasedPointerMark = MarkOf(spv::DecorationAliasedPointer);
// Memory with one of these may change at any time.
constexpr Marks kCoherenceMarks = MarkOf(spv::DecorationVolatile) | MarkOf(spv::DecorationCoherent);

}  // namespace glslang_ext::spirv
