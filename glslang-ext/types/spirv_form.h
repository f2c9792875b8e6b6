#pragma once

#include <cstdint>
#include <span>

#include "glslang-ext/base/name.h"
#include "glslang-ext/base/span.h"

namespace glslang_ext {

struct Expr;
struct Type;

// One of: a literal word, a literal string, the id of a value or variable, the id of a type.
struct SpirvOperand {
  uint32_t word = 0;
  Name text;
  const Expr* value = nullptr;
  const Type* type = nullptr;

  friend bool operator==(const SpirvOperand&, const SpirvOperand&) = default;
};

// A `spirv_...(...)` of GL_EXT_spirv_intrinsics: a piece of SPIR-V that the shader spells out.
struct SpirvForm {
  enum class Kind : uint8_t {
    kInstruction,
    kType,
    kStorageClass,
    kMode,
    kModeId,
    kDecoration,
    kDecorationId,
    kDecorationString,
  };

  bool IsMode() const { return kind == Kind::kMode || kind == Kind::kModeId; }
  bool IsDecoration() const { return kind >= Kind::kDecoration; }

  Kind kind = Kind::kInstruction;
  uint32_t number = 0;  // The opcode, or the instruction of `set`, or the enumerant.
  Name set;             // None for the core instructions.
  Span span;
  std::span<const Name> extensions;
  std::span<const uint32_t> capabilities;
  std::span<const SpirvOperand> operands;
  const SpirvForm* previous = nullptr;  // Of those on one declaration.
};

}  // namespace glslang_ext
