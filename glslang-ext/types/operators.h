#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "glslang-ext/types/type.h"

namespace glslang_ext {

enum class Operator : uint8_t {
  kNone,
  kNegate,
  kNot,
  kComplement,
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kRemainder,
  kBitAnd,
  kBitOr,
  kBitXor,
  kShiftLeft,
  kShiftRight,
  kLess,
  kGreater,
  kLessEqual,
  kGreaterEqual,
  kEqual,
  kNotEqual,
  kAnd,
  kOr,
  kXor,
};

std::string_view ToString(Operator op);

constexpr bool IsArithmetic(Operator op) { return op >= Operator::kAdd && op <= Operator::kDivide; }
constexpr bool IsShift(Operator op) {
  return op == Operator::kShiftLeft || op == Operator::kShiftRight;
}
constexpr bool IsOrdering(Operator op) {
  return op >= Operator::kLess && op <= Operator::kGreaterEqual;
}
constexpr bool IsEquality(Operator op) {
  return op == Operator::kEqual || op == Operator::kNotEqual;
}
constexpr bool IsLogical(Operator op) { return op >= Operator::kAnd; }

// Whether `*` on these is linear algebra, and not by component.
inline bool IsMatrixProduct(const Type* left, const Type* right) {
  return (left->IsMatrix() || right->IsMatrix()) && !left->IsScalar() && !right->IsScalar();
}

// A constant's scalars lie flat: a matrix by columns, an aggregate part after part.
struct Constant {
  const Type* type = nullptr;
  const Value* values = nullptr;

  // A scalar stands for every component of the other operand.
  Value Component(size_t i) const { return values[type->IsScalar() ? 0 : i]; }
  Constant Part(uint32_t i) const;
};

// One component of `left op right`; a unary operator ignores `right`. What GLSL leaves undefined,
// such as an integer divided by zero, gets some value.
Value FoldComponent(Operator op, Scalar scalar, Value left, Value right = {});

// Fills `result`, which has the flat size of the result's type.
void FoldBinary(Operator op, Constant left, Constant right, std::span<Value> result);

}  // namespace glslang_ext
