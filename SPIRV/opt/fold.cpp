#include <spirv/unified1/GLSL.std.450.h>

#include <cmath>

#include "SPIRV/ir/constants.h"
#include "SPIRV/opt/rules.h"
#include "glslang-ext/base/compiler.h"
#include "glslang-ext/builtins/functions.h"

namespace glslang_ext::spirv {
namespace {

// The opcode, and not the type, says how an instruction reads an integer.
enum class Reading : uint8_t { kAsTyped, kSigned, kUnsigned };

// What the front end calls the instruction: an operator, or else a conversion or a function.
struct Meaning {
  Operator op = Operator::kNone;
  Reading reading = Reading::kAsTyped;
  bool is_conversion = false;
};

constexpr std::optional<Meaning> MeaningOf(spv::Op opcode) {
  using enum Operator;
  using enum Reading;
  switch (opcode) {
    case spv::OpFNegate:
    case spv::OpSNegate: return {{kNegate}};
    case spv::OpLogicalNot: return {{kNot}};
    case spv::OpNot: return {{kComplement}};
    case spv::OpFAdd:
    case spv::OpIAdd: return {{kAdd}};
    case spv::OpFSub:
    case spv::OpISub: return {{kSubtract}};
    case spv::OpFMul:
    case spv::OpIMul:
    case spv::OpMatrixTimesMatrix:
    case spv::OpMatrixTimesScalar:
    case spv::OpMatrixTimesVector:
    case spv::OpVectorTimesMatrix:
    case spv::OpVectorTimesScalar: return {{kMultiply}};
    case spv::OpFDiv: return {{kDivide}};
    case spv::OpSDiv: return {{kDivide, kSigned}};
    case spv::OpUDiv: return {{kDivide, kUnsigned}};
    case spv::OpSMod: return {{kRemainder, kSigned}};
    case spv::OpUMod: return {{kRemainder, kUnsigned}};
    case spv::OpBitwiseAnd: return {{kBitAnd}};
    case spv::OpBitwiseOr: return {{kBitOr}};
    case spv::OpBitwiseXor: return {{kBitXor}};
    case spv::OpShiftLeftLogical: return {{kShiftLeft}};
    case spv::OpShiftRightArithmetic: return {{kShiftRight, kSigned}};
    case spv::OpShiftRightLogical: return {{kShiftRight, kUnsigned}};
    case spv::OpFOrdLessThan: return {{kLess}};
    case spv::OpSLessThan: return {{kLess, kSigned}};
    case spv::OpULessThan: return {{kLess, kUnsigned}};
    case spv::OpFOrdGreaterThan: return {{kGreater}};
    case spv::OpSGreaterThan: return {{kGreater, kSigned}};
    case spv::OpUGreaterThan: return {{kGreater, kUnsigned}};
    case spv::OpFOrdLessThanEqual: return {{kLessEqual}};
    case spv::OpSLessThanEqual: return {{kLessEqual, kSigned}};
    case spv::OpULessThanEqual: return {{kLessEqual, kUnsigned}};
    case spv::OpFOrdGreaterThanEqual: return {{kGreaterEqual}};
    case spv::OpSGreaterThanEqual: return {{kGreaterEqual, kSigned}};
    case spv::OpUGreaterThanEqual: return {{kGreaterEqual, kUnsigned}};
    case spv::OpFOrdEqual:
    case spv::OpLogicalEqual: return {{kEqual}};
    case spv::OpIEqual: return {{kEqual, kUnsigned}};
    case spv::OpFUnordNotEqual:
    case spv::OpLogicalNotEqual: return {{kNotEqual}};
    case spv::OpINotEqual: return {{kNotEqual, kUnsigned}};
    case spv::OpLogicalAnd: return {{kAnd}};
    case spv::OpLogicalOr: return {{kOr}};
    case spv::OpConvertFToS:
    case spv::OpConvertFToU:
    case spv::OpFConvert: return {{.is_conversion = true}};
    case spv::OpConvertSToF:
    case spv::OpSConvert: return {{kNone, kSigned, true}};
    case spv::OpConvertUToF:
    case spv::OpUConvert: return {{kNone, kUnsigned, true}};
    case spv::OpAll:
    case spv::OpAny:
    case spv::OpBitcast:
    case spv::OpBitCount:
    case spv::OpBitReverse:
    case spv::OpDot:
    case spv::OpIsInf:
    case spv::OpIsNan:
    case spv::OpOuterProduct:
    case spv::OpTranspose: return Meaning{};
    default: return std::nullopt;
  }
}

constexpr Reading ReadingOfExtended(uint32_t instruction) {
  switch (instruction) {
    case GLSLstd450FindSMsb:
    case GLSLstd450SAbs:
    case GLSLstd450SClamp:
    case GLSLstd450SMax:
    case GLSLstd450SMin:
    case GLSLstd450SSign: return Reading::kSigned;
    case GLSLstd450FindUMsb:
    case GLSLstd450UClamp:
    case GLSLstd450UMax:
    case GLSLstd450UMin: return Reading::kUnsigned;
    default: return Reading::kAsTyped;
  }
}

// Devices differ on NaNs and infinities, and may flush denormals.
bool IsOrdinary(const Type* type, const Value* values) {
  if (!IsFloating(type->scalar)) return true;
  const int exponent_bits =
      static_cast<int>(WidthOf(type->scalar)) - 1 - RowOf(type->scalar).fraction_bits;
  const double least = std::ldexp(1.0, 2 - (1 << (exponent_bits - 1)));
  return std::all_of(values, values + type->flat_size, [least](Value value) {
    return value.real() == 0 || (std::isfinite(value.real()) && std::abs(value.real()) >= least);
  });
}

bool IsDefined(Operator op, Scalar scalar, Value left, Value right) {
  if (!IsInteger(scalar)) return true;
  if (IsShift(op)) return right.bits < WidthOf(scalar);
  if (op != Operator::kDivide && op != Operator::kRemainder) return true;
  if (!IsSigned(scalar)) return right.bits != 0;
  // Vulkan leaves the remainder of a negative number undefined.
  if (op == Operator::kRemainder) return left.integer() >= 0 && right.integer() > 0;
  const Value lowest = Value::Integer(scalar, uint64_t{1} << (WidthOf(scalar) - 1));
  return right.bits != 0 && (right.integer() != -1 || left.bits != lowest.bits);
}

bool FoldOperator(Operator op, std::span<const Constant> in, std::span<Value> result) {
  const Constant left = in.front();
  const Constant right = in.back();
  if (op == Operator::kMultiply) {
    FoldBinary(op, left, right, result);
    return true;
  }
  for (size_t i = 0; i < result.size(); ++i) {
    if (!IsDefined(op, left.type->scalar, left.values[i], right.values[i])) return false;
    result[i] = FoldComponent(op, left.type->scalar, left.values[i], right.values[i]);
  }
  return true;
}

bool FoldConversion(Constant from, Scalar to, std::span<Value> result) {
  const Scalar scalar = from.type->scalar;
  for (size_t i = 0; i < result.size(); ++i) {
    result[i] = Convert(from.values[i], scalar, to);
    // An integer must hold the number. Devices differ on how they round to 16 bits.
    if (!(IsFloating(scalar) && IsInteger(to)) && to != Scalar::kFloat16) continue;
    const double wanted = Convert(from.values[i], scalar, Scalar::kDouble).real();
    const double got = Convert(result[i], to, Scalar::kDouble).real();
    if (got != (IsInteger(to) ? std::trunc(wanted) : wanted)) return false;
    if (IsInteger(to) && std::abs(wanted) >= 0x1p63) return false;
  }
  return true;
}

// Where GLSL leaves a choice, the front end's need not be the device's.
bool IsDeterminate(uint32_t instruction, std::span<const Constant> in) {
  const auto holds_for_all = [&](auto holds) {
    for (size_t i = 0; i < in[0].type->flat_size; ++i) {
      if (!holds(in[0].values[i].real(), in[1].Component(i).real())) return false;
    }
    return true;
  };
  switch (instruction) {
    case GLSLstd450Ldexp:
    case GLSLstd450PackHalf2x16:
    case GLSLstd450PackSnorm2x16:
    case GLSLstd450PackSnorm4x8:
    case GLSLstd450PackUnorm2x16:
    case GLSLstd450PackUnorm4x8:
    case GLSLstd450UnpackHalf2x16:
    case GLSLstd450Round: return false;
    case GLSLstd450Pow: return holds_for_all([](double x, double) { return x > 0; });
    case GLSLstd450Atan2: return holds_for_all([](double y, double x) { return x > 0 || y != 0; });
    case GLSLstd450SmoothStep:
      return holds_for_all([](double from, double to) { return from < to; });
    default: return true;
  }
}

bool FoldFunction(const Node& node, const Type* type, std::span<const Constant> in,
                  std::span<Value> result) {
  const bool is_extended = node.opcode == spv::OpExtInst;
  const uint32_t opcode = is_extended ? node.operands[1] : uint32_t{node.opcode};
  if (is_extended && !IsDeterminate(opcode, in)) return false;
  return FoldInstruction(is_extended ? Form::kExtended : Form::kInstruction, opcode,
                         in[0].type->scalar, type, in, result);
}

// Apart from the rest, as few nodes get here and these are large.
GLSLANG_EXT_NOINLINE Id Fold(IrModule& module, const Node& node, std::span<const Id> operands,
                             Meaning meaning) {
  const Type* type = module.BasicType(node.type);
  if (type == nullptr || !module.CanCompute(type) || operands.size() > 3) return 0;
  std::array<std::array<Value, 16>, 3> values;
  std::array<Constant, 3> in;
  for (size_t i = 0; i < operands.size(); ++i) {
    const Node& operand = module.Def(operands[i]);
    const Type* given = module.BasicType(operand.type);
    if (given == nullptr) return 0;
    Value* const end = ReadScalars(module, operand, values[i].data());
    if (!IsOrdinary(given, values[i].data())) return 0;
    if (meaning.reading != Reading::kAsTyped) {
      const Scalar scalar = IntegerOf(WidthOf(given->scalar), meaning.reading == Reading::kSigned);
      given = module.front_end_types().WithScalar(given, scalar);
      for (Value& value : std::span(values[i].data(), end))
        value = Value::Integer(scalar, value.bits);
    }
    in[i] = {given, values[i].data()};
  }
  std::array<Value, 16> storage;
  const std::span result(storage.data(), type->flat_size);
  const std::span arguments(in.data(), operands.size());
  const bool is_folded = meaning.op != Operator::kNone ? FoldOperator(meaning.op, arguments, result)
                         : meaning.is_conversion       ? FoldConversion(in[0], type->scalar, result)
                                                 : FoldFunction(node, type, arguments, result);
  return is_folded && IsOrdinary(type, result.data()) ? ConstantOf(module, node.type, result.data())
                                                      : 0;
}

}  // namespace

Id FoldConstants(IrModule& module, const Node& node) {
  const bool is_extended = node.opcode == spv::OpExtInst;
  const std::optional<Meaning> meaning =
      is_extended ? Meaning{.reading = ReadingOfExtended(node.operands[1])}
                  : MeaningOf(node.opcode);
  // The device may round otherwise, and a precise result must not depend on who computes it.
  if (!meaning || (node.marks & kPreciseMark) != 0) return 0;
  const std::span operands = node.operands.subspan(is_extended ? 2 : 0);
  for (const Id operand : operands) {
    if (!IsConstant(module.Def(operand))) return 0;
  }
  return Fold(module, node, operands, *meaning);
}

}  // namespace glslang_ext::spirv
