#include "gtests/differential/operations.h"

namespace glslang_ext::test {
namespace {

constexpr ShapeSet k1 = 1 << 1;
constexpr ShapeSet k2 = 1 << 2;
constexpr ShapeSet k3 = 1 << 3;
constexpr ShapeSet k4 = 1 << 4;
constexpr ShapeSet kVector = k2 | k3 | k4;
constexpr ShapeSet kGen = k1 | kVector;
constexpr ShapeSet kMatrix = kOblongMatrix | kSquareMatrix;
constexpr ShapeSet kAnyShape = kGen | kMatrix;

constexpr GlslScalarSet kBool = SetOf(GlslScalar::kBool);
constexpr GlslScalarSet kInt = SetOf(GlslScalar::kInt);
constexpr GlslScalarSet kUint = SetOf(GlslScalar::kUint);
constexpr GlslScalarSet kInt64 = SetOf(GlslScalar::kInt64);
constexpr GlslScalarSet kUint64 = SetOf(GlslScalar::kUint64);
constexpr GlslScalarSet kHalf = SetOf(GlslScalar::kHalf);
constexpr GlslScalarSet kFloat = SetOf(GlslScalar::kFloat);
constexpr GlslScalarSet kDouble = SetOf(GlslScalar::kDouble);
constexpr GlslScalarSet kWords = kInt | kUint;

constexpr Operation kTame[] = {
    // Selection and construction.
    {kAnyScalar, kAnyShape, "(`b` ? `T` : `T`)"},
    {kNumbers, kGen, "(`b` ? `N` : `T`)"},
    {kAnyScalar, kGen, "(`g`, `T`)"},
    {kAnyScalar, kGen, "mix(`T`, `T`, `B`)"},
    {kAnyScalar, k1, "`V`[`index`]"},
    {kAnyScalar, kGen, "`V`.`swizzle`"},
    {kAnyScalar, kAnyShape, "`$T`(`S`)"},
    {kAnyScalar, kGen, "`$T`(`Z`)"},
    {kAnyScalar, kVector | kMatrix, "`$T`(`pieces`)"},
    {kFloats, kAnyShape, "`$T`(`A`)"},
    {kFloats, kVector, "`X`[`index`]"},
    {kFloats, kMatrix, "transpose(`t`)"},
    {kInt, k1, "`W`.length()"},
    // Conversions.
    {kIntegers, kGen, "`$T`(`G`)", kIntegers | kBool},
    {kSigned | kBool, kGen, "`$T`(`G`)"},
    {kUnsigned, kGen, "`$T`(abs(`G`))", kFloats},
    {kFloats, kAnyShape, "`$T`(`G`)", kFloats},
    {kFloats, kGen, "`$T`(`B`)"},
    {kFloats, kGen, "`$T`(`G` >> (`top of G` - 1))", kIntegers},
    // Integer operators.
    {kIntegers, kGen, "(`T` + `T`)"},
    {kIntegers, kGen, "(`N` + `T`)"},
    {kIntegers, kGen, "(`S` - `T`)"},
    {kIntegers, kGen, "(`T` - `N` * `S`)"},
    {kIntegers, kGen, "(`T` * `T`)"},
    {kIntegers, kGen, "(`T` / ((`T` & `$S`(7)) + `$S`(1)))"},
    {kIntegers, kGen, "((`T` & `$S`(127)) % ((`S` & `$S`(7)) + `$S`(1)))"},
    {kUnsigned, kGen, "(`T` % (`T` | `$S`(1)))"},
    {kIntegers, kGen, "(`T` & `T` | `N` ^ `S`)"},
    {kIntegers, kGen, "(~`T`)"},
    {kIntegers, kGen, "(`T` << (`G` & `$g`(`top`)))", kIntegers},
    {kIntegers, kGen, "(`T` >> (`g` & `$g`(`top`)))", kIntegers},
    {kNumbers, kAnyShape, "(- `T`)"},
    {kNumbers, kAnyShape, "(+ `T`)"},
    // Relations.
    {kBool, k1, "(`g` < `g`)", kNumbers},
    {kBool, k1, "(`g` <= `g`)", kNumbers},
    {kBool, k1, "(`g` > `g`)", kNumbers},
    {kBool, k1, "(`g` >= `g`)", kNumbers},
    {kBool, k1, "(`i` < `u`)"},
    {kBool, k1, "(`g` == `g`)"},
    {kBool, k1, "(`W` != `W`)"},
    {kBool, k1, "(`b` && `b` || !`b`)"},
    {kBool, k1, "(`b` ^^ `b`)"},
    {kBool, k1, "any(`V`)"},
    {kBool, k1, "all(`V`)"},
    {kBool, kVector, "not(`T`)"},
    {kBool, kVector, "lessThan(`G`, `G`)", kNumbers},
    {kBool, kVector, "lessThanEqual(`G`, `G`)", kNumbers},
    {kBool, kVector, "greaterThan(`G`, `G`)", kNumbers},
    {kBool, kVector, "greaterThanEqual(`G`, `G`)", kNumbers},
    {kBool, kVector, "equal(`G`, `G`)"},
    {kBool, kVector, "notEqual(`G`, `G`)"},
    {kBool, kGen, "isnan(uintBitsToFloat(`U` | 0x7F400000u))"},
    {kBool, kGen, "isinf(uintBitsToFloat(`U` & 0x80800000u | 0x7F000000u))"},
    // Common functions.
    {kSigned | kFloats, kGen, "abs(`T`)"},
    {kSigned | kFloats, kGen, "sign(`T`)"},
    {kNumbers, kGen, "min(`T`, `T`)"},
    {kNumbers, kGen, "max(`T`, `S`)"},
    {kNumbers, kGen, "clamp(`T`, `$S`(1), `$S`(3))"},
    {kNumbers, kGen, "clamp(`T`, min(`T`, `$T`(1)), max(`T`, `$T`(2)))"},
    {kFloats, kGen, "floor(`T`)"},
    {kFloats, kGen, "ceil(`T`)"},
    {kFloats, kGen, "trunc(`T`)"},
    {kFloats, kGen, "roundEven(`T`)"},
    {kFloats, kGen, "round(`T` + `$S`(0.25))"},
    {kFloats, kGen, "fract(`T`)"},
    {kFloats, kGen, "mod(`T`, `$S`(2))"},
    {kFloats, kGen, "mod(`T`, `$T`(-4))"},
    {kFloats, kGen, "step(`S`, `T`)"},
    {kFloats, kGen, "step(`T`, `T`)"},
    {kFloats, kGen, "faceforward(`T`, `T`, `T`)"},
    // Bits. An added 0.25 keeps out zero, whose sign is not defined; 0.26 keeps out ties.
    {kInt, kGen, "floatBitsToInt(`F` + 0.25)"},
    {kUint, kGen, "floatBitsToUint(`F` + 0.25)"},
    {kInt64, kGen, "doubleBitsToInt64(`G` + 0.25)", kDouble},
    {SetOf(GlslScalar::kUint16), kGen, "float16BitsToUint16(`G` + 0.25hf)", kHalf},
    {kFloat, kGen, "intBitsToFloat(`I` & 0x80600000 | 0x40000000)"},
    {kDouble, kGen, "uint64BitsToDouble(`G` & 3ul << 50 | 1ul << 62)", kUint64},
    {kInt, kGen, "bitCount(`G`)", kWords},
    {kInt, kGen, "findLSB(`G`)", kWords},
    {kInt, kGen, "findMSB(`G`)", kWords},
    {kWords, kGen, "bitfieldReverse(`T`)"},
    {kWords, kGen, "bitfieldExtract(`T`, `i` & 15, `i` & 15)"},
    {kWords, kGen, "bitfieldInsert(`T`, `T`, `i` & 15, `i` & 15)"},
    {kUint, k1, "packHalf2x16(`vec2` + 0.25)"},
    {kUint, k1, "packUnorm4x8(`vec4` * 0.26)"},
    {kUint, k1, "packSnorm4x8(`vec4` * 0.26)"},
    {kUint, k1, "packUnorm2x16(`vec2` * 0.26)"},
    {kUint, k1, "packSnorm2x16(`vec2` * 0.26)"},
    {kUint, k1, "packFloat2x16(`f16vec2` + 0.25hf)"},
    {kUint, k1, "pack32(`u8vec4`)"},
    {kInt, k1, "pack32(`i16vec2`)"},
    {kUint64, k1, "packUint2x32(`uvec2`)"},
    {kInt64, k1, "pack64(`ivec2`)"},
    {kUint, k2, "unpackDouble2x32(`double` + 0.25)"},
    {kInt, k2, "unpackInt2x32(`int64_t`)"},
    {SetOf(GlslScalar::kUint8), k4, "unpack8(`u`)"},
    {SetOf(GlslScalar::kInt16), k2, "unpack16(`i`)"},
    {kFloat, k2, "unpackHalf2x16(`u` & 0x83008300u | 0x40004000u)"},
    {kHalf, k2, "unpackFloat2x16(`u` & 0x83008300u | 0x40004000u)"},
    {kDouble, k1, "packDouble2x32(uvec2(0, `u` & 0x800C0000u | 0x40000000u))"},
    {kInt, k1, "dotPacked4x8EXT(`i`, `u`)"},
    {kUint, k1, "dotEXT(`u8vec4`, `u8vec4`)"},
};

constexpr Operation kExact[] = {
    {kFloats, kAnyShape, "(`T` + `T`)"},
    {kFloats, kAnyShape, "(`S` - `T`)"},
    {kFloats, kAnyShape, "(`T` - `N`)"},
    {kFloats, kAnyShape, "(`T` * `S`)"},
    {kFloats, kAnyShape, "(`S` * `T` + `S`)"},
    {kFloats, kAnyShape, "(`T` / `$S`(4))"},
    {kFloats, kGen, "(`T` * `T` - `T`)"},
    {kFloat | kDouble, kGen, "((`I` >> 29) * `T`)"},
    {kFloat | kDouble, kAnyShape, "(`T` + (`u` >> 30))"},
    {kFloats, kVector, "(`X` * `V`)"},
    {kFloats, kVector, "(`V` * `Y`)"},
    {kFloats, kMatrix, "(`X` * `Y`)"},
    {kFloats, kMatrix, "matrixCompMult(`T`, `T`)"},
    {kFloats, kMatrix, "outerProduct(`C`, `R`)"},
    {kFloat | kDouble, k1, "determinant(`Q`)"},
    {kFloats, kGen, "fma(`T`, `T`, `T`)"},
    {kFloats, kGen, "mix(`T`, `T`, `T`)"},
    {kFloats, kGen, "mix(`T`, `T`, `S`)"},
    {kFloat, kGen, "ldexp(`T`, `I` >> 30)"},
    {kFloats, k1, "dot(`V`, `V`)"},
    {kFloats, k1, "dot(`S`, `S`)"},
    {kFloats, k3, "cross(`T`, `T`)"},
    {kFloat | kDouble, kGen, "reflect(`T`, `T`)"},
};

constexpr Operation kFinal[] = {
    {kFloats, kAnyShape, "(`T` / (`T` + `$S`(5)))"},
    {kFloats, kAnyShape, "(`S` / (`T` - `$S`(5)))"},
    {kHalf | kFloat, kGen, "radians(`T`)"},
    {kHalf | kFloat, kGen, "degrees(`T`)"},
    {kHalf | kFloat, kGen, "sin(`T`)"},
    {kHalf | kFloat, kGen, "cos(`T`)"},
    {kHalf | kFloat, kGen, "tan(`T` / `$S`(4))"},
    {kHalf | kFloat, kGen, "asin(`T` / `$S`(5))"},
    {kHalf | kFloat, kGen, "acos(`T` / `$S`(5))"},
    {kHalf | kFloat, kGen, "atan(`T`)"},
    {kHalf | kFloat, kGen, "atan(`T` + `$S`(0.25), `T` + `$S`(0.25))"},
    {kHalf | kFloat, kGen, "sinh(`T`)"},
    {kHalf | kFloat, kGen, "cosh(`T`)"},
    {kHalf | kFloat, kGen, "tanh(`T`)"},
    {kHalf | kFloat, kGen, "asinh(`T`)"},
    {kHalf | kFloat, kGen, "acosh(`T` + `$S`(6))"},
    {kHalf | kFloat, kGen, "atanh(`T` / `$S`(5))"},
    {kHalf | kFloat, kGen, "pow(`T` + `$S`(5), `T`)"},
    {kHalf | kFloat, kGen, "exp(`T`)"},
    {kHalf | kFloat, kGen, "exp2(`T`)"},
    {kHalf | kFloat, kGen, "log(`T` + `$S`(5))"},
    {kHalf | kFloat, kGen, "log2(`T` + `$S`(5))"},
    {kFloats, kGen, "sqrt(abs(`T`))"},
    {kFloats, kGen, "inversesqrt(`T` + `$S`(5))"},
    {kFloats, kGen, "smoothstep(`S` - `$S`(5), `S` + `$S`(5), `T`)"},
    {kFloats, kGen, "smoothstep(`T` - `$S`(5), `T` + `$S`(5), `T`)"},
    {kFloats, k1, "length(`V`)"},
    {kFloats, k1, "distance(`V`, `V`)"},
    {kFloats, kGen, "normalize(`T` + `$S`(0.25))"},
    {kFloats, kGen, "refract(`T` / `$S`(8), `T` / `$S`(8), `$S`(0.75))"},
    {kFloat | kDouble, kSquareMatrix, "(inverse(`T` + `$T`(20)) * `$S`(20))"},
    {kFloat, k4, "unpackUnorm4x8(`u`)"},
    {kFloat, k4, "unpackSnorm4x8(`u`)"},
    {kFloat, k2, "unpackUnorm2x16(`u`)"},
    {kFloat, k2, "unpackSnorm2x16(`u`)"},
    {kFloat, kGen,
     "(spare_f[0].`all` = modf(`T`, spare_f[1].`all`), spare_f[0].`all` * 32 + spare_f[1].`all`)"},
    {kFloat, kGen,
     "(spare_f[0].`all` = frexp(`T`, spare_i[0].`all`), spare_f[0].`all` + spare_i[0].`all` * 4)"},
    {kUint, kGen,
     "(spare_u[0].`all` = uaddCarry(`T`, `T`, spare_u[1].`all`), (spare_u[0] - spare_u[1]).`all`)"},
    {kUint, kGen,
     "(spare_u[0].`all` = usubBorrow(`T`, `T`, spare_u[1].`all`), (spare_u[0] - "
     "spare_u[1]).`all`)"},
    {kUint, kGen,
     "(umulExtended(`T`, `T`, spare_u[0].`all`, spare_u[1].`all`), (spare_u[0] - "
     "spare_u[1]).`all`)"},
    {kInt, kGen,
     "(imulExtended(`T`, `T`, spare_i[0].`all`, spare_i[1].`all`), (spare_i[0] - "
     "spare_i[1]).`all`)"},
};

constexpr Operation kSubgroup[] = {
    {kBool, k1, "subgroupElect()"},
    {kBool, k1, "subgroupAll(`b`)"},
    {kBool, k1, "subgroupAny(`b`)"},
    {kBool, k1, "subgroupAllEqual(`W`)"},
    {kBool, k1, "anyInvocation(`b`)"},
    {kBool, k1, "allInvocations(`b`)"},
    {kBool, k1, "allInvocationsEqual(`b`)"},
    {kUint, k4, "subgroupBallot(`b`)"},
    {kUint, k4, "(gl_SubgroupLtMask ^ gl_SubgroupGeMask << 8 ^ gl_SubgroupEqMask << 16)"},
    {kBool, k1, "subgroupInverseBallot(subgroupBallot(`b`))"},
    {kBool, k1, "subgroupBallotBitExtract(`uvec4`, `u` & 3u)"},
    {kUint, k1, "subgroupBallotBitCount(`uvec4`)"},
    {kUint, k1, "subgroupBallotInclusiveBitCount(`uvec4`)"},
    {kUint, k1, "subgroupBallotExclusiveBitCount(`uvec4`)"},
    {kUint, k1, "subgroupBallotFindLSB(`uvec4` | 8u)"},
    {kUint, k1, "subgroupBallotFindMSB(`uvec4` | 1u)"},
    {kAnyScalar, kGen, "subgroupBroadcast(`T`, 2u)"},
    {kAnyScalar, kGen, "subgroupBroadcastFirst(`T`)"},
    {kAnyScalar, kGen, "subgroupShuffle(`T`, `u` & 3u)"},
    {kAnyScalar, kGen, "subgroupShuffleXor(`T`, 3u)"},
    {kAnyScalar, kGen, "mix(`T`, subgroupShuffleUp(`T`, 1u), `$B`(lane & 1u))"},
    {kAnyScalar, kGen, "mix(subgroupShuffleDown(`T`, 1u), `T`, `$B`(lane & 1u))"},
    {kAnyScalar, kGen, "subgroupRotate(`T`, 3u)"},
    {kAnyScalar, kGen, "subgroupClusteredRotate(`T`, 1u, 4u)"},
    {kAnyScalar, kGen, "subgroupQuadBroadcast(`T`, 1u)"},
    {kAnyScalar, kGen, "subgroupQuadSwapHorizontal(`T`)"},
    {kAnyScalar, kGen, "subgroupQuadSwapVertical(`T`)"},
    {kAnyScalar, kGen, "subgroupQuadSwapDiagonal(`T`)"},
    {kNumbers, kGen, "subgroupAdd(`T`)"},
    {kNumbers, kGen, "subgroupMin(`T`)"},
    {kNumbers, kGen, "subgroupMax(`T`)"},
    {kNumbers & ~kHalf, kGen, "subgroupMul(`T`)"},
    {kNumbers, kGen, "subgroupInclusiveAdd(`T`)"},
    {kNumbers, kGen, "subgroupInclusiveMax(`T`)"},
    {kNumbers, kGen, "subgroupExclusiveAdd(`T`)"},
    {kIntegers, kGen, "subgroupExclusiveMin(`T`)"},
    {kNumbers, kGen, "subgroupClusteredMul(`T`, 2u)"},
    {kNumbers, kGen, "subgroupClusteredMax(`T`, 4u)"},
    {kIntegers | kBool, kGen, "subgroupAnd(`T`)"},
    {kIntegers | kBool, kGen, "subgroupInclusiveOr(`T`)"},
    {kIntegers | kBool, kGen, "subgroupExclusiveXor(`T`)"},
    {kIntegers | kBool, kGen, "subgroupClusteredXor(`T`, 2u)"},
};

}  // namespace

bool Operation::Gives(const GlslType& type) const {
  ShapeSet shape = 1U << type.rows;
  if (type.is_matrix()) shape = type.rows == type.columns ? kSquareMatrix : kOblongMatrix;
  return type.IsOf(scalars) && (shapes & shape) != 0;
}

std::span<const Operation> TameOperations() { return kTame; }
std::span<const Operation> ExactOperations() { return kExact; }
std::span<const Operation> FinalOperations() { return kFinal; }
std::span<const Operation> SubgroupOperations() { return kSubgroup; }

}  // namespace glslang_ext::test
