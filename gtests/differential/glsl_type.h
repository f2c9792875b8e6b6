#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The generators' own model of GLSL's types, which shares nothing with the compiler's.
namespace glslang_ext::test {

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
  kHalf,
  kFloat,
  kDouble,
};

using ScalarSet = uint32_t;

template <typename... Scalars>
constexpr ScalarSet SetOf(Scalars... scalars) {
  return ((1U << static_cast<int>(scalars)) | ...);
}

constexpr ScalarSet kSigned = SetOf(Scalar::kInt8, Scalar::kInt16, Scalar::kInt, Scalar::kInt64);
constexpr ScalarSet kUnsigned = kSigned << 1;
constexpr ScalarSet kIntegers = kSigned | kUnsigned;
constexpr ScalarSet kFloats = SetOf(Scalar::kHalf, Scalar::kFloat, Scalar::kDouble);
constexpr ScalarSet kNumbers = kIntegers | kFloats;
constexpr ScalarSet kAnyScalar = kNumbers | SetOf(Scalar::kBool);

std::vector<Scalar> MembersOf(ScalarSet set);

struct StructType;

struct GlslType {
  // The scalar or vector type with that name.
  static GlslType Named(std::string_view name);

  std::string Name() const;
  int Bits() const;
  // Of an array, a matrix or a vector.
  int Length() const;
  GlslType Element() const;

  GlslType With(Scalar other) const { return {other, rows, columns}; }
  bool is_array() const { return !sizes.empty(); }
  bool is_aggregate() const { return is_array() || structure != nullptr; }
  bool is_matrix() const { return !is_aggregate() && columns > 1; }
  bool is_scalar_or_vector() const { return !is_aggregate() && columns == 1; }
  bool is_scalar() const { return is_scalar_or_vector() && rows == 1; }
  bool IsOf(ScalarSet set) const { return !is_aggregate() && (set & SetOf(scalar)) != 0; }
  bool operator==(const GlslType&) const = default;

  Scalar scalar = Scalar::kFloat;
  int rows = 1;
  int columns = 1;
  const StructType* structure = nullptr;
  std::vector<int> sizes;  // From the outermost.
};

struct StructType {
  std::string name;
  std::vector<GlslType> members;  // Called m0, m1 and so on.
};

}  // namespace glslang_ext::test
