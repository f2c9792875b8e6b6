#include "glslang-ext/types/operators.h"

#include <algorithm>
#include <array>

#include "glslang-ext/types/computed_value.h"

namespace glslang_ext {
namespace {

template <typename T>
bool Compare(Operator op, T left, T right) {
  switch (op) {
    case Operator::kLess: return left < right;
    case Operator::kGreater: return left > right;
    case Operator::kLessEqual: return left <= right;
    case Operator::kGreaterEqual: return left >= right;
    case Operator::kEqual: return left == right;
    default: return left != right;
  }
}

double FoldReal(Operator op, double left, double right) {
  switch (op) {
    case Operator::kAdd: return left + right;
    case Operator::kSubtract: return left - right;
    case Operator::kMultiply: return left * right;
    default: return left / right;
  }
}

uint64_t Divide(Operator op, bool is_signed, Value left, Value right) {
  const bool wants_quotient = op == Operator::kDivide;
  if (right.bits == 0) return wants_quotient ? UINT64_MAX : left.bits;
  if (!is_signed) return wants_quotient ? left.bits / right.bits : left.bits % right.bits;
  if (right.integer() == -1) return wants_quotient ? 0 - left.bits : 0;
  return wants_quotient ? left.integer() / right.integer() : left.integer() % right.integer();
}

uint64_t FoldInteger(Operator op, bool is_signed, Value left, Value right) {
  const uint64_t shift = std::min<uint64_t>(right.bits, 63);
  switch (op) {
    case Operator::kNegate: return 0 - left.bits;
    case Operator::kNot: return left.bits ^ 1;
    case Operator::kComplement: return ~left.bits;
    case Operator::kAdd: return left.bits + right.bits;
    case Operator::kSubtract: return left.bits - right.bits;
    case Operator::kMultiply: return left.bits * right.bits;
    case Operator::kDivide:
    case Operator::kRemainder: return Divide(op, is_signed, left, right);
    case Operator::kBitAnd:
    case Operator::kAnd: return left.bits & right.bits;
    case Operator::kBitOr:
    case Operator::kOr: return left.bits | right.bits;
    case Operator::kShiftLeft: return left.bits << shift;
    case Operator::kShiftRight: return is_signed ? left.integer() >> shift : left.bits >> shift;
    default: return left.bits ^ right.bits;
  }
}

bool AreEqual(const Type* type, const Value* left, const Value* right) {
  if (type->IsScalar())
    return FoldComponent(Operator::kEqual, type->scalar, *left, *right).bits != 0;
  for (uint32_t i = 0; i < type->PartCount(); ++i) {
    if (!AreEqual(type->Part(i), left, right)) return false;
    left += type->Part(i)->flat_size;
    right += type->Part(i)->flat_size;
  }
  return true;
}

// A vector on the left is a matrix of one row; on the right, of one column.
void FoldMatrixProduct(Constant left, Constant right, std::span<Value> result) {
  const size_t rows = left.type->IsMatrix() ? left.type->rows : 1;
  const size_t inner = right.type->rows;
  for (size_t i = 0; i < result.size(); ++i) {
    double sum = 0;
    for (size_t k = 0; k < inner; ++k) {
      sum += left.values[k * rows + i % rows].real() * right.values[i / rows * inner + k].real();
    }
    result[i] = ComputedValue(left.type->scalar, sum);
  }
}

}  // namespace

std::string_view ToString(Operator op) {
  constexpr std::string_view kSpellings[] = {"",   "-",  "!",  "~",  "+",  "-",  "*", "/",
                                             "%",  "&",  "|",  "^",  "<<", ">>", "<", ">",
                                             "<=", ">=", "==", "!=", "&&", "||", "^^"};
  return kSpellings[static_cast<int>(op)];
}

Constant Constant::Part(uint32_t i) const {
  CHECK(values != nullptr);
  if (!type->IsStruct()) return {type->element, values + i * type->element->flat_size};
  const Value* start = values;
  for (const Member& member : type->members.first(i)) start += member.type->flat_size;
  return {type->members[i].type, start};
}

Value FoldComponent(Operator op, Scalar scalar, Value left, Value right) {
  if (IsOrdering(op) || IsEquality(op)) {
    if (IsFloating(scalar)) return Value::Bool(Compare(op, left.real(), right.real()));
    return Value::Bool(IsSigned(scalar) ? Compare(op, left.integer(), right.integer())
                                        : Compare(op, left.bits, right.bits));
  }
  if (IsFloating(scalar)) {
    if (op == Operator::kNegate) return Value::Real(scalar, -left.real());
    return ComputedValue(scalar, FoldReal(op, left.real(), right.real()), std::array{left, right});
  }
  return Value::Integer(scalar, FoldInteger(op, IsSigned(scalar), left, right));
}

void FoldBinary(Operator op, Constant left, Constant right, std::span<Value> result) {
  if (IsEquality(op)) {
    result[0] =
        Value::Bool(AreEqual(left.type, left.values, right.values) == (op == Operator::kEqual));
  } else if (op == Operator::kMultiply && IsMatrixProduct(left.type, right.type)) {
    FoldMatrixProduct(left, right, result);
  } else {
    for (size_t i = 0; i < result.size(); ++i) {
      result[i] = FoldComponent(op, left.type->scalar, left.Component(i), right.Component(i));
    }
  }
}

}  // namespace glslang_ext
