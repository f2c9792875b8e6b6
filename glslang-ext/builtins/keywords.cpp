#include "glslang-ext/builtins/keywords.h"

#include "glslang-ext/base/name_index.h"

namespace glslang_ext {
namespace {

using enum Qualifier;

constexpr Availability kBufferWord =
    Since(420, 310).Or({Extension::kComputeShader, Extension::kShaderStorageBufferObject});
constexpr Availability kMemoryWords = kBufferWord.Or(Extension::kShaderImageLoadStore);
constexpr Availability kNontemporalWord = Under(Extension::kNontemporalKeyword);
constexpr Availability kTessellationWords = Since(150, 320).Or(Extension::kTessellationShader);
constexpr Availability kNonUniformWord = Under(Extension::kNonuniformQualifier);
constexpr Availability kBarycentricWord = Under(Extension::kFragmentShaderBarycentric);
constexpr Availability kNvBarycentricWord = Under(Extension::kNvFragmentShaderBarycentric);
constexpr Availability kDemoteWord = Under(Extension::kDemoteToHelperInvocation);
constexpr Availability kSpirvWords = Under(Extension::kSpirvIntrinsics);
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
    Plain("coopvecNV", WordKind::kCoopvec, &kCooperativeVectors),
    Plain("vector", WordKind::kVector, &kLongVectors),
    Plain("tensorLayoutNV", WordKind::kTensorLayout, &kTensors),
    Plain("tensorViewNV", WordKind::kTensorView, &kTensors),
    Plain("demote", WordKind::kDemote, &kDemoteWord),
    Plain("terminateInvocation", WordKind::kTerminateInvocation, &kTerminateWord),
    Plain("ignoreIntersectionEXT", WordKind::kIgnoreIntersection, &kRayPipelines),
    Plain("terminateRayEXT", WordKind::kTerminateRay, &kRayPipelines),
    Plain("spirv_decorate", WordKind::kSpirvDecorate, &kSpirvWords),
    Plain("spirv_decorate_id", WordKind::kSpirvDecorate, &kSpirvWords),
    Plain("spirv_decorate_string", WordKind::kSpirvDecorate, &kSpirvWords),
    Plain("spirv_execution_mode", WordKind::kSpirvMode, &kSpirvWords),
    Plain("spirv_execution_mode_id", WordKind::kSpirvMode, &kSpirvWords),
    Plain("spirv_instruction", WordKind::kSpirvInstruction, &kSpirvWords),
    Plain("spirv_type", WordKind::kSpirvType, &kSpirvWords),
    Qualifying("spirv_storage_class", kSpirvStorage, &kSpirvWords),
    Qualifying("spirv_by_reference", kByReference, &kSpirvWords),
    Qualifying("spirv_literal", kLiteral, &kSpirvWords),

    Qualifying("const", kConst),
    Qualifying("in", kIn),
    Qualifying("out", kOut),
    Qualifying("inout", kInOut),
    Qualifying("uniform", kUniform),
    Qualifying("buffer", kBuffer, &kBufferWord),
    Qualifying("shared", kShared),
    Qualifying("taskPayloadSharedEXT", kTaskPayload, &kMeshShading),
    Qualifying("rayPayloadEXT", kRayPayload, &kRayPipelines),
    Qualifying("rayPayloadInEXT", kRayPayloadIn, &kRayPipelines),
    Qualifying("hitAttributeEXT", kHitAttribute, &kRayPipelines),
    Qualifying("callableDataEXT", kCallableData, &kRayPipelines),
    Qualifying("callableDataInEXT", kCallableDataIn, &kRayPipelines),
    Qualifying("hitObjectAttributeEXT", kHitObjectAttribute, &kHitObjects),
    Qualifying("hitObjectAttributeNV", kNvHitObjectAttribute, &kNvHitObjects),
    Qualifying("tileImageEXT", kTileImage, &kTileImages),
    Qualifying("resourceheap", kResourceHeap, &kStructuredHeaps),
    Qualifying("samplerheap", kSamplerHeap, &kStructuredHeaps),
    Qualifying("smooth", kSmooth),
    Qualifying("flat", kFlat),
    Qualifying("noperspective", kNoPerspective, &kDesktopOnly),
    Qualifying("pervertexEXT", kPerVertex, &kBarycentricWord),
    Qualifying("pervertexNV", kPerVertex, &kNvBarycentricWord),
    Qualifying("centroid", kCentroid),
    Qualifying("sample", kSample, &kSampleInterpolation),
    Qualifying("patch", kPatch, &kTessellationWords),
    Qualifying("perprimitiveEXT", kPerPrimitive, &kMeshShading),
    Qualifying("invariant", kInvariant),
    Qualifying("precise", kPrecise, &kGpuShader5),
    Qualifying("nonuniformEXT", kNonUniform, &kNonUniformWord),
    Qualifying("lowp", kLowp),
    Qualifying("mediump", kMediump),
    Qualifying("highp", kHighp),
    Qualifying("readonly", kReadOnly, &kMemoryWords),
    Qualifying("writeonly", kWriteOnly, &kMemoryWords),
    Qualifying("restrict", kRestrict, &kMemoryWords),
    Qualifying("volatile", kVolatile, &kMemoryWords),
    Qualifying("nontemporal", kNontemporal, &kNontemporalWord),
    Qualifying("coherent", kCoherent, &kMemoryWords),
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

}  // namespace

Word Classify(Name name, TypeTable& types) {
  const std::span keywords = NameIndex<Keyword>::Of<kKeywords>().Find(name);
  if (!keywords.empty()) return keywords[0].word;
  if (!NameIndex<ReservedWord>::Of<kReservedWords>().Find(name).empty())
    return {WordKind::kReserved};
  return ClassifyTypeName(name, types);
}

std::vector<std::string_view> Keywords() {
  std::vector<std::string_view> names;
  for (const Keyword& keyword : kKeywords) names.push_back(keyword.name);
  return names;
}

std::string_view ToString(Qualifier qualifier) {
  for (const Keyword& keyword : kKeywords) {
    if (keyword.word.kind == WordKind::kQualifier && keyword.word.qualifier == qualifier)
      return keyword.name;
  }
  return SpellingInLayout(qualifier);
}

}  // namespace glslang_ext
