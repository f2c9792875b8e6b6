#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>

#include "glslang-ext/base/check.h"
#include "glslang-ext/base/name.h"
#include "glslang-ext/base/span.h"
#include "glslang-ext/types/qualifiers.h"
#include "glslang-ext/types/scalar.h"

namespace glslang_ext {

struct Expr;
struct Type;

enum class TypeKind : uint8_t {
  kError,  // Of something already reported; it matches everything, so no error follows from it.
  kVoid,
  kString,
  kFunction,  // Its name, as an argument.
  kScalar,
  kVector,  // Long and cooperative ones too.
  kMatrix,
  kCooperativeMatrix,
  kTensorLayout,
  kTensorView,
  kSpirv,  // A `spirv_type`: a value that can be copied, and has no operators.
  kArray,
  kStruct,     // Blocks too.
  kReference,  // A `buffer_reference`: the address of a block.
  kBuffer,     // The descriptor of a uniform or storage block, in a heap.
  kTexture,
  kSampler,
  kCombinedSampler,
  kStorageImage,
  kSubpassInput,
  kAccelerationStructure,
  kAttachment,  // A colour attachment as a tile image. No descriptor stands for it.
  kHitObject,
  kNvHitObject,
  kRayQuery,
};

// What a type holds at any depth: a ScalarSet, a bit for each TypeKind, and the five below.
using Contents = uint64_t;
constexpr Contents Bit(TypeKind kind) {
  return Contents{1} << (kScalarCount + 5 + static_cast<int>(kind));
}
constexpr Contents kUnsizedArrays = Contents{1} << kScalarCount;
constexpr Contents kSpecializedArrays = kUnsizedArrays << 1;  // And such vectors.
// Any vector but those of 2, 3 or 4 components that GLSL has always had.
constexpr Contents kLongVectorBit = kUnsizedArrays << 2;
constexpr Contents kCooperativeVectorBit = kUnsizedArrays << 3;
constexpr Contents kSpecializedVectorBit = kUnsizedArrays << 4;  // Only `shared` memory takes it.
static_assert(Bit(TypeKind::kRayQuery) != 0, "there are more scalars and kinds than bits");
constexpr Contents kDescriptors = Bit(TypeKind::kBuffer) | Bit(TypeKind::kTexture) |
                                  Bit(TypeKind::kSampler) | Bit(TypeKind::kCombinedSampler) |
                                  Bit(TypeKind::kStorageImage) | Bit(TypeKind::kSubpassInput) |
                                  Bit(TypeKind::kAccelerationStructure);
constexpr Contents kHitObjectTypes = Bit(TypeKind::kHitObject) | Bit(TypeKind::kNvHitObject);
// The opaque types that are variables of the shader's own.
constexpr Contents kRayStates = Bit(TypeKind::kRayQuery) | kHitObjectTypes;
constexpr Contents kOpaques = kDescriptors | kRayStates | Bit(TypeKind::kAttachment);
// Values that have no layout, and so live only in an invocation's own variables.
constexpr Contents kWithoutLayout = Bit(TypeKind::kCooperativeMatrix) | kCooperativeVectorBit |
                                    Bit(TypeKind::kTensorLayout) | Bit(TypeKind::kTensorView) |
                                    kSubByteScalars;

enum class Dimension : uint8_t { k1D, k2D, k3D, kCube, kRect, kBuffer };

struct ImageShape {
  Dimension dimension = Dimension::k2D;
  bool is_arrayed = false;
  bool is_multisampled = false;
  bool is_shadow = false;

  // Coordinates within one layer. A cube is addressed by a direction.
  uint32_t axes() const {
    if (dimension == Dimension::k1D || dimension == Dimension::kBuffer) return 1;
    return dimension == Dimension::k3D || dimension == Dimension::kCube ? 3 : 2;
  }
  friend bool operator==(ImageShape, ImageShape) = default;
};

// A number that is part of a type. Equal specialization expressions share one Expr.
struct Extent {
  uint32_t value = 0;  // The default, if it is specialized.
  const Expr* specialized = nullptr;

  friend bool operator==(Extent, Extent) = default;
};

struct CooperativeShape {
  Extent scope, rows, columns, use;

  friend bool operator==(const CooperativeShape&, const CooperativeShape&) = default;
};

struct TensorShape {
  static constexpr uint32_t kMaxDimensions = 5;

  Extent dimensions;
  Extent mode;  // How a layout clamps, or whether a view has dimensions of its own.
  std::array<Extent, kMaxDimensions> permutation{};

  friend bool operator==(const TensorShape&, const TensorShape&) = default;
};

enum class Sizing : uint8_t {
  kExplicit,
  kImplicit,  // `length` grows with each constant index, until the end of the shader.
  kRuntime,
};

struct BuiltinVariable;

struct Member {
  Name name;
  const Type* type = nullptr;
  Span span;
  Qualifiers qualifiers;
  const BuiltinVariable* builtin = nullptr;
};

// Types are equal exactly when their addresses are. Each struct, reference, buffer and unsized
// array is a type of its own; the others are interned by TypeTable.
struct Type {
  bool Is(TypeKind other) const { return kind == other; }
  bool Contains(Contents what) const { return (contents & what) != 0; }
  bool IsError() const { return Contains(Bit(TypeKind::kError)); }
  bool IsScalar() const { return kind == TypeKind::kScalar; }
  bool IsVector() const { return kind == TypeKind::kVector; }
  bool IsLongVector() const { return IsVector() && Contains(kLongVectorBit); }
  bool IsMatrix() const { return kind == TypeKind::kMatrix; }
  bool IsArray() const { return kind == TypeKind::kArray; }
  bool IsStruct() const { return kind == TypeKind::kStruct; }
  bool IsScalarOrVector() const { return IsScalar() || IsVector(); }
  // A scalar, vector or matrix, of bool too.
  bool IsBasic() const { return IsScalarOrVector() || IsMatrix(); }
  bool IsScalarOf(ScalarSet scalars) const { return IsScalar() && Contains(scalars); }
  bool IsUnsizedArray() const { return IsArray() && sizing != Sizing::kExplicit; }
  bool IsRuntimeArray() const { return IsArray() && sizing == Sizing::kRuntime; }
  bool IsAggregate() const { return IsArray() || IsStruct(); }

  // What is under all array dimensions.
  const Type* Innermost() const { return IsArray() ? element->Innermost() : this; }
  // The members, elements, columns or components.
  uint32_t PartCount() const;
  const Type* Part(uint32_t i) const {
    SLOW_CHECK(IsStruct() ? i < members.size() : element != nullptr);
    return IsStruct() ? members[i].type : element;
  }

  TypeKind kind = TypeKind::kError;
  Scalar scalar = Scalar::kFloat;  // Of a basic type, cooperative matrix or texel.
  uint16_t rows = 1;               // A vector's size; if that is specialized, see `length`.
  uint8_t columns = 1;
  ImageShape image;
  Contents contents = 0;
  uint32_t index = 0;           // Dense, for side tables.
  uint32_t depth = 0;           // Of arrays and structs.
  uint64_t nested_members = 0;  // At all depths; an array counts as one element.
  uint64_t flat_size = 0;       // The scalars and handles in it, saturating.
  // An array's element, a matrix's column, a vector's or cooperative matrix's component, or the
  // block of a buffer or reference. A forward-declared reference has none yet.
  const Type* element = nullptr;
  // An unsized array learns its size from the uses that follow its declaration.
  mutable Sizing sizing = Sizing::kExplicit;
  mutable Extent length;
  union {
    const CooperativeShape* cooperative = nullptr;
    const TensorShape* tensor;
    const SpirvForm* spirv;
  };
  Name name;
  std::span<Member> members;
  const Qualifiers* block = nullptr;  // Set exactly for a block.
};

// Whether two basic types differ in nothing but their scalars.
inline bool HaveOneShape(const Type* a, const Type* b) {
  return a->IsBasic() && a->kind == b->kind && a->rows == b->rows && a->columns == b->columns &&
         a->length == b->length && ((a->contents ^ b->contents) & kCooperativeVectorBit) == 0;
}

// As GLSL spells it.
std::string ToString(const Type* type);

}  // namespace glslang_ext
