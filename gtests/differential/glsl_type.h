#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The generators' own model of GLSL's types, which shares nothing with the compiler's.
namespace glslang_ext::test {

enum class GlslScalar : uint8_t {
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

using GlslScalarSet = uint32_t;

template <typename... Scalars>
constexpr GlslScalarSet SetOf(Scalars... scalars) {
  return ((1U << static_cast<int>(scalars)) | ...);
}

constexpr GlslScalarSet kSigned =
    SetOf(GlslScalar::kInt8, GlslScalar::kInt16, GlslScalar::kInt, GlslScalar::kInt64);
constexpr GlslScalarSet kUnsigned = kSigned << 1;
constexpr GlslScalarSet kIntegers = kSigned | kUnsigned;
constexpr GlslScalarSet kFloats = SetOf(GlslScalar::kHalf, GlslScalar::kFloat, GlslScalar::kDouble);
constexpr GlslScalarSet kNumbers = kIntegers | kFloats;
constexpr GlslScalarSet kAnyScalar = kNumbers | SetOf(GlslScalar::kBool);

std::vector<GlslScalar> MembersOf(GlslScalarSet set);

struct StructType;

struct GlslType {
  // The scalar or vector type with that name.
  static GlslType Named(std::string_view name);

  std::string Name() const;
  int Bits() const;
  // Of an array, a matrix or a vector.
  int Length() const;
  GlslType Element() const;

  GlslType With(GlslScalar other) const { return {other, rows, columns}; }
  bool is_array() const { return !sizes.empty(); }
  bool is_aggregate() const { return is_array() || structure != nullptr; }
  bool is_matrix() const { return !is_aggregate() && columns > 1; }
  bool is_scalar_or_vector() const { return !is_aggregate() && columns == 1; }
  bool is_scalar() const { return is_scalar_or_vector() && rows == 1; }
  bool IsOf(GlslScalarSet set) const { return !is_aggregate() && (set & SetOf(scalar)) != 0; }
  bool operator==(const GlslType&) const = default;

  GlslScalar scalar = GlslScalar::kFloat;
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
