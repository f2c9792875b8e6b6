#include "glslang-ext/types/type_table.h"

#include <algorithm>

#include "glslang-ext/base/hash.h"
#include "glslang-ext/types/spirv_form.h"

namespace glslang_ext {
namespace {

// Far above any limit, and low enough that one more array dimension cannot overflow.
constexpr uint64_t kSaturatedSize = UINT32_MAX;

uint64_t HashWith(uint64_t hash, Extent extent) {
  return MixHash(MixHash(hash, extent.value), reinterpret_cast<uintptr_t>(extent.specialized));
}

}  // namespace

Type* TypeTable::New(TypeKind kind) {
  Type* type = arena_.New<Type>();
  type->kind = kind;
  type->contents = Bit(kind);
  type->index = count_++;
  type->flat_size = 1;
  return type;
}

const Type* TypeTable::MakeBasic(Scalar scalar, uint32_t rows, uint32_t columns) {
  CHECK(columns == 1 || (rows > 1 && IsFloating(scalar)));
  Type* type = New(columns > 1 ? TypeKind::kMatrix
                   : rows > 1  ? TypeKind::kVector
                               : TypeKind::kScalar);
  type->scalar = scalar;
  type->rows = rows;
  type->columns = columns;
  type->contents |= Bit(scalar);
  type->flat_size = uint64_t{rows} * columns;
  if (!type->IsScalar()) type->element = Basic(scalar, type->IsMatrix() ? rows : 1);
  return type;
}

const Type* TypeTable::Image(TypeKind kind, Scalar texel, ImageShape shape) {
  for (const Type* known : images_) {
    if (known->kind == kind && known->scalar == texel && known->image == shape) return known;
  }
  Type* type = New(kind);
  type->scalar = texel;
  type->image = shape;
  return images_.emplace_back(type);
}

const Type* TypeTable::WithScalar(const Type* type, Scalar scalar) {
  if (type->Is(TypeKind::kCooperativeMatrix)) return CooperativeMatrix(scalar, *type->cooperative);
  if (!type->IsLongVector()) return Basic(scalar, type->rows, type->columns);
  return Vector(scalar, type->length.specialized != nullptr ? type->length : Extent{type->rows},
                type->Contains(kCooperativeVectorBit));
}

const Type* TypeTable::Vector(Scalar scalar, Extent length, bool is_cooperative) {
  const bool is_fixed = length.specialized == nullptr;
  if (is_fixed && !is_cooperative && length.value >= 2 && length.value <= 4)
    return Basic(scalar, length.value);
  const Type wanted{.kind = TypeKind::kVector,
                    .scalar = scalar,
                    .rows = static_cast<uint16_t>(std::max(length.value, 1U)),
                    .contents = Bit(TypeKind::kVector) | Bit(scalar) | kLongVectorBit |
                                (is_cooperative ? kCooperativeVectorBit : 0) |
                                (is_fixed ? 0 : kSpecializedArrays | kSpecializedVectorBit),
                    .length = is_fixed ? Extent{} : length};
  const uint64_t key = HashWith(wanted.contents, length);
  for (auto [at, end] = templates_.equal_range(key); at != end; ++at) {
    if (at->second->scalar == scalar && HaveOneShape(at->second, &wanted)) return at->second;
  }
  Type* type = arena_.New<Type>(wanted);
  type->index = count_++;
  type->flat_size = type->rows;
  type->element = Basic(scalar);
  return templates_.emplace(key, type)->second;
}

const Type* TypeTable::Tensor(TypeKind kind, const TensorShape& shape) {
  uint64_t key = HashWith(HashWith(Bit(kind), shape.dimensions), shape.mode);
  for (const Extent place : shape.permutation) key = HashWith(key, place);
  for (auto [at, end] = templates_.equal_range(key); at != end; ++at) {
    if (at->second->Is(kind) && *at->second->tensor == shape) return at->second;
  }
  Type* type = New(kind);
  type->tensor = arena_.New<TensorShape>(shape);
  return templates_.emplace(key, type)->second;
}

const Type* TypeTable::CooperativeMatrix(Scalar scalar, const CooperativeShape& shape) {
  uint64_t key = 0;
  for (const Extent extent : {shape.scope, shape.rows, shape.columns, shape.use})
    key = HashWith(key, extent);
  for (auto [at, end] = templates_.equal_range(key); at != end; ++at) {
    const Type* known = at->second;
    if (known->Is(TypeKind::kCooperativeMatrix) && known->scalar == scalar &&
        *known->cooperative == shape)
      return known;
  }
  Type* type = New(TypeKind::kCooperativeMatrix);
  type->scalar = scalar;
  type->contents |= Bit(scalar);
  type->element = Basic(scalar);
  type->cooperative = arena_.New<CooperativeShape>(shape);
  return templates_.emplace(key, type)->second;
}

const Type* TypeTable::Spirv(const SpirvForm& form) {
  uint64_t key = form.number;
  uint32_t depth = 0;
  for (const SpirvOperand& operand : form.operands) {
    key = MixHash(key, operand.type != nullptr ? operand.type->index : operand.word);
    if (operand.type != nullptr) depth = std::max(depth, operand.type->depth + 1);
  }
  for (auto [known, end] = spirv_types_.equal_range(key); known != end; ++known) {
    const SpirvForm& other = *known->second->spirv;
    if (other.number == form.number && other.set == form.set &&
        std::equal(form.operands.begin(), form.operands.end(), other.operands.begin(),
                   other.operands.end()))
      return known->second;
  }
  Type* type = New(TypeKind::kSpirv);
  type->spirv = &form;
  type->depth = depth;
  return spirv_types_.emplace(key, type)->second;
}

Type* TypeTable::NewArray(const Type* element, Extent length) {
  Type* type = New(TypeKind::kArray);
  type->element = element;
  type->length = length;
  type->contents |= element->contents | (length.specialized != nullptr ? kSpecializedArrays : 0);
  type->depth = element->depth + 1;
  type->nested_members = element->nested_members;
  type->flat_size = std::min(element->flat_size * length.value, kSaturatedSize);
  return type;
}

const Type* TypeTable::Array(const Type* element, Extent length) {
  const uint64_t key = HashWith(element->index, length);
  for (auto [known, end] = arrays_.equal_range(key); known != end; ++known) {
    if (known->second->element == element && known->second->length == length) return known->second;
  }
  return arrays_.emplace(key, NewArray(element, length))->second;
}

const Type* TypeTable::NewUnsizedArray(const Type* element) {
  Type* type = NewArray(element, {.value = 1});
  type->sizing = Sizing::kImplicit;
  type->contents |= kUnsizedArrays;
  return type;
}

const Type* TypeTable::WithInnermost(const Type* type, const Type* innermost) {
  if (!type->IsArray()) return innermost;
  const Type* element = WithInnermost(type->element, innermost);
  return type->IsUnsizedArray() ? NewUnsizedArray(element) : Array(element, type->length);
}

const Type* TypeTable::NewStruct(Name name, std::span<Member> members, const Qualifiers* block) {
  Type* type = New(TypeKind::kStruct);
  type->name = name;
  type->members = members;
  type->block = block;
  type->flat_size = 0;
  for (const Member& member : members) {
    type->contents |= member.type->contents;
    type->nested_members += 1 + member.type->nested_members;
    type->depth = std::max(type->depth, member.type->depth + 1);
    type->flat_size = std::min(type->flat_size + member.type->flat_size, kSaturatedSize);
  }
  return type;
}

Type* TypeTable::NewHandle(TypeKind kind, Name name) {
  Type* type = New(kind);
  type->name = name;
  return type;
}

}  // namespace glslang_ext
