#pragma once

#include <cstdint>
#include <spirv/unified1/spirv.hpp>
#include <string_view>

#include "glslang-ext/base/availability.h"
#include "glslang-ext/base/recent_spirv.h"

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
  kBfloat16,
  kFloatE5m2,
  kFloatE4m3,
  kFloatE3m2,
  kFloatE2m3,
  kFloatE2m1,
  kFloatUe8m0,
  kFloatMxint8,
};

enum class FloatFormat : uint8_t {
  kIeee,
  kNanOnly,     // Without infinities: all bits set is NaN.
  kFinite,      // Without NaN too.
  kScale,       // Only an exponent.
  kFixedPoint,  // A signed integer of units.
};

struct ScalarRow {
  enum Class : uint8_t {
    kBool,
    kSigned,
    kUnsigned,
    kFloat,
    kEncoded,       // A float that can be stored and converted, but has no operators.
    kMicroscaling,  // The same, and at run time nothing converts to it.
  };

  Scalar scalar;
  std::string_view name;
  std::string_view prefix;  // Of its vectors and matrices.
  Class number_class;
  uint8_t width;                                       // In bits, wherever it has a layout.
  uint8_t fraction_bits = 0;                           // Of a float.
  spv::Capability capability = spv::CapabilityShader;  // For arithmetic on it.
  Availability arithmetic = kAlways;
  ExtensionSet storage;  // These give the type without arithmetic.
  spv::FPEncoding encoding = spv::FPEncodingMax;
  FloatFormat format = FloatFormat::kIeee;
};

constexpr ScalarRow EncodedFloat(Scalar scalar, std::string_view name, std::string_view prefix,
                                 uint8_t width, uint8_t fraction_bits, FloatFormat format,
                                 Extension extension, spv::Capability capability,
                                 spv::FPEncoding encoding) {
  const auto kind = scalar < Scalar::kFloatE3m2 ? ScalarRow::kEncoded : ScalarRow::kMicroscaling;
  return {scalar,           name, prefix,   kind,  width, fraction_bits, capability,
          Under(extension), {},   encoding, format};
}

constexpr Availability UnderExplicitTypes(ExtensionSet extensions) {
  return Under(extensions).Or(Extension::kShaderExplicitArithmeticTypes);
}

constexpr Availability kByteArithmetic =
    UnderExplicitTypes(Extension::kShaderExplicitArithmeticTypesInt8);
constexpr Availability kShortArithmetic = UnderExplicitTypes(
    {Extension::kShaderExplicitArithmeticTypesInt16, Extension::kGpuShaderInt16});
constexpr Availability kLongArithmetic = UnderExplicitTypes(
    {Extension::kShaderExplicitArithmeticTypesInt64, Extension::kGpuShaderInt64});
constexpr Availability kHalfArithmetic = UnderExplicitTypes(
    {Extension::kShaderExplicitArithmeticTypesFloat16, Extension::kGpuShaderHalfFloat});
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
    EncodedFloat(Scalar::kBfloat16, "bfloat16_t", "bf16", 16, 7, FloatFormat::kIeee,
                 Extension::kBfloat16, spv::CapabilityBFloat16TypeKHR, spv::FPEncodingBFloat16KHR),
    EncodedFloat(Scalar::kFloatE5m2, "floate5m2_t", "fe5m2", 8, 2, FloatFormat::kIeee,
                 Extension::kFloatE5m2, spv::CapabilityFloat8EXT, spv::FPEncodingFloat8E5M2EXT),
    EncodedFloat(Scalar::kFloatE4m3, "floate4m3_t", "fe4m3", 8, 3, FloatFormat::kNanOnly,
                 Extension::kFloatE4m3, spv::CapabilityFloat8EXT, spv::FPEncodingFloat8E4M3EXT),
    EncodedFloat(Scalar::kFloatE3m2, "floate3m2_t", "fe3m2", 6, 2, FloatFormat::kFinite,
                 Extension::kFloatE3m2, recent::kCapabilityFloat6, recent::kEncodingE3m2),
    EncodedFloat(Scalar::kFloatE2m3, "floate2m3_t", "fe2m3", 6, 3, FloatFormat::kFinite,
                 Extension::kFloatE2m3, recent::kCapabilityFloat6, recent::kEncodingE2m3),
    EncodedFloat(Scalar::kFloatE2m1, "floate2m1_t", "fe2m1", 4, 1, FloatFormat::kFinite,
                 Extension::kFloatE2m1, recent::kCapabilityFloat4, recent::kEncodingE2m1),
    EncodedFloat(Scalar::kFloatUe8m0, "floatue8m0_t", "fue8m0", 8, 0, FloatFormat::kScale,
                 Extension::kFloatUe8m0, recent::kCapabilityUe8m0, recent::kEncodingUe8m0),
    EncodedFloat(Scalar::kFloatMxint8, "floatmxint8_t", "fmxint8", 8, 6, FloatFormat::kFixedPoint,
                 Extension::kFloatMxint8, recent::kCapabilityMxint8, recent::kEncodingMxint8),
};

}  // namespace glslang_ext
