// The built-in functions for machine learning: encoded floats, tensors, and cooperative vectors.

#include "glslang-ext/base/recent_spirv.h"
#include "glslang-ext/builtins/function_rows.h"

namespace glslang_ext::rows {
namespace {

constexpr Availability kSaturation = Under({Extension::kFloatE5m2, Extension::kFloatE4m3});

constexpr BuiltinFunction Cast(std::string_view name, Pattern to, Pattern from) {
  const Scalar encoded = IsFloating(to.scalar) ? to.scalar : from.scalar;
  return {name, to, {from}, kNotGeneric, Instruction(OpBitcast), ArithmeticOn(encoded)};
}
constexpr BuiltinFunction Cast(std::string_view name, Scalar to, Scalar from) {
  return Cast(name, GenOf(to), GenOf(from));
}

constexpr BuiltinFunction Extract(std::string_view name, Scalar to) {
  return {name,
          GenOf(to),
          {GenOf(Scalar::kUint8), kUint},
          kNotGeneric,
          Instruction(recent::kOpBitcastExtract, recent::kCapabilityBitcastExtract),
          ArithmeticOn(to)};
}

// Their parameters are in glslang-ext/check/cooperative_calls.cpp.
constexpr BuiltinFunction Open(std::string_view name, Op opcode, Capability capability,
                               Availability availability) {
  return {name,        kVoid, {}, kNotGeneric, Lower(Form::kOpenSignature, opcode, capability),
          availability};
}
constexpr BuiltinFunction Tensor(std::string_view name, Op opcode) {
  return Open(name, opcode, CapabilityTensorAddressingNV, kTensors);
}
constexpr BuiltinFunction Vector(std::string_view name, Op opcode,
                                 Capability capability = CapabilityCooperativeVectorNV) {
  return Open(name, opcode, capability, kCooperativeVectors);
}

constexpr BuiltinFunction kFunctions[] = {
    Cast("bfloat16BitsToIntEXT", Scalar::kInt16, Scalar::kBfloat16),
    Cast("bfloat16BitsToUintEXT", Scalar::kUint16, Scalar::kBfloat16),
    Cast("intBitsToBFloat16EXT", Scalar::kBfloat16, Scalar::kInt16),
    Cast("uintBitsToBFloat16EXT", Scalar::kBfloat16, Scalar::kUint16),
    Cast("floate5m2BitsToIntEXT", Scalar::kInt8, Scalar::kFloatE5m2),
    Cast("floate5m2BitsToUintEXT", Scalar::kUint8, Scalar::kFloatE5m2),
    Cast("intBitsToFloate5m2EXT", Scalar::kFloatE5m2, Scalar::kInt8),
    Cast("uintBitsToFloate5m2EXT", Scalar::kFloatE5m2, Scalar::kUint8),
    Cast("floate4m3BitsToIntEXT", Scalar::kInt8, Scalar::kFloatE4m3),
    Cast("floate4m3BitsToUintEXT", Scalar::kUint8, Scalar::kFloatE4m3),
    Cast("intBitsToFloate4m3EXT", Scalar::kFloatE4m3, Scalar::kInt8),
    Cast("uintBitsToFloate4m3EXT", Scalar::kFloatE4m3, Scalar::kUint8),
    Cast("floatue8m0BitsToIntEXT", Scalar::kInt8, Scalar::kFloatUe8m0),
    Cast("floatue8m0BitsToUintEXT", Scalar::kUint8, Scalar::kFloatUe8m0),
    Cast("intBitsToFloatue8m0EXT", Scalar::kFloatUe8m0, Scalar::kInt8),
    Cast("uintBitsToFloatue8m0EXT", Scalar::kFloatUe8m0, Scalar::kUint8),
    Cast("floatmxint8BitsToIntEXT", Scalar::kInt8, Scalar::kFloatMxint8),
    Cast("floatmxint8BitsToUintEXT", Scalar::kUint8, Scalar::kFloatMxint8),
    Cast("intBitsToFloatmxint8EXT", Scalar::kFloatMxint8, Scalar::kInt8),
    Cast("uintBitsToFloatmxint8EXT", Scalar::kFloatMxint8, Scalar::kUint8),

    Cast("packFloat2xfe2m1EXT", Fixed(Scalar::kUint8), Fixed(Scalar::kFloatE2m1, 2)),
    Cast("packFloat4xfe2m1EXT", Fixed(Scalar::kUint16), Fixed(Scalar::kFloatE2m1, 4)),
    Cast("packFloat8xfe2m1EXT", kUint, Fixed(Scalar::kFloatE2m1, 8)),
    Cast("packFloat16xfe2m1EXT", kUvec2, Fixed(Scalar::kFloatE2m1, 16)),
    Cast("unpackFloat2xfe2m1EXT", Fixed(Scalar::kFloatE2m1, 2), Fixed(Scalar::kUint8)),
    Cast("unpackFloat4xfe2m1EXT", Fixed(Scalar::kFloatE2m1, 4), Fixed(Scalar::kUint16)),
    Cast("unpackFloat8xfe2m1EXT", Fixed(Scalar::kFloatE2m1, 8), kUint),
    Cast("unpackFloat16xfe2m1EXT", Fixed(Scalar::kFloatE2m1, 16), kUvec2),
    Cast("packFloat4xfe3m2EXT", Fixed(Scalar::kUint8, 3), Fixed(Scalar::kFloatE3m2, 4)),
    Cast("packFloat8xfe3m2EXT", Fixed(Scalar::kUint16, 3), Fixed(Scalar::kFloatE3m2, 8)),
    Cast("packFloat16xfe3m2EXT", Fixed(Scalar::kUint, 3), Fixed(Scalar::kFloatE3m2, 16)),
    Cast("unpackFloat4xfe3m2EXT", Fixed(Scalar::kFloatE3m2, 4), Fixed(Scalar::kUint8, 3)),
    Cast("unpackFloat8xfe3m2EXT", Fixed(Scalar::kFloatE3m2, 8), Fixed(Scalar::kUint16, 3)),
    Cast("unpackFloat16xfe3m2EXT", Fixed(Scalar::kFloatE3m2, 16), Fixed(Scalar::kUint, 3)),
    Cast("packFloat4xfe2m3EXT", Fixed(Scalar::kUint8, 3), Fixed(Scalar::kFloatE2m3, 4)),
    Cast("packFloat8xfe2m3EXT", Fixed(Scalar::kUint16, 3), Fixed(Scalar::kFloatE2m3, 8)),
    Cast("packFloat16xfe2m3EXT", Fixed(Scalar::kUint, 3), Fixed(Scalar::kFloatE2m3, 16)),
    Cast("unpackFloat4xfe2m3EXT", Fixed(Scalar::kFloatE2m3, 4), Fixed(Scalar::kUint8, 3)),
    Cast("unpackFloat8xfe2m3EXT", Fixed(Scalar::kFloatE2m3, 8), Fixed(Scalar::kUint16, 3)),
    Cast("unpackFloat16xfe2m3EXT", Fixed(Scalar::kFloatE2m3, 16), Fixed(Scalar::kUint, 3)),
    Extract("bitcastExtractfe2m1EXT", Scalar::kFloatE2m1),
    Extract("bitcastExtractfe3m2EXT", Scalar::kFloatE3m2),
    Extract("bitcastExtractfe2m3EXT", Scalar::kFloatE2m3),
    Open("saturatedConvertEXT", OpFConvert, CapabilityFloat8EXT, kSaturation),

    Tensor("createTensorLayoutNV", OpCreateTensorLayoutNV),
    Tensor("setTensorLayoutBlockSizeNV", OpTensorLayoutSetBlockSizeNV),
    Tensor("setTensorLayoutDimensionNV", OpTensorLayoutSetDimensionNV),
    Tensor("setTensorLayoutStrideNV", OpTensorLayoutSetStrideNV),
    Tensor("sliceTensorLayoutNV", OpTensorLayoutSliceNV),
    Tensor("setTensorLayoutClampValueNV", OpTensorLayoutSetClampValueNV),
    Tensor("createTensorViewNV", OpCreateTensorViewNV),
    Tensor("setTensorViewDimensionsNV", OpTensorViewSetDimensionNV),
    Tensor("setTensorViewStrideNV", OpTensorViewSetStrideNV),
    Tensor("setTensorViewClipNV", OpTensorViewSetClipNV),
    Open("coopMatLoadTensorNV", OpCooperativeMatrixLoadTensorNV,
         CapabilityCooperativeMatrixTensorAddressingNV, kTensors),
    Open("coopMatStoreTensorNV", OpCooperativeMatrixStoreTensorNV,
         CapabilityCooperativeMatrixTensorAddressingNV, kTensors),
    Open("coopMatReduceNV", OpCooperativeMatrixReduceNV, CapabilityCooperativeMatrixReductionsNV,
         kTensors),
    Open("coopMatPerElementNV", OpCooperativeMatrixPerElementOpNV,
         CapabilityCooperativeMatrixPerElementOperationsNV, kTensors),
    Open("coopMatTransposeNV", OpCooperativeMatrixTransposeNV,
         CapabilityCooperativeMatrixConversionsNV, kTensors),
    Open("coopMatReduceEXT", OpCooperativeMatrixReduceNV, CapabilityCooperativeMatrixReductionsNV,
         kMatrixMaintenance),
    Open("coopMatPerElementEXT", OpCooperativeMatrixPerElementOpNV,
         CapabilityCooperativeMatrixPerElementOperationsNV, kMatrixMaintenance),
    Open("coopMatTransposeEXT", OpCooperativeMatrixConvertNV, recent::kCapabilityMatrixConversions,
         kMatrixMaintenance),
    Open("coopMatGetCoordinateEXT", recent::kOpMatrixGetCoordinate,
         recent::kCapabilityMatrixGetCoordinate, kMatrixMaintenance),

    Vector("coopVecLoadNV", OpCooperativeVectorLoadNV),
    Vector("coopVecStoreNV", OpCooperativeVectorStoreNV),
    Vector("coopVecMatMulNV", OpCooperativeVectorMatrixMulNV),
    Vector("coopVecMatMulAddNV", OpCooperativeVectorMatrixMulAddNV),
    Vector("coopVecOuterProductAccumulateNV", OpCooperativeVectorOuterProductAccumulateNV,
           CapabilityCooperativeVectorTrainingNV),
    Vector("coopVecReduceSumAccumulateNV", OpCooperativeVectorReduceSumAccumulateNV,
           CapabilityCooperativeVectorTrainingNV),
};

}  // namespace

FunctionTable CooperativeFunctions() { return FunctionTable::Of<kFunctions>(); }

}  // namespace glslang_ext::rows
