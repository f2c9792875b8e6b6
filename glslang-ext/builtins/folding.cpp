#include <spirv/unified1/AMD_shader_trinary_minmax.h>
#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <spirv/unified1/spirv.hpp>

#include "glslang-ext/builtins/functions.h"
#include "glslang-ext/builtins/real_functions.h"
#include "glslang-ext/types/computed_value.h"

namespace glslang_ext {
namespace {

using Arguments = std::span<const Constant>;

// Folding works at any width.
Form FormOf(const Lowering& lowering) {
  return lowering.form == Form::kResizedBits ? static_cast<Form>(lowering.detail) : lowering.form;
}

std::optional<double> FoldReal(uint32_t opcode, double x, double y, double z) {
  switch (opcode) {
    case GLSLstd450Radians: return x * (std::numbers::pi / 180);
    case GLSLstd450Degrees: return x * (180 / std::numbers::pi);
    case GLSLstd450Sin: return real::Sin(x);
    case GLSLstd450Cos: return real::Cos(x);
    case GLSLstd450Tan: return real::Tan(x);
    case GLSLstd450Asin: return real::Asin(x);
    case GLSLstd450Acos: return real::Acos(x);
    case GLSLstd450Atan: return real::Atan(x);
    case GLSLstd450Atan2: return real::Atan2(x, y);
    case GLSLstd450Sinh: return real::Sinh(x);
    case GLSLstd450Cosh: return real::Cosh(x);
    case GLSLstd450Tanh: return real::Tanh(x);
    case GLSLstd450Asinh: return real::Asinh(x);
    case GLSLstd450Acosh: return real::Acosh(x);
    case GLSLstd450Atanh: return real::Atanh(x);
    case GLSLstd450Pow: return real::Pow(x, y);
    case GLSLstd450Exp: return real::Exp(x);
    case GLSLstd450Log: return real::Log(x);
    case GLSLstd450Exp2: return real::Exp2(x);
    case GLSLstd450Log2: return real::Log2(x);
    case GLSLstd450Sqrt: return real::Sqrt(x);
    case GLSLstd450InverseSqrt: return 1 / real::Sqrt(x);
    case GLSLstd450FSign: return x > 0 ? 1 : x < 0 ? -1 : 0;
    case GLSLstd450Floor: return std::floor(x);
    case GLSLstd450Trunc: return std::trunc(x);
    case GLSLstd450Round: return real::Round(x);
    case GLSLstd450RoundEven: return std::nearbyint(x);
    case GLSLstd450Ceil: return std::ceil(x);
    case GLSLstd450Fract: return x - std::floor(x);
    case GLSLstd450FMin: return y < x ? y : x;
    case GLSLstd450FMax: return x < y ? y : x;
    case GLSLstd450FClamp: return std::min(std::max(x, y), z);
    case GLSLstd450FMix: return x * (1 - z) + y * z;
    case GLSLstd450Step: return y < x ? 0 : 1;
    case GLSLstd450Fma: return real::Fma(x, y, z);
    case GLSLstd450SmoothStep: {
      const double t = std::clamp((z - x) / (y - x), 0.0, 1.0);
      return t * t * (3 - 2 * t);
    }
    default: return std::nullopt;
  }
}

std::optional<uint64_t> FoldInteger(uint32_t opcode, Value x, Value y, Value z) {
  const auto highest_bit = [](uint64_t bits) { return 63 - std::countl_zero(bits); };
  switch (opcode) {
    case GLSLstd450SAbs: return x.integer() < 0 ? 0 - x.bits : x.bits;
    case GLSLstd450SSign: return std::clamp<int64_t>(x.integer(), -1, 1);
    case GLSLstd450SMin: return std::min(x.integer(), y.integer());
    case GLSLstd450UMin: return std::min(x.bits, y.bits);
    case GLSLstd450SMax: return std::max(x.integer(), y.integer());
    case GLSLstd450UMax: return std::max(x.bits, y.bits);
    case GLSLstd450SClamp: return std::min(std::max(x.integer(), y.integer()), z.integer());
    case GLSLstd450UClamp: return std::min(std::max(x.bits, y.bits), z.bits);
    case GLSLstd450FindILsb: return x.bits == 0 ? -1 : std::countr_zero(x.bits);
    case GLSLstd450FindUMsb: return highest_bit(x.bits);
    case GLSLstd450FindSMsb: return highest_bit(x.integer() < 0 ? ~x.bits : x.bits);
    default: return std::nullopt;
  }
}

uint64_t FieldMask(Value offset, Value count) {
  return ((uint64_t{1} << (count.bits & 63)) - 1) << (offset.bits & 63);
}

std::optional<Value> FoldCore(uint32_t opcode, Scalar scalar, const std::array<Value, 4>& in) {
  const auto binary = [&](Operator op) { return FoldComponent(op, scalar, in[0], in[1]); };
  switch (opcode) {
    case spv::OpFOrdLessThan:
    case spv::OpSLessThan:
    case spv::OpULessThan: return binary(Operator::kLess);
    case spv::OpFOrdLessThanEqual:
    case spv::OpSLessThanEqual:
    case spv::OpULessThanEqual: return binary(Operator::kLessEqual);
    case spv::OpFOrdGreaterThan:
    case spv::OpSGreaterThan:
    case spv::OpUGreaterThan: return binary(Operator::kGreater);
    case spv::OpFOrdGreaterThanEqual:
    case spv::OpSGreaterThanEqual:
    case spv::OpUGreaterThanEqual: return binary(Operator::kGreaterEqual);
    case spv::OpFOrdEqual:
    case spv::OpIEqual:
    case spv::OpLogicalEqual: return binary(Operator::kEqual);
    case spv::OpFUnordNotEqual:
    case spv::OpINotEqual:
    case spv::OpLogicalNotEqual: return binary(Operator::kNotEqual);
    case spv::OpLogicalNot: return binary(Operator::kNot);
    case spv::OpFMul: return binary(Operator::kMultiply);
    case spv::OpFMod:
      return ComputedValue(
          scalar, in[0].real() - in[1].real() * std::floor(in[0].real() / in[1].real()), in);
    case spv::OpIsNan: return Value::Bool(std::isnan(in[0].real()));
    case spv::OpIsInf: return Value::Bool(std::isinf(in[0].real()));
    case spv::OpBitCount: return Value::Integer(Scalar::kInt, std::popcount(in[0].Encode(scalar)));
    case spv::OpBitReverse: {
      uint64_t reversed = 0;
      for (uint32_t bit = 0; bit < WidthOf(scalar); ++bit)
        reversed = reversed << 1 | (in[0].bits >> bit & 1);
      return Value::Integer(scalar, reversed);
    }
    case spv::OpBitFieldInsert: {
      const uint64_t mask = FieldMask(in[2], in[3]);
      return Value::Integer(scalar,
                            (in[0].bits & ~mask) | (in[1].bits << (in[2].bits & 63) & mask));
    }
    case spv::OpBitFieldUExtract:
    case spv::OpBitFieldSExtract: {
      const uint64_t field = (in[0].bits & FieldMask(in[1], in[2])) >> (in[1].bits & 63);
      const uint64_t sign = IsSigned(scalar) ? uint64_t{1} << (in[2].bits & 63) >> 1 : 0;
      return Value::Integer(scalar, (field ^ sign) - sign);
    }
    default: return std::nullopt;
  }
}

std::optional<Value> FoldOneComponent(Form form, uint32_t opcode, Scalar scalar, Scalar result,
                                      const std::array<Value, 4>& in) {
  if (form == Form::kSelect) return in[in[2].bits];
  if (form != Form::kExtended) return FoldCore(opcode, scalar, in);
  if (opcode == GLSLstd450FAbs) return Value::Real(result, std::abs(in[0].real()));
  if (opcode == GLSLstd450Ldexp) {
    const auto exponent =
        static_cast<int>(std::clamp<int64_t>(in[1].integer(), INT32_MIN, INT32_MAX));
    return ComputedValue(result, real::Ldexp(in[0].real(), exponent), {in.data(), 1});
  }
  if (const auto number = FoldReal(opcode, in[0].real(), in[1].real(), in[2].real()))
    return ComputedValue(result, *number, in);
  if (const auto bits = FoldInteger(opcode, in[0], in[1], in[2]))
    return Value::Integer(result, *bits);
  return std::nullopt;
}

double Dot(Constant a, Constant b) {
  double sum = 0;
  for (size_t i = 0; i < a.type->flat_size; ++i) sum += a.values[i].real() * b.values[i].real();
  return sum;
}

// The determinant of a square matrix without the columns and rows whose bits are set.
double Minor(Constant matrix, uint32_t skipped_columns, uint32_t skipped_rows) {
  const uint32_t size = matrix.type->rows;
  const uint32_t column = std::countr_one(skipped_columns);
  if (column >= size) return 1;
  double sum = 0;
  double sign = 1;
  for (uint32_t row = 0; row < size; ++row) {
    if ((skipped_rows >> row & 1) != 0) continue;
    sum += sign * matrix.values[column * size + row].real() *
           Minor(matrix, skipped_columns | 1U << column, skipped_rows | 1U << row);
    sign = -sign;
  }
  return sum;
}

// Component `i` of a function whose result mixes the components of its arguments.
std::optional<double> FoldGeometric(uint32_t opcode, Arguments in, uint32_t i) {
  const auto at = [&](size_t argument, size_t component) {
    return in[argument].values[component].real();
  };
  switch (opcode) {
    case GLSLstd450Length: return real::Sqrt(Dot(in[0], in[0]));
    case GLSLstd450Normalize: return at(0, i) / real::Sqrt(Dot(in[0], in[0]));
    case GLSLstd450Cross:
      return at(0, (i + 1) % 3) * at(1, (i + 2) % 3) - at(0, (i + 2) % 3) * at(1, (i + 1) % 3);
    case GLSLstd450FaceForward: return Dot(in[2], in[1]) < 0 ? at(0, i) : -at(0, i);
    case GLSLstd450Reflect: return at(0, i) - 2 * Dot(in[1], in[0]) * at(1, i);
    case GLSLstd450Determinant: return Minor(in[0], 0, 0);
    case GLSLstd450Distance: {
      double distance = 0;
      for (size_t k = 0; k < in[0].type->rows; ++k)
        distance = real::Hypot(distance, at(0, k) - at(1, k));
      return distance;
    }
    case GLSLstd450Refract: {
      const double eta = at(2, 0);
      const double cosine = Dot(in[1], in[0]);
      const double k = 1 - eta * eta * (1 - cosine * cosine);
      return k < 0 ? 0 : eta * at(0, i) - (eta * cosine + real::Sqrt(k)) * at(1, i);
    }
    case GLSLstd450MatrixInverse: {
      const uint32_t column = i / in[0].type->rows;
      const uint32_t row = i % in[0].type->rows;
      return ((column + row) % 2 == 0 ? 1 : -1) * Minor(in[0], 1U << row, 1U << column) /
             Minor(in[0], 0, 0);
    }
    default: return std::nullopt;
  }
}

// What the packing functions keep in each field of an integer.
enum class Field : uint8_t { kBits, kUnorm, kSnorm, kHalf };

std::optional<Field> FieldOf(uint32_t opcode) {
  switch (opcode) {
    case GLSLstd450PackUnorm2x16:
    case GLSLstd450PackUnorm4x8:
    case GLSLstd450UnpackUnorm2x16:
    case GLSLstd450UnpackUnorm4x8: return Field::kUnorm;
    case GLSLstd450PackSnorm2x16:
    case GLSLstd450PackSnorm4x8:
    case GLSLstd450UnpackSnorm2x16:
    case GLSLstd450UnpackSnorm4x8: return Field::kSnorm;
    case GLSLstd450PackHalf2x16:
    case GLSLstd450UnpackHalf2x16: return Field::kHalf;
    case GLSLstd450PackDouble2x32:
    case GLSLstd450UnpackDouble2x32: return Field::kBits;
    default: return std::nullopt;
  }
}

double FieldScale(Field field, uint32_t width) {
  return std::ldexp(1, static_cast<int>(width) - (field == Field::kSnorm ? 1 : 0)) - 1;
}

uint64_t EncodeField(Field field, Value value, Scalar scalar, uint32_t width) {
  if (field == Field::kBits) return value.Encode(scalar);
  if (field == Field::kHalf) return value.Encode(Scalar::kFloat16);
  const double clamped = std::clamp(value.real(), field == Field::kSnorm ? -1.0 : 0.0, 1.0);
  const Value rounded =
      Value::Real(Scalar::kDouble, real::Round(clamped * FieldScale(field, width)));
  return Convert(rounded, Scalar::kDouble, IntegerOf(width, false)).bits;
}

Value DecodeField(Field field, uint64_t bits, Scalar scalar, uint32_t width) {
  if (field == Field::kBits) return Value::Decode(scalar, bits);
  if (field == Field::kHalf) return Value::Decode(Scalar::kFloat16, bits);
  const Value integer = Value::Integer(IntegerOf(width, field == Field::kSnorm), bits);
  return Value::Real(
      scalar, std::max(static_cast<double>(integer.integer()) / FieldScale(field, width), -1.0));
}

// Between one scalar and the vector of its fields, or between types of equal shape.
bool FoldPacking(Field field, Constant in, const Type* type, std::span<Value> result) {
  if (in.type->rows != type->rows && in.type->IsVector() && type->IsVector()) return false;
  for (size_t i = 0; i < result.size(); ++i) {
    if (in.type->rows > type->rows) {
      const uint32_t width = WidthOf(type->scalar) / in.type->rows;
      uint64_t bits = 0;
      for (uint32_t k = 0; k < in.type->rows; ++k)
        bits |= EncodeField(field, in.values[k], in.type->scalar, width) << k * width;
      result[i] = Value::Decode(type->scalar, bits);
    } else {
      const uint32_t width = WidthOf(in.type->scalar) * in.type->rows / type->rows;
      const size_t shift = in.type->rows == type->rows ? 0 : i * width;
      result[i] =
          DecodeField(field, in.Component(i).Encode(in.type->scalar) >> shift, type->scalar, width);
    }
    // A Value keeps only the payload of a quiet NaN with no lower bits than a float has.
    const bool is_nan = IsFloating(type->scalar) && std::isnan(result[i].real());
    const bool is_kept = in.type->rows == type->rows &&
                         result[i].Encode(type->scalar) == in.values[i].Encode(in.type->scalar);
    if (is_nan && !is_kept) return false;
  }
  return true;
}

std::optional<Value> FoldAcross(Form form, uint32_t opcode, const Type* type, Arguments in,
                                uint32_t i) {
  if (form == Form::kExtended) {
    const auto number = FoldGeometric(opcode, in, i);
    return number ? std::optional(ComputedValue(type->scalar, *number)) : std::nullopt;
  }
  const std::span first(in[0].values, in[0].type->flat_size);
  const auto is_true = [](Value value) { return value.bits != 0; };
  switch (opcode) {
    case spv::OpDot: return ComputedValue(type->scalar, Dot(in[0], in[1]));
    case spv::OpAny: return Value::Bool(std::any_of(first.begin(), first.end(), is_true));
    case spv::OpAll: return Value::Bool(std::all_of(first.begin(), first.end(), is_true));
    case spv::OpTranspose: return first[i % type->rows * type->columns + i / type->rows];
    case spv::OpOuterProduct:
      return FoldComponent(Operator::kMultiply, type->scalar, first[i % type->rows],
                           in[1].values[i / type->rows]);
    default: return std::nullopt;
  }
}

// The least, the greatest or the median of three.
void FoldTrinary(const Signature& signature, Arguments arguments, std::span<Value> result) {
  const uint32_t opcode = signature.function->lowering.opcodes[0];
  const size_t rank = opcode == AMD_shader_trinary_minmaxFMin3AMD   ? 0
                      : opcode == AMD_shader_trinary_minmaxFMid3AMD ? 1
                                                                    : 2;
  const auto order = [scalar = signature.scalar](Value& low, Value& high) {
    const bool is_reversed = IsFloating(scalar) ? high.real() < low.real()
                             : IsSigned(scalar) ? high.integer() < low.integer()
                                                : high.bits < low.bits;
    if (is_reversed) std::swap(low, high);
  };
  for (uint32_t i = 0; i < result.size(); ++i) {
    std::array in = {arguments[0].Component(i), arguments[1].Component(i),
                     arguments[2].Component(i)};
    for (const size_t at : {0, 1, 0}) order(in[at], in[at + 1]);
    result[i] = in[rank];
  }
}

}  // namespace

bool FoldBuiltin(const Signature& signature, Arguments arguments, std::span<Value> result) {
  const Lowering& lowering = signature.function->lowering;
  const Form form = FormOf(lowering);
  if (form == Form::kTrinary) {
    FoldTrinary(signature, arguments, result);
    return true;
  }
  const bool is_pure = form == Form::kExtended || form == Form::kInstruction ||
                       form == Form::kSelect || form == Form::kMatrixByColumn;
  if (!is_pure || arguments.empty() || arguments.size() > 4) return false;
  return FoldInstruction(form, lowering.OpcodeFor(signature.scalar), signature.scalar,
                         signature.result, arguments, result);
}

bool FoldInstruction(Form form, uint32_t opcode, Scalar scalar, const Type* type,
                     Arguments arguments, std::span<Value> result) {
  std::optional<Field> field = form == Form::kExtended ? FieldOf(opcode) : std::nullopt;
  if (form == Form::kInstruction && opcode == spv::OpBitcast) field = Field::kBits;
  if (field) return FoldPacking(*field, arguments[0], type, result);

  for (uint32_t i = 0; i < result.size(); ++i) {
    std::optional<Value> value = FoldAcross(form, opcode, type, arguments, i);
    if (!value) {
      std::array<Value, 4> in{};
      for (size_t k = 0; k < arguments.size(); ++k) in[k] = arguments[k].Component(i);
      value = FoldOneComponent(form, opcode, scalar, type->scalar, in);
    }
    if (!value) return false;
    result[i] = *value;
  }
  return true;
}

}  // namespace glslang_ext
