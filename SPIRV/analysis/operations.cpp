#include "SPIRV/analysis/operations.h"

namespace glslang_ext::spirv {
namespace {

using Folded = std::optional<uint32_t>;

// Wide enough that INT32_MIN / -1 does not trap.
constexpr int64_t Signed(uint32_t value) { return static_cast<int32_t>(value); }

#define FOLD_IF(is_defined, expression)                                                       \
  []([[maybe_unused]] uint32_t a, [[maybe_unused]] uint32_t b, [[maybe_unused]] uint32_t c) { \
    return (is_defined) ? Folded(static_cast<uint32_t>(expression)) : std::nullopt;           \
  }
#define FOLD(expression) FOLD_IF(true, expression)

constexpr IntegerOperation kOperations[] = {
    {spv::OpIAdd, 2, "{0} + {1}", FOLD(a + b)},
    {spv::OpISub, 2, "{0} - {1}", FOLD(a - b)},
    {spv::OpIMul, 2, "{0} * {1}", FOLD((a * b))},
    {spv::OpSNegate, 1, "0 - {0}", FOLD(0 - a)},
    {spv::OpUDiv, 2, "{0} / {1}", FOLD_IF(b != 0, a / b)},
    {spv::OpUMod, 2, "{0} % {1}", FOLD_IF(b != 0, a % b)},
    {spv::OpSDiv, 2, "(uint32_t)((int32_t){0} / (int32_t){1})",
     FOLD_IF(b != 0, Signed(a) / Signed(b))},
    {spv::OpSRem, 2, "(uint32_t)((int32_t){0} % (int32_t){1})",
     FOLD_IF(b != 0, Signed(a) % Signed(b))},
    {spv::OpSMod, 2, "(uint32_t)(((int32_t){0} % (int32_t){1} + (int32_t){1}) % (int32_t){1})",
     FOLD_IF(b != 0, (Signed(a) % Signed(b) + Signed(b)) % Signed(b))},
    {spv::OpShiftLeftLogical, 2, "{0} << {1}", FOLD_IF(b < 32, a << b)},
    {spv::OpShiftRightLogical, 2, "{0} >> {1}", FOLD_IF(b < 32, a >> b)},
    {spv::OpShiftRightArithmetic, 2, "(uint32_t)((int32_t){0} >> {1})",
     FOLD_IF(b < 32, Signed(a) >> b)},
    {spv::OpBitwiseAnd, 2, "{0} & {1}", FOLD((a & b))},
    {spv::OpBitwiseOr, 2, "{0} | {1}", FOLD(a | b)},
    {spv::OpBitwiseXor, 2, "{0} ^ {1}", FOLD(a ^ b)},
    {spv::OpNot, 1, "~{0}", FOLD(~a)},
    {spv::OpLogicalAnd, 2, "{0} && {1}", FOLD((a && b))},
    {spv::OpLogicalOr, 2, "{0} || {1}", FOLD(a || b)},
    {spv::OpLogicalNot, 1, "!{0}", FOLD(!a)},
    {spv::OpLogicalEqual, 2, "{0} == {1}", FOLD(a == b)},
    {spv::OpLogicalNotEqual, 2, "{0} != {1}", FOLD(a != b)},
    {spv::OpIEqual, 2, "{0} == {1}", FOLD(a == b)},
    {spv::OpINotEqual, 2, "{0} != {1}", FOLD(a != b)},
    {spv::OpULessThan, 2, "{0} < {1}", FOLD(a < b)},
    {spv::OpULessThanEqual, 2, "{0} <= {1}", FOLD(a <= b)},
    {spv::OpUGreaterThan, 2, "{0} > {1}", FOLD(a > b)},
    {spv::OpUGreaterThanEqual, 2, "{0} >= {1}", FOLD(a >= b)},
    {spv::OpSLessThan, 2, "(int32_t){0} < (int32_t){1}", FOLD(Signed(a) < Signed(b))},
    {spv::OpSLessThanEqual, 2, "(int32_t){0} <= (int32_t){1}", FOLD(Signed(a) <= Signed(b))},
    {spv::OpSGreaterThan, 2, "(int32_t){0} > (int32_t){1}", FOLD(Signed(a) > Signed(b))},
    {spv::OpSGreaterThanEqual, 2, "(int32_t){0} >= (int32_t){1}", FOLD(Signed(a) >= Signed(b))},
    {spv::OpSelect, 3, "{0} ? {1} : {2}", FOLD(a ? b : c)},
};

#undef FOLD
#undef FOLD_IF

}  // namespace

const IntegerOperation* FindIntegerOperation(spv::Op opcode) {
  for (const IntegerOperation& operation : kOperations) {
    if (operation.opcode == opcode) return &operation;
  }
  return nullptr;
}

}  // namespace glslang_ext::spirv
