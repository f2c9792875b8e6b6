#include "glslang-ext/parser/words.h"

#include <algorithm>
#include <optional>

#include "glslang-ext/base/name_index.h"
#include "glslang-ext/builtins/image_formats.h"

namespace glslang_ext {
namespace {

using enum Qualifier;

constexpr Availability Explicit(ExtensionSet extensions) {
  return Under(extensions).Or(Extension::kShaderExplicitArithmeticTypes);
}

constexpr Availability kByteArithmetic = Explicit(Extension::kShaderExplicitArithmeticTypesInt8);
constexpr Availability kShortArithmetic = Explicit(Extension::kShaderExplicitArithmeticTypesInt16);
constexpr Availability kHalfArithmetic = Explicit(Extension::kShaderExplicitArithmeticTypesFloat16);
constexpr Availability kLongTypes =
    Explicit({Extension::kShaderExplicitArithmeticTypesInt64, Extension::kGpuShaderInt64});
constexpr Availability kByteTypes = kByteArithmetic.Or(Extension::kShader8bitStorage);
constexpr Availability kShortTypes = kShortArithmetic.Or(Extension::kShader16bitStorage);
constexpr Availability kHalfTypes = kHalfArithmetic.Or(Extension::kShader16bitStorage);
constexpr Availability kSizedInts = Explicit(Extension::kShaderExplicitArithmeticTypesInt32);
constexpr Availability kSizedFloats = Explicit(Extension::kShaderExplicitArithmeticTypesFloat32);
constexpr Availability kSizedDoubles = Explicit(Extension::kShaderExplicitArithmeticTypesFloat64);
constexpr Availability kDoubleTypes = Since(400, 0);
constexpr Availability kDoubleArithmetic = kDoubleTypes.Or(kSizedDoubles.extensions);
constexpr Availability kDesktopOnly = Since(140, 0);
constexpr Availability kLongImages = Under(Extension::kShaderImageInt64);
constexpr Availability kTexelBuffers =
    Since(140, 320).Or({Extension::kTextureBuffer, Extension::kOesTextureBuffer});
constexpr Availability kLayeredImages = Since(140, 320);
constexpr Availability kRayQueries = Under(Extension::kRayQuery);
constexpr Availability kComputeWords = Since(420, 310).Or(Extension::kComputeShader);
constexpr Availability kTessellationWords = Since(150, 320).Or(Extension::kTessellationShader);
constexpr Availability kSampleWord = Since(400, 320);
constexpr Availability kNonUniformWord = Under(Extension::kNonuniformQualifier);
constexpr Availability kBarycentricWord = Under(Extension::kFragmentShaderBarycentric);
constexpr Availability kDemoteWord = Under(Extension::kDemoteToHelperInvocation);
constexpr Availability kTerminateWord = Under(Extension::kTerminateInvocation);

struct Keyword {
  std::string_view name;
  Word word;
};

constexpr Keyword Plain(std::string_view spelling, WordKind kind,
                        const Availability* availability = nullptr) {
  return {spelling, {.kind = kind, .availability = availability}};
}
constexpr Keyword Qualifying(std::string_view spelling, Qualifier qualifier,
                             const Availability* availability = nullptr) {
  return {spelling, {WordKind::kQualifier, qualifier, nullptr, availability}};
}

constexpr Keyword kKeywords[] = {
    Plain("attribute", WordKind::kAttribute),
    Plain("varying", WordKind::kVarying),
    Plain("break", WordKind::kBreak),
    Plain("case", WordKind::kCase),
    Plain("continue", WordKind::kContinue),
    Plain("default", WordKind::kDefault),
    Plain("discard", WordKind::kDiscard),
    Plain("do", WordKind::kDo),
    Plain("else", WordKind::kElse),
    Plain("false", WordKind::kFalse),
    Plain("for", WordKind::kFor),
    Plain("if", WordKind::kIf),
    Plain("layout", WordKind::kLayout),
    Plain("precision", WordKind::kPrecision),
    Plain("return", WordKind::kReturn),
    Plain("struct", WordKind::kStruct),
    Plain("switch", WordKind::kSwitch),
    Plain("true", WordKind::kTrue),
    Plain("while", WordKind::kWhile),
    Plain("coopmat", WordKind::kCoopmat, &kCooperativeMatrices),
    Plain("demote", WordKind::kDemote, &kDemoteWord),
    Plain("terminateInvocation", WordKind::kTerminateInvocation, &kTerminateWord),
    Plain("ignoreIntersectionEXT", WordKind::kIgnoreIntersection, &kRayPipelines),
    Plain("terminateRayEXT", WordKind::kTerminateRay, &kRayPipelines),
    Qualifying("const", kConst),
    Qualifying("in", kIn),
    Qualifying("out", kOut),
    Qualifying("inout", kInOut),
    Qualifying("uniform", kUniform),
    Qualifying("buffer", kBuffer, &kComputeWords),
    Qualifying("shared", kShared),
    Qualifying("taskPayloadSharedEXT", kTaskPayload, &kMeshShading),
    Qualifying("rayPayloadEXT", kRayPayload, &kRayPipelines),
    Qualifying("rayPayloadInEXT", kRayPayloadIn, &kRayPipelines),
    Qualifying("hitAttributeEXT", kHitAttribute, &kRayPipelines),
    Qualifying("callableDataEXT", kCallableData, &kRayPipelines),
    Qualifying("callableDataInEXT", kCallableDataIn, &kRayPipelines),
    Qualifying("resourceheap", kResourceHeap, &kStructuredHeaps),
    Qualifying("samplerheap", kSamplerHeap, &kStructuredHeaps),
    Qualifying("smooth", kSmooth),
    Qualifying("flat", kFlat),
    Qualifying("noperspective", kNoPerspective, &kDesktopOnly),
    Qualifying("pervertexEXT", kPerVertex, &kBarycentricWord),
    Qualifying("centroid", kCentroid),
    Qualifying("sample", kSample, &kSampleWord),
    Qualifying("patch", kPatch, &kTessellationWords),
    Qualifying("perprimitiveEXT", kPerPrimitive, &kMeshShading),
    Qualifying("invariant", kInvariant),
    Qualifying("precise", kPrecise, &kGpuShader5),
    Qualifying("nonuniformEXT", kNonUniform, &kNonUniformWord),
    Qualifying("lowp", kLowp),
    Qualifying("mediump", kMediump),
    Qualifying("highp", kHighp),
    Qualifying("readonly", kReadOnly, &kComputeWords),
    Qualifying("writeonly", kWriteOnly, &kComputeWords),
    Qualifying("restrict", kRestrict, &kComputeWords),
    Qualifying("volatile", kVolatile, &kComputeWords),
    Qualifying("coherent", kCoherent, &kComputeWords),
    Qualifying("devicecoherent", kDeviceCoherent, &kMemoryScopes),
    Qualifying("queuefamilycoherent", kQueueFamilyCoherent, &kMemoryScopes),
    Qualifying("workgroupcoherent", kWorkgroupCoherent, &kMemoryScopes),
    Qualifying("subgroupcoherent", kSubgroupCoherent, &kMemoryScopes),
    Qualifying("shadercallcoherent", kShaderCallCoherent, &kRayPipelines),
    Qualifying("nonprivate", kNonPrivate, &kMemoryScopes),
};

// GLSL 4.60, section 3.6, and what Vulkan takes out of the language.
constexpr struct ReservedWord {
  std::string_view name;
} kReservedWords[] = {
    {"active"},   {"asm"},     {"atomic_uint"}, {"cast"},       {"class"},    {"common"},
    {"enum"},     {"extern"},  {"external"},    {"filter"},     {"fixed"},    {"fvec2"},
    {"fvec3"},    {"fvec4"},   {"goto"},        {"half"},       {"hvec2"},    {"hvec3"},
    {"hvec4"},    {"inline"},  {"input"},       {"interface"},  {"long"},     {"namespace"},
    {"noinline"}, {"output"},  {"partition"},   {"public"},     {"resource"}, {"sampler3DRect"},
    {"short"},    {"sizeof"},  {"static"},      {"subroutine"}, {"superp"},   {"template"},
    {"this"},     {"typedef"}, {"union"},       {"unsigned"},   {"using"}};

constexpr Availability kEnhancedLayouts = Since(440, 0);
constexpr Availability kReferences = Under(Extension::kBufferReference);
constexpr Availability kInterlock = Under(Extension::kFragmentShaderInterlock);
constexpr Availability kQuadControl = Under(Extension::kShaderQuadControl);

constexpr LayoutName kLayoutNames[] = {
    {"location", kLocation},
    {"component", kComponent, kEnhancedLayouts},
    {"index", kIndex},
    {"binding", kBinding},
    {"set", kSet},
    {"offset", kOffset},
    {"align", kAlign},
    {"input_attachment_index", kInputAttachmentIndex},
    {"constant_id", kConstantId},
    {"xfb_buffer", kXfbBuffer, kEnhancedLayouts},
    {"xfb_offset", kXfbOffset, kEnhancedLayouts},
    {"xfb_stride", kXfbStride, kEnhancedLayouts},
    {"stream", kStream, kDesktopOnly},
    {"buffer_reference_align", kBufferReferenceAlign, kReferences},
    {"descriptor_size", kDescriptorSize, kStructuredHeaps},
    {"local_size_x", kLocalSizeX},
    {"local_size_y", kLocalSizeY},
    {"local_size_z", kLocalSizeZ},
    {"local_size_x_id", kLocalSizeXId},
    {"local_size_y_id", kLocalSizeYId},
    {"local_size_z_id", kLocalSizeZId},
    {"vertices", kVertices},
    {"max_vertices", kMaxVertices},
    {"max_primitives", kMaxPrimitives, kMeshShading},
    {"invocations", kInvocations},
    {"descriptor_stride", kDescriptorStride, kDescriptorHeaps},
    {"heap_offset", kHeapOffset, kStructuredHeaps},
    {"std140", kStd140},
    {"std430", kStd430},
    {"scalar", kScalar, Under(Extension::kScalarBlockLayout)},
    {"row_major", kRowMajor},
    {"column_major", kColumnMajor},
    {"push_constant", kPushConstant},
    {"shaderRecordEXT", kShaderRecord, kRayPipelines},
    {"buffer_reference", kBufferReference, kReferences},
    {"buffer_type", kBufferType, kStructuredHeaps},
    {"descriptor_heap", kDescriptorHeap, kDescriptorHeaps},
    {"points", kPoints},
    {"lines", kLines},
    {"lines_adjacency", kLinesAdjacency},
    {"triangles", kTriangles},
    {"triangles_adjacency", kTrianglesAdjacency},
    {"line_strip", kLineStrip},
    {"triangle_strip", kTriangleStrip},
    {"quads", kQuads},
    {"isolines", kIsolines},
    {"equal_spacing", kEqualSpacing},
    {"fractional_even_spacing", kFractionalEvenSpacing},
    {"fractional_odd_spacing", kFractionalOddSpacing},
    {"cw", kCw},
    {"ccw", kCcw},
    {"point_mode", kPointMode},
    {"origin_upper_left", kOriginUpperLeft, kDesktopOnly},
    {"pixel_center_integer", kPixelCenterInteger, kDesktopOnly},
    {"early_fragment_tests", kEarlyFragmentTests},
    {"depth_any", kDepthAny, kDesktopOnly},
    {"depth_greater", kDepthGreater, kDesktopOnly},
    {"depth_less", kDepthLess, kDesktopOnly},
    {"depth_unchanged", kDepthUnchanged, kDesktopOnly},
    {"pixel_interlock_ordered", kPixelInterlockOrdered, kInterlock},
    {"pixel_interlock_unordered", kPixelInterlockUnordered, kInterlock},
    {"sample_interlock_ordered", kSampleInterlockOrdered, kInterlock},
    {"sample_interlock_unordered", kSampleInterlockUnordered, kInterlock},
    {"quad_derivatives", kQuadDerivatives, kQuadControl},
    {"full_quads", kFullQuads, kQuadControl},
    {"primitive_culling", kPrimitiveCulling, Under(Extension::kRayFlagsPrimitiveCulling)},
    {"blend_support_all_equations", kBlendSupport, Since(0, 320)},
    {"blend_support_multiply", kBlendSupport, Since(0, 320)},
    {"blend_support_screen", kBlendSupport, Since(0, 320)},
    {"blend_support_overlay", kBlendSupport, Since(0, 320)},
    {"blend_support_darken", kBlendSupport, Since(0, 320)},
    {"blend_support_lighten", kBlendSupport, Since(0, 320)},
    {"blend_support_colordodge", kBlendSupport, Since(0, 320)},
    {"blend_support_colorburn", kBlendSupport, Since(0, 320)},
    {"blend_support_hardlight", kBlendSupport, Since(0, 320)},
    {"blend_support_softlight", kBlendSupport, Since(0, 320)},
    {"blend_support_difference", kBlendSupport, Since(0, 320)},
    {"blend_support_exclusion", kBlendSupport, Since(0, 320)},
    {"blend_support_hsl_hue", kBlendSupport, Since(0, 320)},
    {"blend_support_hsl_saturation", kBlendSupport, Since(0, 320)},
    {"blend_support_hsl_color", kBlendSupport, Since(0, 320)},
    {"blend_support_hsl_luminosity", kBlendSupport, Since(0, 320)},
};

struct ScalarName {
  std::string_view name;
  std::string_view prefix;  // Of its vectors and matrices.
  Scalar scalar;
  const Availability* availability;
};

constexpr ScalarName kScalarNames[] = {
    {"float", "", Scalar::kFloat, nullptr},
    {"int", "i", Scalar::kInt, nullptr},
    {"uint", "u", Scalar::kUint, nullptr},
    {"bool", "b", Scalar::kBool, nullptr},
    {"double", "d", Scalar::kDouble, &kDoubleTypes},
    {"int8_t", "i8", Scalar::kInt8, &kByteTypes},
    {"uint8_t", "u8", Scalar::kUint8, &kByteTypes},
    {"int16_t", "i16", Scalar::kInt16, &kShortTypes},
    {"uint16_t", "u16", Scalar::kUint16, &kShortTypes},
    {"int32_t", "i32", Scalar::kInt, &kSizedInts},
    {"uint32_t", "u32", Scalar::kUint, &kSizedInts},
    {"int64_t", "i64", Scalar::kInt64, &kLongTypes},
    {"uint64_t", "u64", Scalar::kUint64, &kLongTypes},
    {"float16_t", "f16", Scalar::kFloat16, &kHalfTypes},
    {"float32_t", "f32", Scalar::kFloat, &kSizedFloats},
    {"float64_t", "f64", Scalar::kDouble, &kSizedDoubles},
};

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
  } else if (IsFloating(name.scalar) && Strip(rest, "mat")) {
    const uint32_t columns = StripSize(rest);
    const uint32_t rows = Strip(rest, "x") ? StripSize(rest) : columns;
    if (columns != 0 && rows != 0 && rest.empty()) {
      return TypeWord(types.Basic(name.scalar, rows, columns),
                      name.scalar == Scalar::kFloat16 ? &kHalfArithmetic : name.availability);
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
  return shape.is_arrayed && (shape.is_multisampled || shape.dimension == Dimension::kCube)
             ? &kLayeredImages
             : nullptr;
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

// Turns away most of the names that users choose, before the rules are tried one by one.
bool MayNameType(std::string_view spelling) {
  constexpr size_t kShortestName = 4;
  return spelling.size() >= kShortestName && spelling.find('_') == std::string_view::npos &&
         std::string_view("abdfimrstuv").find(spelling[0]) != std::string_view::npos;
}

// Any but a scalar.
std::optional<Word> ClassifyType(std::string_view spelling, TypeTable& types) {
  if (!MayNameType(spelling)) return std::nullopt;
  for (const ScalarName& name : kScalarNames) {
    if (!name.prefix.empty() && name.prefix[0] != spelling[0]) continue;
    std::string_view rest = spelling;
    if (!Strip(rest, name.prefix)) continue;
    if (auto word = ClassifyVectorOrMatrix(rest, name, types)) return word;
    if (auto word = ClassifyImage(rest, name, types)) return word;
  }
  if (spelling == "void") return TypeWord(types.Void());
  if (spelling == "sampler") return TypeWord(types.Simple(TypeKind::kSampler));
  if (spelling == "samplerShadow")
    return TypeWord(types.Image(TypeKind::kSampler, Scalar::kFloat, {.is_shadow = true}));
  if (spelling == "accelerationStructureEXT")
    return TypeWord(types.Simple(TypeKind::kAccelerationStructure), &kAnyRays);
  if (spelling == "rayQueryEXT") return TypeWord(types.Simple(TypeKind::kRayQuery), &kRayQueries);
  return std::nullopt;
}

}  // namespace

Word Classify(Name name, TypeTable& types) {
  const std::span keywords = NameIndex<Keyword>::Of<kKeywords>().Find(name);
  if (!keywords.empty()) return keywords[0].word;
  if (!NameIndex<ReservedWord>::Of<kReservedWords>().Find(name).empty())
    return {WordKind::kReserved};
  const std::span scalars = NameIndex<ScalarName>::Of<kScalarNames>().Find(name);
  if (!scalars.empty()) return TypeWord(types.Basic(scalars[0].scalar), scalars[0].availability);
  return ClassifyType(name.text(), types).value_or(Word{});
}

const Availability& ArithmeticOn(Scalar scalar) {
  const ScalarSet bit = Bit(scalar);
  if ((bit & kBytes) != 0) return kByteArithmetic;
  if ((bit & kShorts) != 0) return kShortArithmetic;
  if ((bit & kLongs) != 0) return kLongTypes;
  if ((bit & kHalves) != 0) return kHalfArithmetic;
  return scalar == Scalar::kDouble ? kDoubleArithmetic : kAlways;
}

const LayoutName* FindLayoutName(std::string_view spelling) {
  for (const LayoutName& name : kLayoutNames) {
    if (EqualIgnoringCase(name.spelling, spelling)) return &name;
  }
  return nullptr;
}

uint32_t FindImageFormat(std::string_view spelling) {
  for (uint32_t row = 1; row < std::size(kImageFormats); ++row) {
    if (EqualIgnoringCase(kImageFormats[row].name, spelling)) return row;
  }
  return 0;
}

std::string_view ToString(Qualifier qualifier) {
  for (const Keyword& keyword : kKeywords) {
    if (keyword.word.kind == WordKind::kQualifier && keyword.word.qualifier == qualifier)
      return keyword.name;
  }
  for (const LayoutName& name : kLayoutNames) {
    if (name.qualifier == qualifier) return name.spelling;
  }
  return "image format";
}

}  // namespace glslang_ext
