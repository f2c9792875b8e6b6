#pragma once

#include <unordered_map>
#include <vector>

#include "glslang-ext/base/arena.h"
#include "glslang-ext/types/type.h"

namespace glslang_ext {

// Makes the types of one compilation, each when it is first asked for.
class TypeTable {
 public:
  explicit TypeTable(Arena& arena) : arena_(arena) {}

  // A scalar, a vector of `rows`, or a matrix.
  const Type* Basic(Scalar scalar, uint32_t rows = 1, uint32_t columns = 1) {
    SLOW_CHECK(rows - 1 < 4 && columns - 1 < 4);
    const Type*& type = basic_[static_cast<int>(scalar)][rows - 1][columns - 1];
    if (type == nullptr) type = MakeBasic(scalar, rows, columns);
    return type;
  }
  const Type* Bool() { return Basic(Scalar::kBool); }
  const Type* Int() { return Basic(Scalar::kInt); }
  const Type* Uint() { return Basic(Scalar::kUint); }
  const Type* Float() { return Basic(Scalar::kFloat); }
  const Type* Void() { return Simple(TypeKind::kVoid); }
  const Type* Error() { return Simple(TypeKind::kError); }

  // A type that its kind describes fully.
  const Type* Simple(TypeKind kind) { return Image(kind, Scalar::kFloat, {}); }
  const Type* Image(TypeKind kind, Scalar texel, ImageShape shape);
  // The shape of a basic type or cooperative matrix, with other components.
  const Type* WithScalar(const Type* type, Scalar scalar);
  // Of any length, and so perhaps a plain one.
  const Type* Vector(Scalar scalar, Extent length, bool is_cooperative = false);
  const Type* Tensor(TypeKind kind, const TensorShape& shape);
  const Type* CooperativeMatrix(Scalar scalar, const CooperativeShape& shape);
  // Forms with equal operands give one type, which has the requirements of the first.
  const Type* Spirv(const SpirvForm& form);
  const Type* Array(const Type* element, Extent length);
  const Type* NewUnsizedArray(const Type* element);
  // `type`'s array dimensions, if any, around `innermost`.
  const Type* WithInnermost(const Type* type, const Type* innermost);
  const Type* NewStruct(Name name, std::span<Member> members, const Qualifiers* block = nullptr);
  // A kReference or kBuffer, whose `element` the caller sets.
  Type* NewHandle(TypeKind kind, Name name);

 private:
  Type* New(TypeKind kind);
  Type* NewArray(const Type* element, Extent length);
  const Type* MakeBasic(Scalar scalar, uint32_t rows, uint32_t columns);

  Arena& arena_;
  uint32_t count_ = 0;
  const Type* basic_[kScalarCount][4][4] = {};
  std::vector<const Type*> images_;
  // These by a hash.
  std::unordered_multimap<uint64_t, const Type*> templates_;  // What takes angle brackets.
  std::unordered_multimap<uint64_t, const Type*> arrays_;
  std::unordered_multimap<uint64_t, const Type*> spirv_types_;
};

}  // namespace glslang_ext
