#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "glslang-ext/base/span.h"
#include "glslang-ext/types/operators.h"
#include "glslang-ext/types/type.h"

namespace glslang_ext {

struct Function;
struct Signature;
struct Variable;

enum class ExprKind : uint8_t {
  kError,
  kConstant,
  kNull,          // `{}`
  kString,        // `text`
  kFunctionName,  // `function`; until a call has chosen among them, the first overload.
  kVariable,
  kIndex,        // operands[0][operands[1]]
  kMember,       // operands[0].`member`
  kSwizzle,      // operands[0].`swizzle`
  kDereference,  // The block behind a buffer reference or a buffer descriptor.
  kLength,       // Of a runtime or specialized array, or a cooperative matrix.
  kNonUniform,
  kUnary,
  kBinary,
  kConditional,
  kSequence,
  // operands[0] `op`= operands[1]. The right side has the scalar type of the left, but in a shift
  // or an offset to a reference. `++a` is `a += 1`.
  kAssign,
  kPostfixAssign,  // The same, yielding the old value.
  // The same shape with other components; a cooperative matrix of another use; between references
  // and integers; to an acceleration structure.
  kConvert,
  kConstruct,  // The operands of a basic type's constructor have its scalar type.
  kCall,
  kBuiltinCall,
  kDecorated,  // `spirv_decorate(...)(operands[0])`
};

// In rising order of how early the value is known.
enum class Constness : uint8_t { kRuntime, kSpecialization, kConstant };

// In rising order. SPIR-V does not tell lowp from mediump.
enum class Precision : uint8_t { kNone, kRelaxed, kHigh };

struct Swizzle {
  uint8_t count;
  std::array<uint8_t, 4> components;
};

// A checked expression. Every implicit conversion is a node, and a constant one is a leaf.
struct Expr {
  bool IsError() const { return type->IsError(); }
  bool IsConstant() const { return constness == Constness::kConstant; }
  // Whether it selects a part of operands[0].
  bool IsAccess() const { return kind >= ExprKind::kIndex && kind <= ExprKind::kDereference; }
  // `nonuniformEXT(resource)`, which is still that resource and no copy of it.
  bool IsResourceCast() const {
    return kind == ExprKind::kNonUniform &&
           (type->Contains(kOpaques) || type->Innermost()->block != nullptr);
  }
  Constant constant() const { return {type, values}; }

  ExprKind kind = ExprKind::kError;
  Operator op = Operator::kNone;
  Constness constness = Constness::kRuntime;
  Precision precision = Precision::kNone;
  bool is_nonuniform : 1 = false;
  bool has_side_effects : 1 = false;
  // A float made of literals with no suffix. values[1] is the same, computed as a double.
  bool is_unsuffixed : 1 = false;
  mutable bool is_precise : 1 = false;  // Known only once all assignments have been seen.
  // How deep a walk recurses, given that it loops over the left operands of kBinary.
  uint16_t depth = 0;
  Span span;
  const Type* type = nullptr;
  std::span<const Expr* const> operands;
  // Unless it is kRuntime: its value, with each specialization constant at its default.
  const Value* values = nullptr;
  union {
    Variable* variable = nullptr;
    Function* function;
    const Signature* builtin;
    const Name* text;
    const SpirvForm* decorations;
    const Expr* moved_reference;  // Of the kConvert that `reference + n` ends in.
    uint32_t member;
    Swizzle swizzle;
  };
};
static_assert(sizeof(Expr) <= 56);

}  // namespace glslang_ext
