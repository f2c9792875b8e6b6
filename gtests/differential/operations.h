#pragma once

#include <span>
#include <string_view>

#include "gtests/differential/glsl_type.h"

// What generated expressions are made of.
//
// Two right compilers may round differently, and a comparison or an index would blow that up. So
// every floating-point operand is "tame": a multiple of 0.5 from -4 to 4. One operation on tame
// values is exact even in 16 bits, and the macro WRAP makes its result tame again.
namespace glslang_ext::test {

// Bits 1 to 4 stand for that many components.
using ShapeSet = uint32_t;
constexpr ShapeSet kOblongMatrix = 1 << 5;
constexpr ShapeSet kSquareMatrix = 1 << 6;

// In `pattern`, a code between backquotes stands for an operand of a type, or after `$` for that
// type's name. With a random scalar type from `others`, and a random K from 2 to 4, the types are:
//
//   T  the result's               S  its scalar              N  one that converts to T implicitly
//   G  T's shape, other scalar    g  the other scalar        W  K of the other scalar
//   V  K of S                     Z  4 of S                  A  any matrix of S
//   Q  K by K of S                X  K columns of T's rows   Y  K rows by T's length
//   C  a column of T              R  a row of T              t  T transposed
//   B I U F  T's shape in bool, int, uint and float; b i u f  those scalars; or a name, as `vec2`
//
// Other codes: `index` is below K; `swizzle` takes T from V; `all` is T's own swizzle; `pieces` are
// arguments that construct T; `top` is the number of T's top bit, and `top of G` that of G's.
struct Operation {
  GlslScalarSet scalars;  // Of the result.
  ShapeSet shapes;
  std::string_view pattern;
  GlslScalarSet others = kAnyScalar;

  bool Gives(const GlslType& type) const;
};

std::span<const Operation> TameOperations();
std::span<const Operation> ExactOperations();
// These round, or write to the shader's spare variables, so nothing is computed from them.
std::span<const Operation> FinalOperations();
// Final as well, and only for uniform control flow.
std::span<const Operation> SubgroupOperations();

}  // namespace glslang_ext::test
