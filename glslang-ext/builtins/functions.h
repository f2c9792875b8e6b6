#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "glslang-ext/base/availability.h"
#include "glslang-ext/types/operators.h"
#include "glslang-ext/types/type_table.h"

namespace glslang_ext {

// How a call becomes SPIR-V, and what Lowering::detail means for it.
enum class Form : uint8_t {
  kExtended,     // A GLSL.std.450 instruction on the arguments.
  kInstruction,  // A core instruction on the arguments.
  kTwoResults,   // A GLSL.std.450 instruction that gives the result and the `out` argument.
  kCarry,        // A core instruction that gives the result and the `out` argument.
  kWideProduct,  // A core instruction that gives the two `out` arguments, in reverse.
  kResizedBits,  // The 32-bit instruction of the form in `detail`, on integers of another width.
  kSelect,
  kMatrixByColumn,
  kInSinglePrecision,  // A core instruction, on the arguments as 32-bit floats.
  kTrinary,            // An instruction of SPV_AMD_shader_trinary_minmax on the arguments.
  kIntegerDot,         // detail: whether the operands are packed.
  kDerivative,
  kClock,     // detail: the scope.
  kSubgroup,  // detail: the group operation, or kNoDetail.
  kQuadSwap,  // detail: the direction.
  kPartition,
  kWideBallot,
  kByComponent,     // A core instruction on each component of the first argument.
  kControlBarrier,  // detail: the execution scope.
  kMemoryBarrier,   // detail: the storage semantics. The "opcode" is the scope.
  kScopedBarrier,
  kAtomic,
  kRayCall,
  kHitObject,
  kRayQuery,  // A bool argument selects the intersection.
  kEmitMeshTasks,
  kAttachmentRead,
  kPrintf,
  kAbort,
  kOpenSignature,  // The parameters depend on the arguments, by rules for each opcode.
  kCooperativeLoad,
  kCooperativeStore,
  kCooperativeMultiply,
  // The signatures of those below follow from the image; detail: TextureVariant bits.
  kSample,
  kFetch,
  kGather,
  kQuerySize,
  kQueryLod,
  kQueryLevels,
  kQuerySamples,
  kImageRead,
  kImageWrite,
  kImageAtomic,
};

enum TextureVariant : uint16_t {
  kProjective = 1 << 0,
  kWithLod = 1 << 1,
  kWithGradient = 1 << 2,
  kWithOffset = 1 << 3,
  kWithOffsets = 1 << 4,
  kWithMinLod = 1 << 5,
  kSparse = 1 << 6,
  kOnStorageImage = 1 << 7,
  kOnSubpassInput = 1 << 8,
};

struct Lowering {
  static constexpr uint16_t kNoDetail = 0xffff;

  uint32_t OpcodeFor(Scalar scalar) const {
    if (scalar == Scalar::kBool) return opcodes[3];
    return opcodes[IsFloating(scalar) ? 0 : IsSigned(scalar) ? 1 : 2];
  }

  Form form = Form::kInstruction;
  std::array<uint16_t, 4> opcodes{};  // For floats, signed and unsigned integers, and bools.
  uint16_t capability = 0;
  uint16_t detail = kNoDetail;
};

enum class Passing : uint8_t {
  kIn,
  kOut,
  kInOut,
  kConstant,     // A constant expression.
  kMemory,       // The argument itself, which is in a buffer or in shared memory.
  kInterpolant,  // The argument itself, which is a stage input.
};

// What an argument of an image function or an atomic is for.
enum class Role : uint8_t {
  kOperand,
  kImage,
  kCoordinate,
  kCompare,
  kLod,
  kBias,
  kGradient,
  kOffset,
  kOffsets,
  kSample,
  kComponent,
  kMinLod,
  kTexel,
  // The locations of variables, which the checker replaces with the variables.
  kPayload,
  kCallableData,
  kHitAttributes,
  kScope,
  kStorageSemantics,
  kSemantics,
  kWidened,  // A scalar that stands for each component of the result.
};

constexpr bool IsLocation(Role role) {
  return role >= Role::kPayload && role <= Role::kHitAttributes;
}

// A parameter or result in terms of a row's generic scalar and size.
struct Pattern {
  enum Shape : uint8_t {
    kAbsent,
    kVoid,
    kFixed,    // `size` components.
    kGeneric,  // A scalar or vector of the generic size.
    kMatrix,   // The generic size in rows, and the generic count of columns.
    kTransposed,
    kSquare,
    kRow,
    kMat4x3,
    kTriangle,  // vec3[3]
    kAccelerationStructure,
    kRayQuery,
    kHitObject,
    kNvHitObject,
    kAttachment,
  };
  enum Element : uint8_t { kGiven, kSame, kAsSigned, kAsUnsigned };

  constexpr Pattern As(Passing how) const {
    Pattern changed = *this;
    changed.passing = how;
    return changed;
  }
  constexpr Pattern For(Role what) const {
    Pattern changed = *this;
    changed.role = what;
    return changed;
  }

  Shape shape = kAbsent;
  Element element = kGiven;
  Scalar scalar = Scalar::kFloat;
  uint8_t size = 1;
  Passing passing = Passing::kIn;
  Role role = Role::kOperand;
};

constexpr size_t kMaxBuiltinParameters = 14;

// A family of overloads.
struct BuiltinFunction {
  std::string_view name;
  Pattern result;
  std::array<Pattern, kMaxBuiltinParameters> parameters;
  ScalarSet scalars;  // What the generic scalar may be.
  Lowering lowering;
  Availability availability = kAlways;
  uint8_t min_size = 1;  // Of the generic size.
};

struct Parameter {
  const Type* type = nullptr;
  Passing passing = Passing::kIn;
  Role role = Role::kOperand;
};

// One overload.
struct Signature {
  void Add(const Type* type, Role role = Role::kOperand, Passing passing = Passing::kIn) {
    parameters[count++] = {type, passing, role};
  }

  const BuiltinFunction* function = nullptr;
  const Type* result = nullptr;
  Scalar scalar = Scalar::kFloat;  // The generic one, or an image's texel.
  uint8_t count = 0;
  Availability extra = kAlways;  // What this overload needs beyond its function's availability.
  std::array<Parameter, kMaxBuiltinParameters> parameters;
};

std::array<std::span<const BuiltinFunction>, 6> BuiltinFunctionTables();
// The rows of a name; none if it is no built-in function.
std::span<const BuiltinFunction> FindBuiltinFunction(Name name);

// Appends the overloads of `function` that could take arguments of these shapes, with the generic
// scalar among `scalars`.
void AddOverloads(const BuiltinFunction& function, std::span<const Type* const> arguments,
                  ScalarSet scalars, TypeTable& types, std::vector<Signature>& overloads);

// Computes a call on constants into `result`. False for a function that cannot be folded.
bool FoldBuiltin(const Signature& signature, std::span<const Constant> arguments,
                 std::span<Value> result);
// The same for the instruction that a call becomes: `scalar` is the generic one, and `type` the
// result's.
bool FoldInstruction(Form form, uint32_t opcode, Scalar scalar, const Type* type,
                     std::span<const Constant> arguments, std::span<Value> result);

}  // namespace glslang_ext
