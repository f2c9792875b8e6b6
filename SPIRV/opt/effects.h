#pragma once

#include "SPIRV/ir/ir_module.h"

namespace glslang_ext::spirv {

// What a pass may do with an instruction. Each allows less than the one before.
enum class Effect : uint8_t {
  // Depends only on its operands, and may run even where the source would not run it.
  kHarmless,
  // Depends only on its operands, but is slow or has operands for which it is undefined.
  kPure,
  // Also depends on the neighbouring invocations, so it equals only one in the same region.
  kDerivative,
  // These equal one with no write to such memory in between.
  kReadsLocal,
  kReadsBuffer,
  // Equals no other, but may be removed if its result is unused.
  kUnique,
  // Writes a variable of the invocation's own.
  kWritesLocal,
  // May do anything, and so stays where it is.
  kAnything,
};

Effect EffectOf(IrModule& module, const Node& node);

}  // namespace glslang_ext::spirv
