#include <algorithm>
#include <array>
#include <optional>

#include "glslang-ext/base/name_index.h"
#include "glslang-ext/builtins/keywords.h"

namespace glslang_ext {
namespace {

constexpr Availability kLongImages = Under(Extension::kShaderImageInt64);
constexpr Availability kTexelBuffers =
    Since(140, 320).Or({Extension::kTextureBuffer, Extension::kOesTextureBuffer});
constexpr Availability kCubeArrays =
    Since(140, 320).Or({Extension::kTextureCubeMapArray, Extension::kOesTextureCubeMapArray});
constexpr Availability kMultisampleArrays =
    Since(140, 320).Or(Extension::kTextureStorageMultisample2dArray);
constexpr Availability kRayQueries = Under(Extension::kRayQuery);
constexpr Availability kSizedInts =
    UnderExplicitTypes(Extension::kShaderExplicitArithmeticTypesInt32);
constexpr Availability kSizedFloats =
    UnderExplicitTypes(Extension::kShaderExplicitArithmeticTypesFloat32);
constexpr Availability kSizedDoubles =
    UnderExplicitTypes(Extension::kShaderExplicitArithmeticTypesFloat64);

struct ScalarName {
  std::string_view name;
  std::string_view prefix;  // Of its vectors and matrices.
  Scalar scalar;
  const Availability* availability;  // Null for everywhere.
};

constexpr ScalarName kAliases[] = {
    {"int32_t", "i32", Scalar::kInt, &kSizedInts},
    {"uint32_t", "u32", Scalar::kUint, &kSizedInts},
    {"float32_t", "f32", Scalar::kFloat, &kSizedFloats},
    {"float64_t", "f64", Scalar::kDouble, &kSizedDoubles},
};

// Where each scalar's own name is a type.
constexpr auto kDeclarable = [] {
  std::array<Availability, kScalarCount> all;
  for (size_t i = 0; i < all.size(); ++i)
    all[i] = kScalarRows[i].arithmetic.Or(kScalarRows[i].storage);
  // The other extensions give only `float64_t`.
  all[static_cast<int>(Scalar::kDouble)].extensions = {Extension::kGpuShaderFp64,
                                                       Extension::kVertexAttrib64bit};
  return all;
}();

// Those that need no extension come first, as they are looked for most.
constexpr auto kScalarNames = [] {
  std::array<ScalarName, kScalarCount + std::size(kAliases)> names{};
  ScalarName* next = names.data();
  for (const bool is_core : {true, false}) {
    for (int i = kScalarCount - 1; i >= 0; --i) {
      const ScalarRow& row = kScalarRows[i];
      if ((row.capability == spv::CapabilityShader) == is_core)
        *next++ = {row.name, row.prefix, row.scalar, is_core ? nullptr : &kDeclarable[i]};
    }
  }
  for (const ScalarName& alias : kAliases) *next++ = alias;
  return names;
}();

inline bool Strip(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// The 2, 3 or 4 that `text` starts with, else 0.
uint32_t StripSize(std::string_view& text) {
  return Strip(text, "2") ? 2 : Strip(text, "3") ? 3 : Strip(text, "4") ? 4 : 0;
}

Word TypeWord(const Type* type, const Availability* availability = nullptr) {
  return {.kind = WordKind::kType, .type = type, .availability = availability};
}

std::optional<Word> ClassifyVectorOrMatrix(std::string_view rest, const ScalarName& name,
                                           TypeTable& types) {
  if (Strip(rest, "vec")) {
    const uint32_t size = StripSize(rest);
    if (size != 0 && rest.empty())
      return TypeWord(types.Basic(name.scalar, size), name.availability);
  } else if ((Bit(name.scalar) & kFloats) != 0 && Strip(rest, "mat")) {
    const uint32_t columns = StripSize(rest);
    const uint32_t rows = Strip(rest, "x") ? StripSize(rest) : columns;
    if (columns != 0 && rows != 0 && rest.empty()) {
      return TypeWord(types.Basic(name.scalar, rows, columns),
                      WidthOf(name.scalar) < 32 ? &ArithmeticOn(name.scalar) : name.availability);
    }
  }
  return std::nullopt;
}

std::optional<ImageShape> ParseImageShape(std::string_view rest) {
  constexpr std::pair<std::string_view, Dimension> kDimensions[] = {
      {"1D", Dimension::k1D}, {"2DRect", Dimension::kRect}, {"2D", Dimension::k2D},
      {"3D", Dimension::k3D}, {"Cube", Dimension::kCube},   {"Buffer", Dimension::kBuffer}};
  for (const auto& [spelling, dimension] : kDimensions) {
    if (!Strip(rest, spelling)) continue;
    const bool has_layers = dimension <= Dimension::k2D || dimension == Dimension::kCube;
    ImageShape shape{dimension};
    shape.is_multisampled = dimension == Dimension::k2D && Strip(rest, "MS");
    shape.is_arrayed = has_layers && Strip(rest, "Array");
    shape.is_shadow = (has_layers || dimension == Dimension::kRect) && !shape.is_multisampled &&
                      Strip(rest, "Shadow");
    if (rest.empty()) return shape;
  }
  return std::nullopt;
}

const Availability* AvailabilityOf(TypeKind kind, Scalar texel, ImageShape shape) {
  if (WidthOf(texel) == 64) return &kLongImages;
  if (shape.dimension == Dimension::k1D || shape.dimension == Dimension::kRect)
    return &kDesktopOnly;
  if (shape.is_multisampled && kind == TypeKind::kStorageImage) return &kDesktopOnly;
  if (shape.dimension == Dimension::kBuffer) return &kTexelBuffers;
  if (shape.is_arrayed && shape.is_multisampled) return &kMultisampleArrays;
  return shape.is_arrayed && shape.dimension == Dimension::kCube ? &kCubeArrays : nullptr;
}

std::optional<Word> ClassifyImage(std::string_view rest, const ScalarName& name, TypeTable& types) {
  const bool is_long = (Bit(name.scalar) & kLongs) != 0;
  if (!is_long && (name.availability != nullptr || name.scalar == Scalar::kBool))
    return std::nullopt;
  if (!is_long && (rest == "subpassInput" || rest == "subpassInputMS")) {
    return TypeWord(types.Image(TypeKind::kSubpassInput, name.scalar,
                                {.is_multisampled = rest.ends_with("MS")}));
  }
  TypeKind kind = TypeKind::kStorageImage;
  if (!Strip(rest, "image")) {
    kind = Strip(rest, "sampler") ? TypeKind::kCombinedSampler : TypeKind::kTexture;
    if (is_long || (kind == TypeKind::kTexture && !Strip(rest, "texture"))) return std::nullopt;
  }
  const std::optional<ImageShape> shape = ParseImageShape(rest);
  if (!shape ||
      (shape->is_shadow && (kind != TypeKind::kCombinedSampler || name.scalar != Scalar::kFloat)))
    return std::nullopt;
  return TypeWord(types.Image(kind, name.scalar, *shape),
                  AvailabilityOf(kind, name.scalar, *shape));
}

// By its first letter.
constexpr auto kLongestPrefixes = [] {
  std::array<uint8_t, 256> longest{};
  for (const ScalarName& name : kScalarNames) {
    if (name.prefix.empty()) continue;
    uint8_t& length = longest[static_cast<uint8_t>(name.prefix[0])];
    length = std::max<uint8_t>(length, name.prefix.size());
  }
  return longest;
}();

// Turns away nearly all the names that users choose, before the rules are tried one by one.
bool MayFollowPrefix(std::string_view rest) {
  return rest.starts_with("vec") || rest.starts_with("mat") || rest.starts_with("sam") ||
         rest.starts_with("ima") || rest.starts_with("tex") || rest.starts_with("sub");
}

// Any but a scalar.
std::optional<Word> ClassifyType(std::string_view spelling, TypeTable& types) {
  constexpr size_t kShortestStem = 4;
  const size_t longest_prefix = kLongestPrefixes[static_cast<uint8_t>(spelling[0])];
  for (size_t at = 0; at <= longest_prefix && at + kShortestStem <= spelling.size(); ++at) {
    const std::string_view rest = spelling.substr(at);
    if (!MayFollowPrefix(rest)) continue;
    for (const ScalarName& name : kScalarNames) {
      if (name.prefix != spelling.substr(0, at)) continue;
      if (auto word = ClassifyVectorOrMatrix(rest, name, types)) return word;
      if (auto word = ClassifyImage(rest, name, types)) return word;
    }
  }
  if (spelling == "void") return TypeWord(types.Void());
  if (spelling == "sampler") return TypeWord(types.Simple(TypeKind::kSampler));
  if (spelling == "samplerShadow")
    return TypeWord(types.Image(TypeKind::kSampler, Scalar::kFloat, {.is_shadow = true}));
  if (spelling == "accelerationStructureEXT")
    return TypeWord(types.Simple(TypeKind::kAccelerationStructure), &kAnyRays);
  if (spelling == "hitObjectEXT") return TypeWord(types.Simple(TypeKind::kHitObject), &kHitObjects);
  if (spelling == "hitObjectNV")
    return TypeWord(types.Simple(TypeKind::kNvHitObject), &kNvHitObjects);
  if (spelling.ends_with("attachmentEXT")) {
    for (const Scalar texel : {Scalar::kFloat, Scalar::kInt, Scalar::kUint}) {
      const Type* attachment = types.Image(TypeKind::kAttachment, texel, {});
      if (spelling == ToString(attachment)) return TypeWord(attachment, &kTileImages);
    }
  }
  if (spelling == "rayQueryEXT") return TypeWord(types.Simple(TypeKind::kRayQuery), &kRayQueries);
  return std::nullopt;
}

}  // namespace

Word ClassifyTypeName(Name name, TypeTable& types) {
  const std::span scalars = NameIndex<ScalarName>::Of<kScalarNames>().Find(name);
  if (!scalars.empty()) return TypeWord(types.Basic(scalars[0].scalar), scalars[0].availability);
  return ClassifyType(name.text(), types).value_or(Word{});
}

std::vector<std::string> PossibleTypeNames() {
  std::vector<std::string> names;
  for (const char* name : {"void", "sampler", "samplerShadow", "accelerationStructureEXT",
                           "hitObjectEXT", "hitObjectNV", "rayQueryEXT"}) {
    names.emplace_back(name);
  }
  for (const ScalarName& name : kScalarNames) {
    const auto add = [&](std::string_view stem, std::string_view ending) {
      names.emplace_back(name.prefix).append(stem).append(ending);
    };
    names.emplace_back(name.name);
    for (const char* size : {"2", "3", "4"}) add("vec", size);
    if ((Bit(name.scalar) & kFloats) != 0) {
      for (const char* stem : {"mat2", "mat3", "mat4"}) {
        for (const char* rows : {"", "x2", "x3", "x4"}) add(stem, rows);
      }
    }
    if ((Bit(name.scalar) & (kSingles | kInts | kLongs)) == 0) continue;
    for (const char* stem : {"subpassInput", "subpassInputMS", "attachmentEXT"}) add(stem, "");
    for (const char* shape : {"1D", "1DArray", "2D", "2DArray", "2DMS", "2DMSArray", "3D", "Cube",
                              "CubeArray", "Buffer"}) {
      for (const char* stem : {"sampler", "texture", "image"}) add(stem, shape);
      if (name.prefix.empty()) add("sampler", std::string(shape) + "Shadow");
    }
  }
  return names;
}

}  // namespace glslang_ext
