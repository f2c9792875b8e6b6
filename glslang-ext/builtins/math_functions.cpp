#include <spirv/unified1/AMD_shader_trinary_minmax.h>
#include <spirv/unified1/GLSL.std.450.h>

#include "glslang-ext/builtins/function_rows.h"

namespace glslang_ext::rows {
namespace {

constexpr ScalarSet kShortFloats = kHalves | kSingles;
constexpr ScalarSet kWideSigned = Bit(Scalar::kInt64);
constexpr ScalarSet kNarrowSigned = kSignedIntegers & ~kWideSigned;
constexpr Pattern kMatrix{Pattern::kMatrix, Pattern::kSame};
constexpr Pattern kTransposed{Pattern::kTransposed, Pattern::kSame};
constexpr Pattern kSquare{Pattern::kSquare, Pattern::kSame};
constexpr Pattern kRow{Pattern::kRow, Pattern::kSame};
constexpr Pattern kGenSigned{Pattern::kGeneric, Pattern::kAsSigned};
constexpr Pattern kGenUnsigned{Pattern::kGeneric, Pattern::kAsUnsigned};
constexpr Pattern kInt64 = Fixed(Scalar::kInt64);
constexpr Pattern kUint64 = Fixed(Scalar::kUint64);

constexpr Availability kBitCasts =
    Since(330, 300).Or({Extension::kShaderBitEncoding, Extension::kArbGpuShader5});
constexpr Availability kBitFields = Since(400, 310).Or(Extension::kArbGpuShader5);
constexpr Availability kExponents = kBitFields.Or(Extension::kGpuShaderFp64);
constexpr Availability kPacking = Since(420, 300).Or(Extension::kShadingLanguagePacking);
constexpr Availability kBytePacking = kBitFields.Or(kPacking.extensions);
constexpr Availability kUnormPacking = Since(400, 300).Or(kBytePacking.extensions);
constexpr Availability kDoublePacking = Since(400, 0).Or(Extension::kGpuShaderFp64);
constexpr Availability kDots = Under(Extension::kIntegerDotProduct);
constexpr Availability kHints = Under(Extension::kExpectAssume);
constexpr Availability kWithLongs =
    Under({Extension::kGpuShaderInt64, Extension::kShaderExplicitArithmeticTypesInt64});
constexpr Availability kWithHalves =
    Under({Extension::kShaderExplicitArithmeticTypesFloat16, Extension::kGpuShaderHalfFloat});
constexpr Availability kWithShorts =
    Under({Extension::kShaderExplicitArithmeticTypesInt16, Extension::kGpuShaderInt16});
constexpr Availability kWithSizes = kWithLongs.Or(kWithHalves.extensions | kWithShorts.extensions)
                                        .Or({Extension::kShaderExplicitArithmeticTypesInt8,
                                             Extension::kShaderExplicitArithmeticTypesInt32});

constexpr Lowering kMin = ByType(Form::kExtended, GLSLstd450FMin, GLSLstd450SMin, GLSLstd450UMin);
constexpr Lowering kMax = ByType(Form::kExtended, GLSLstd450FMax, GLSLstd450SMax, GLSLstd450UMax);
constexpr Lowering kClamp =
    ByType(Form::kExtended, GLSLstd450FClamp, GLSLstd450SClamp, GLSLstd450UClamp);
constexpr Lowering kDot = Lower(Form::kIntegerDot, 0, CapabilityDotProduct, 0);
constexpr Lowering kPackedDot = Lower(Form::kIntegerDot, 0, CapabilityDotProduct, 1);

constexpr BuiltinFunction Unary(std::string_view name, ScalarSet scalars, GLSLstd450 opcode) {
  return {name, kGen, {kGen}, scalars, Std450(opcode)};
}
constexpr BuiltinFunction Relation(std::string_view name, ScalarSet scalars, Op floating,
                                   Op signed_int, Op unsigned_int, Op boolean = OpNop) {
  return {name,
          kGenBool,
          {kGen, kGen},
          scalars,
          ByType(Form::kInstruction, floating, signed_int, unsigned_int, boolean),
          kAlways,
          kVectorsOnly};
}
constexpr BuiltinFunction Trinary(std::string_view name, uint16_t floating, uint16_t signed_int,
                                  uint16_t unsigned_int) {
  return {name,
          kGen,
          {kGen, kGen, kGen},
          kHalves | kSingles | kShorts | kInts,
          ByType(Form::kTrinary, floating, signed_int, unsigned_int),
          Under(Extension::kShaderTrinaryMinmax)};
}
constexpr BuiltinFunction Cast(std::string_view name, Pattern to, Pattern from,
                               Availability availability) {
  return {name, to, {from}, kNotGeneric, Instruction(OpBitcast), availability};
}
constexpr BuiltinFunction Pack(std::string_view name, Pattern to, Pattern from, GLSLstd450 opcode,
                               Availability availability) {
  return {name, to, {from}, kNotGeneric, Std450(opcode), availability};
}

constexpr BuiltinFunction kExtract{
    "bitfieldExtract",
    kGen,
    {kGen, kInt, kInt},
    kInts,
    ByType(Form::kInstruction, 0, OpBitFieldSExtract, OpBitFieldUExtract),
    kBitFields};
constexpr BuiltinFunction kInsert{
    "bitfieldInsert", kGen, {kGen, kGen, kInt, kInt}, kInts, Instruction(OpBitFieldInsert),
    kBitFields};
constexpr BuiltinFunction kReverse{"bitfieldReverse",         kGen,      {kGen}, kInts,
                                   Instruction(OpBitReverse), kBitFields};
constexpr BuiltinFunction kCount{"bitCount", kGenSigned, {kGen}, kInts, Instruction(OpBitCount),
                                 kBitFields};
constexpr BuiltinFunction kLowest{"findLSB", kGenSigned, {kGen}, kInts, Std450(GLSLstd450FindILsb),
                                  kBitFields};
constexpr BuiltinFunction kHighest{
    "findMSB",
    kGenSigned,
    {kGen},
    kInts,
    ByType(Form::kExtended, 0, GLSLstd450FindSMsb, GLSLstd450FindUMsb),
    kBitFields};

// Vulkan has the bit instructions on 32 bits only.
constexpr BuiltinFunction Narrow(BuiltinFunction function) {
  function.scalars = kBytes | kShorts;
  function.lowering.detail = static_cast<uint16_t>(function.lowering.form);
  function.lowering.form = Form::kResizedBits;
  return function;
}

constexpr BuiltinFunction Wide(BuiltinFunction function) {
  function = Narrow(function);
  function.scalars = kLongs;
  return function;
}

// GLSL 4.60, sections 8.1 to 8.8.
constexpr BuiltinFunction kFunctions[] = {
    Unary("radians", kShortFloats, GLSLstd450Radians),
    Unary("degrees", kShortFloats, GLSLstd450Degrees),
    Unary("sin", kShortFloats, GLSLstd450Sin),
    Unary("cos", kShortFloats, GLSLstd450Cos),
    Unary("tan", kShortFloats, GLSLstd450Tan),
    Unary("asin", kShortFloats, GLSLstd450Asin),
    Unary("acos", kShortFloats, GLSLstd450Acos),
    Unary("atan", kShortFloats, GLSLstd450Atan),
    {"atan", kGen, {kGen, kGen}, kShortFloats, Std450(GLSLstd450Atan2)},
    Unary("sinh", kShortFloats, GLSLstd450Sinh),
    Unary("cosh", kShortFloats, GLSLstd450Cosh),
    Unary("tanh", kShortFloats, GLSLstd450Tanh),
    Unary("asinh", kShortFloats, GLSLstd450Asinh),
    Unary("acosh", kShortFloats, GLSLstd450Acosh),
    Unary("atanh", kShortFloats, GLSLstd450Atanh),

    {"pow", kGen, {kGen, kGen}, kShortFloats, Std450(GLSLstd450Pow)},
    Unary("exp", kShortFloats, GLSLstd450Exp),
    Unary("log", kShortFloats, GLSLstd450Log),
    Unary("exp2", kShortFloats, GLSLstd450Exp2),
    Unary("log2", kShortFloats, GLSLstd450Log2),
    Unary("sqrt", kFloats, GLSLstd450Sqrt),
    Unary("inversesqrt", kFloats, GLSLstd450InverseSqrt),

    Unary("abs", kFloats, GLSLstd450FAbs),
    Unary("abs", kSignedIntegers, GLSLstd450SAbs),
    Unary("sign", kFloats, GLSLstd450FSign),
    Unary("sign", kSignedIntegers, GLSLstd450SSign),
    Unary("floor", kFloats, GLSLstd450Floor),
    Unary("trunc", kFloats, GLSLstd450Trunc),
    Unary("round", kFloats, GLSLstd450Round),
    Unary("roundEven", kFloats, GLSLstd450RoundEven),
    Unary("ceil", kFloats, GLSLstd450Ceil),
    Unary("fract", kFloats, GLSLstd450Fract),
    {"mod", kGen, {kGen, kGen}, kFloats, Instruction(OpFMod)},
    {"mod", kGen, {kGen, kWidened}, kFloats, Instruction(OpFMod), kAlways, kVectorsOnly},
    {"modf", kGen, {kGen, Out(kGen)}, kFloats, Lower(Form::kTwoResults, GLSLstd450ModfStruct)},
    {"min", kGen, {kGen, kGen}, kNumbers, kMin},
    {"min", kGen, {kGen, kWidened}, kNumbers, kMin, kAlways, kVectorsOnly},
    {"max", kGen, {kGen, kGen}, kNumbers, kMax},
    {"max", kGen, {kGen, kWidened}, kNumbers, kMax, kAlways, kVectorsOnly},
    Trinary("min3", AMD_shader_trinary_minmaxFMin3AMD, AMD_shader_trinary_minmaxSMin3AMD,
            AMD_shader_trinary_minmaxUMin3AMD),
    Trinary("max3", AMD_shader_trinary_minmaxFMax3AMD, AMD_shader_trinary_minmaxSMax3AMD,
            AMD_shader_trinary_minmaxUMax3AMD),
    Trinary("mid3", AMD_shader_trinary_minmaxFMid3AMD, AMD_shader_trinary_minmaxSMid3AMD,
            AMD_shader_trinary_minmaxUMid3AMD),
    {"clamp", kGen, {kGen, kGen, kGen}, kNumbers, kClamp},
    {"clamp", kGen, {kGen, kWidened, kWidened}, kNumbers, kClamp, kAlways, kVectorsOnly},
    {"mix", kGen, {kGen, kGen, kGen}, kFloats, Std450(GLSLstd450FMix)},
    {"mix", kGen, {kGen, kGen, kWidened}, kFloats, Std450(GLSLstd450FMix), kAlways, kVectorsOnly},
    {"mix", kGen, {kGen, kGen, kGenBool}, kFloats, Lower(Form::kSelect)},
    {"mix",
     kGen,
     {kGen, kGen, kGenBool},
     kIntegers | kBools,
     Lower(Form::kSelect),
     Since(450, 310).Or(Extension::kShaderIntegerMix)},
    {"step", kGen, {kGen, kGen}, kFloats, Std450(GLSLstd450Step)},
    {"step", kGen, {kWidened, kGen}, kFloats, Std450(GLSLstd450Step), kAlways, kVectorsOnly},
    {"smoothstep", kGen, {kGen, kGen, kGen}, kFloats, Std450(GLSLstd450SmoothStep)},
    {"smoothstep",
     kGen,
     {kWidened, kWidened, kGen},
     kFloats,
     Std450(GLSLstd450SmoothStep),
     kAlways,
     kVectorsOnly},
    {"isnan", kGenBool, {kGen}, kFloats, Instruction(OpIsNan)},
    {"isinf", kGenBool, {kGen}, kFloats, Instruction(OpIsInf)},
    {"fma",
     kGen,
     {kGen, kGen, kGen},
     kFloats,
     Std450(GLSLstd450Fma),
     kGpuShader5.Or(Extension::kGpuShaderFp64)},
    {"frexp",
     kGen,
     {kGen, Out(kGenInt)},
     kFloats,
     Lower(Form::kTwoResults, GLSLstd450FrexpStruct),
     kExponents},
    {"frexp",
     kGen,
     {kGen, Out(GenOf(Scalar::kInt16))},
     kHalves,
     Lower(Form::kTwoResults, GLSLstd450FrexpStruct),
     kWithShorts},
    {"ldexp", kGen, {kGen, kGenInt}, kFloats, Std450(GLSLstd450Ldexp), kExponents},

    Cast("floatBitsToInt", kGenInt, GenOf(Scalar::kFloat), kBitCasts),
    Cast("floatBitsToUint", GenOf(Scalar::kUint), GenOf(Scalar::kFloat), kBitCasts),
    Cast("intBitsToFloat", GenOf(Scalar::kFloat), kGenInt, kBitCasts),
    Cast("uintBitsToFloat", GenOf(Scalar::kFloat), GenOf(Scalar::kUint), kBitCasts),
    Cast("doubleBitsToInt64", GenOf(Scalar::kInt64), GenOf(Scalar::kDouble), kWithLongs),
    Cast("doubleBitsToUint64", GenOf(Scalar::kUint64), GenOf(Scalar::kDouble), kWithLongs),
    Cast("int64BitsToDouble", GenOf(Scalar::kDouble), GenOf(Scalar::kInt64), kWithLongs),
    Cast("uint64BitsToDouble", GenOf(Scalar::kDouble), GenOf(Scalar::kUint64), kWithLongs),
    Cast("float16BitsToInt16", GenOf(Scalar::kInt16), GenOf(Scalar::kFloat16), kWithSizes),
    Cast("float16BitsToUint16", GenOf(Scalar::kUint16), GenOf(Scalar::kFloat16), kWithSizes),
    Cast("halfBitsToInt16", GenOf(Scalar::kInt16), GenOf(Scalar::kFloat16), kWithSizes),
    Cast("halfBitsToUint16", GenOf(Scalar::kUint16), GenOf(Scalar::kFloat16), kWithSizes),
    Cast("int16BitsToFloat16", GenOf(Scalar::kFloat16), GenOf(Scalar::kInt16), kWithSizes),
    Cast("uint16BitsToFloat16", GenOf(Scalar::kFloat16), GenOf(Scalar::kUint16), kWithSizes),
    Cast("int16BitsToHalf", GenOf(Scalar::kFloat16), GenOf(Scalar::kInt16), kWithSizes),
    Cast("uint16BitsToHalf", GenOf(Scalar::kFloat16), GenOf(Scalar::kUint16), kWithSizes),

    Pack("packUnorm2x16", kUint, kVec2, GLSLstd450PackUnorm2x16, kUnormPacking),
    Pack("packSnorm2x16", kUint, kVec2, GLSLstd450PackSnorm2x16, kPacking),
    Pack("packHalf2x16", kUint, kVec2, GLSLstd450PackHalf2x16, kPacking),
    Pack("packUnorm4x8", kUint, kVec4, GLSLstd450PackUnorm4x8, kBytePacking),
    Pack("packSnorm4x8", kUint, kVec4, GLSLstd450PackSnorm4x8, kBytePacking),
    Pack("packDouble2x32", Fixed(Scalar::kDouble), kUvec2, GLSLstd450PackDouble2x32,
         kDoublePacking),
    Pack("unpackUnorm2x16", kVec2, kUint, GLSLstd450UnpackUnorm2x16, kUnormPacking),
    Pack("unpackSnorm2x16", kVec2, kUint, GLSLstd450UnpackSnorm2x16, kPacking),
    Pack("unpackHalf2x16", kVec2, kUint, GLSLstd450UnpackHalf2x16, kPacking),
    Pack("unpackUnorm4x8", kVec4, kUint, GLSLstd450UnpackUnorm4x8, kBytePacking),
    Pack("unpackSnorm4x8", kVec4, kUint, GLSLstd450UnpackSnorm4x8, kBytePacking),
    Pack("unpackDouble2x32", kUvec2, Fixed(Scalar::kDouble), GLSLstd450UnpackDouble2x32,
         kDoublePacking),
    Cast("packInt2x32", kInt64, Fixed(Scalar::kInt, 2), kWithLongs),
    Cast("packUint2x32", kUint64, kUvec2, kWithLongs),
    Cast("unpackInt2x32", Fixed(Scalar::kInt, 2), kInt64, kWithLongs),
    Cast("unpackUint2x32", kUvec2, kUint64, kWithLongs),
    Cast("packFloat2x16", kUint, Fixed(Scalar::kFloat16, 2), kWithHalves),
    Cast("unpackFloat2x16", Fixed(Scalar::kFloat16, 2), kUint, kWithHalves),
    Cast("packInt2x16", kInt, Fixed(Scalar::kInt16, 2), kWithShorts),
    Cast("packUint2x16", kUint, Fixed(Scalar::kUint16, 2), kWithShorts),
    Cast("packInt4x16", kInt64, Fixed(Scalar::kInt16, 4), kWithShorts),
    Cast("packUint4x16", kUint64, Fixed(Scalar::kUint16, 4), kWithShorts),
    Cast("unpackInt2x16", Fixed(Scalar::kInt16, 2), kInt, kWithShorts),
    Cast("unpackUint2x16", Fixed(Scalar::kUint16, 2), kUint, kWithShorts),
    Cast("unpackInt4x16", Fixed(Scalar::kInt16, 4), kInt64, kWithShorts),
    Cast("unpackUint4x16", Fixed(Scalar::kUint16, 4), kUint64, kWithShorts),
    Cast("pack16", Fixed(Scalar::kInt16), Fixed(Scalar::kInt8, 2), kWithSizes),
    Cast("pack16", Fixed(Scalar::kUint16), Fixed(Scalar::kUint8, 2), kWithSizes),
    Cast("pack32", kInt, Fixed(Scalar::kInt8, 4), kWithSizes),
    Cast("pack32", kUint, Fixed(Scalar::kUint8, 4), kWithSizes),
    Cast("pack32", kInt, Fixed(Scalar::kInt16, 2), kWithSizes),
    Cast("pack32", kUint, Fixed(Scalar::kUint16, 2), kWithSizes),
    Cast("pack64", kInt64, Fixed(Scalar::kInt16, 4), kWithSizes),
    Cast("pack64", kUint64, Fixed(Scalar::kUint16, 4), kWithSizes),
    Cast("pack64", kInt64, Fixed(Scalar::kInt, 2), kWithSizes),
    Cast("pack64", kUint64, kUvec2, kWithSizes),
    Cast("unpack8", Fixed(Scalar::kInt8, 2), Fixed(Scalar::kInt16), kWithSizes),
    Cast("unpack8", Fixed(Scalar::kUint8, 2), Fixed(Scalar::kUint16), kWithSizes),
    Cast("unpack8", Fixed(Scalar::kInt8, 4), kInt, kWithSizes),
    Cast("unpack8", Fixed(Scalar::kUint8, 4), kUint, kWithSizes),
    Cast("unpack16", Fixed(Scalar::kInt16, 2), kInt, kWithSizes),
    Cast("unpack16", Fixed(Scalar::kUint16, 2), kUint, kWithSizes),
    Cast("unpack16", Fixed(Scalar::kInt16, 4), kInt64, kWithSizes),
    Cast("unpack16", Fixed(Scalar::kUint16, 4), kUint64, kWithSizes),
    Cast("unpack32", Fixed(Scalar::kInt, 2), kInt64, kWithSizes),
    Cast("unpack32", kUvec2, kUint64, kWithSizes),

    {"length", kComponent, {kGen}, kFloats, Std450(GLSLstd450Length)},
    {"distance", kComponent, {kGen, kGen}, kFloats, Std450(GLSLstd450Distance)},
    {"dot", kComponent, {kComponent, kComponent}, kFloats, Instruction(OpFMul)},
    {"dot", kComponent, {kGen, kGen}, kFloats, Instruction(OpDot), kAlways, kVectorsOnly},
    {"dot",
     kComponent,
     {kComponent, kComponent},
     Bit(Scalar::kBfloat16),
     Lower(Form::kInSinglePrecision, OpFMul)},
    {"dot",
     kComponent,
     {kGen, kGen},
     Bit(Scalar::kBfloat16),
     Instruction(OpDot, CapabilityBFloat16DotProductKHR),
     kAlways,
     kVectorsOnly},
    {"cross", VectorOf(3), {VectorOf(3), VectorOf(3)}, kFloats, Std450(GLSLstd450Cross)},
    Unary("normalize", kFloats, GLSLstd450Normalize),
    {"faceforward", kGen, {kGen, kGen, kGen}, kFloats, Std450(GLSLstd450FaceForward)},
    {"reflect", kGen, {kGen, kGen}, kFloats, Std450(GLSLstd450Reflect)},
    {"refract", kGen, {kGen, kGen, kComponent}, kFloats, Std450(GLSLstd450Refract)},

    {"matrixCompMult",
     kMatrix,
     {kMatrix, kMatrix},
     kFloats,
     Lower(Form::kMatrixByColumn, OpFMul),
     kAlways,
     kVectorsOnly},
    {"outerProduct",
     kMatrix,
     {kGen, kRow},
     kFloats,
     Instruction(OpOuterProduct),
     kAlways,
     kVectorsOnly},
    {"transpose", kTransposed, {kMatrix}, kFloats, Instruction(OpTranspose), kAlways, kVectorsOnly},
    {"determinant",
     kComponent,
     {kSquare},
     kFloats,
     Std450(GLSLstd450Determinant),
     Since(150, 300),
     kVectorsOnly},
    {"inverse",
     kSquare,
     {kSquare},
     kFloats,
     Std450(GLSLstd450MatrixInverse),
     kAlways,
     kVectorsOnly},

    Relation("lessThan", kNumbers, OpFOrdLessThan, OpSLessThan, OpULessThan),
    Relation("lessThanEqual", kNumbers, OpFOrdLessThanEqual, OpSLessThanEqual, OpULessThanEqual),
    Relation("greaterThan", kNumbers, OpFOrdGreaterThan, OpSGreaterThan, OpUGreaterThan),
    Relation("greaterThanEqual", kNumbers, OpFOrdGreaterThanEqual, OpSGreaterThanEqual,
             OpUGreaterThanEqual),
    Relation("equal", kAllScalars, OpFOrdEqual, OpIEqual, OpIEqual, OpLogicalEqual),
    Relation("notEqual", kAllScalars, OpFUnordNotEqual, OpINotEqual, OpINotEqual,
             OpLogicalNotEqual),
    {"any", kBool, {kGen}, kBools, Instruction(OpAny), kAlways, kVectorsOnly},
    {"all", kBool, {kGen}, kBools, Instruction(OpAll), kAlways, kVectorsOnly},
    {"not", kGen, {kGen}, kBools, Instruction(OpLogicalNot), kAlways, kVectorsOnly},

    {"uaddCarry",
     kGen,
     {kGen, kGen, Out(kGen)},
     Bit(Scalar::kUint),
     Lower(Form::kCarry, OpIAddCarry),
     kBitFields},
    {"usubBorrow",
     kGen,
     {kGen, kGen, Out(kGen)},
     Bit(Scalar::kUint),
     Lower(Form::kCarry, OpISubBorrow),
     kBitFields},
    {"umulExtended",
     kVoid,
     {kGen, kGen, Out(kGen), Out(kGen)},
     Bit(Scalar::kUint),
     Lower(Form::kWideProduct, OpUMulExtended),
     kBitFields},
    {"imulExtended",
     kVoid,
     {kGen, kGen, Out(kGen), Out(kGen)},
     Bit(Scalar::kInt),
     Lower(Form::kWideProduct, OpSMulExtended),
     kBitFields},
    kExtract,
    Narrow(kExtract),
    kInsert,
    Narrow(kInsert),
    kReverse,
    Narrow(kReverse),
    kCount,
    Narrow(kCount),
    Wide(kCount),
    kLowest,
    Narrow(kLowest),
    Wide(kLowest),
    kHighest,
    Narrow(kHighest),
    Wide(kHighest),

    // GL_EXT_integer_dot_product. The generic scalar gives only the width.
    {"dotEXT", kUint, {kGenUnsigned, kGenUnsigned}, kNarrowSigned, kDot, kDots, kVectorsOnly},
    {"dotEXT", kInt, {kGenSigned, kGenSigned}, kNarrowSigned, kDot, kDots, kVectorsOnly},
    {"dotEXT", kInt, {kGenSigned, kGenUnsigned}, kNarrowSigned, kDot, kDots, kVectorsOnly},
    {"dotEXT", kInt, {kGenUnsigned, kGenSigned}, kNarrowSigned, kDot, kDots, kVectorsOnly},
    {"dotEXT", kUint64, {kGenUnsigned, kGenUnsigned}, kWideSigned, kDot, kDots, kVectorsOnly},
    {"dotEXT", kInt64, {kGenSigned, kGenSigned}, kWideSigned, kDot, kDots, kVectorsOnly},
    {"dotEXT", kInt64, {kGenSigned, kGenUnsigned}, kWideSigned, kDot, kDots, kVectorsOnly},
    {"dotEXT", kInt64, {kGenUnsigned, kGenSigned}, kWideSigned, kDot, kDots, kVectorsOnly},
    {"dotAccSatEXT",
     kUint,
     {kGenUnsigned, kGenUnsigned, kUint},
     kNarrowSigned,
     kDot,
     kDots,
     kVectorsOnly},
    {"dotAccSatEXT",
     kInt,
     {kGenSigned, kGenSigned, kInt},
     kNarrowSigned,
     kDot,
     kDots,
     kVectorsOnly},
    {"dotAccSatEXT",
     kInt,
     {kGenSigned, kGenUnsigned, kInt},
     kNarrowSigned,
     kDot,
     kDots,
     kVectorsOnly},
    {"dotAccSatEXT",
     kInt,
     {kGenUnsigned, kGenSigned, kInt},
     kNarrowSigned,
     kDot,
     kDots,
     kVectorsOnly},
    {"dotAccSatEXT",
     kUint64,
     {kGenUnsigned, kGenUnsigned, kUint64},
     kWideSigned,
     kDot,
     kDots,
     kVectorsOnly},
    {"dotAccSatEXT",
     kInt64,
     {kGenSigned, kGenSigned, kInt64},
     kWideSigned,
     kDot,
     kDots,
     kVectorsOnly},
    {"dotAccSatEXT",
     kInt64,
     {kGenSigned, kGenUnsigned, kInt64},
     kWideSigned,
     kDot,
     kDots,
     kVectorsOnly},
    {"dotAccSatEXT",
     kInt64,
     {kGenUnsigned, kGenSigned, kInt64},
     kWideSigned,
     kDot,
     kDots,
     kVectorsOnly},
    {"dotPacked4x8EXT", kUint, {kUint, kUint}, kNotGeneric, kPackedDot, kDots},
    {"dotPacked4x8EXT", kInt, {kInt, kInt}, kNotGeneric, kPackedDot, kDots},
    {"dotPacked4x8EXT", kInt, {kInt, kUint}, kNotGeneric, kPackedDot, kDots},
    {"dotPacked4x8EXT", kInt, {kUint, kInt}, kNotGeneric, kPackedDot, kDots},
    {"dotPacked4x8AccSatEXT", kUint, {kUint, kUint, kUint}, kNotGeneric, kPackedDot, kDots},
    {"dotPacked4x8AccSatEXT", kInt, {kInt, kInt, kInt}, kNotGeneric, kPackedDot, kDots},
    {"dotPacked4x8AccSatEXT", kInt, {kInt, kUint, kInt}, kNotGeneric, kPackedDot, kDots},
    {"dotPacked4x8AccSatEXT", kInt, {kUint, kInt, kInt}, kNotGeneric, kPackedDot, kDots},

    {"assumeEXT",
     kVoid,
     {kBool},
     kNotGeneric,
     Instruction(OpAssumeTrueKHR, CapabilityExpectAssumeKHR),
     kHints},
    {"expectEXT",
     kGen,
     {kGen, kGen},
     kIntegers | kBools,
     Instruction(OpExpectKHR, CapabilityExpectAssumeKHR),
     kHints},
};

}  // namespace

FunctionTable MathFunctions() { return FunctionTable::Of<kFunctions>(); }

}  // namespace glslang_ext::rows
