#pragma once

#include <cstdint>
#include <spirv/unified1/spirv.hpp>
#include <string_view>

#include "glslang-ext/base/availability.h"

// All that is particular to each scalar type. Its names, vectors, conversions, constants, layout
// and SPIR-V type follow from its row.
namespace glslang_ext {

// Among built-in overloads that match equally well, the one of the earliest scalar wins.
enum class Scalar : uint8_t {
  kBool,
  kInt8,
  kUint8,
  kInt16,
  kUint16,
  kInt,
  kUint,
  kInt64,
  kUint64,
  kFloat16,
  kFloat,
  kDouble,
};

struct ScalarRow {
  enum Class : uint8_t { kBool, kSigned, kUnsigned, kFloat };

  Scalar scalar;
  std::string_view name;
  std::string_view prefix;  // Of its vectors and matrices.
  Class number_class;
  uint8_t width;                                       // In bits, wherever it has a layout.
  uint8_t fraction_bits = 0;                           // Of a float.
  spv::Capability capability = spv::CapabilityShader;  // For arithmetic on it.
  Availability arithmetic = kAlways;
  ExtensionSet storage;  // These give the type without arithmetic.
};

constexpr Availability UnderExplicitTypes(ExtensionSet extensions) {
  return Under(extensions).Or(Extension::kShaderExplicitArithmeticTypes);
}

constexpr Availability kByteArithmetic =
    UnderExplicitTypes(Extension::kShaderExplicitArithmeticTypesInt8);
constexpr Availability kShortArithmetic =
    UnderExplicitTypes(Extension::kShaderExplicitArithmeticTypesInt16);
constexpr Availability kLongArithmetic = UnderExplicitTypes(
    {Extension::kShaderExplicitArithmeticTypesInt64, Extension::kGpuShaderInt64});
constexpr Availability kHalfArithmetic =
    UnderExplicitTypes(Extension::kShaderExplicitArithmeticTypesFloat16);
constexpr Availability kDoubleArithmetic = Since(400, 0).Or(
    {Extension::kShaderExplicitArithmeticTypes, Extension::kShaderExplicitArithmeticTypesFloat64,
     Extension::kGpuShaderFp64, Extension::kVertexAttrib64bit});

inline constexpr ScalarRow kScalarRows[] = {
    {Scalar::kBool, "bool", "b", ScalarRow::kBool, 32},
    {Scalar::kInt8, "int8_t", "i8", ScalarRow::kSigned, 8, 0, spv::CapabilityInt8, kByteArithmetic,
     Extension::kShader8bitStorage},
    {Scalar::kUint8, "uint8_t", "u8", ScalarRow::kUnsigned, 8, 0, spv::CapabilityInt8,
     kByteArithmetic, Extension::kShader8bitStorage},
    {Scalar::kInt16, "int16_t", "i16", ScalarRow::kSigned, 16, 0, spv::CapabilityInt16,
     kShortArithmetic, Extension::kShader16bitStorage},
    {Scalar::kUint16, "uint16_t", "u16", ScalarRow::kUnsigned, 16, 0, spv::CapabilityInt16,
     kShortArithmetic, Extension::kShader16bitStorage},
    {Scalar::kInt, "int", "i", ScalarRow::kSigned, 32},
    {Scalar::kUint, "uint", "u", ScalarRow::kUnsigned, 32},
    {Scalar::kInt64, "int64_t", "i64", ScalarRow::kSigned, 64, 0, spv::CapabilityInt64,
     kLongArithmetic},
    {Scalar::kUint64, "uint64_t", "u64", ScalarRow::kUnsigned, 64, 0, spv::CapabilityInt64,
     kLongArithmetic},
    {Scalar::kFloat16, "float16_t", "f16", ScalarRow::kFloat, 16, 10, spv::CapabilityFloat16,
     kHalfArithmetic, Extension::kShader16bitStorage},
    {Scalar::kFloat, "float", "", ScalarRow::kFloat, 32, 23},
    {Scalar::kDouble, "double", "d", ScalarRow::kFloat, 64, 52, spv::CapabilityFloat64,
     kDoubleArithmetic},
};

}  // namespace glslang_ext
