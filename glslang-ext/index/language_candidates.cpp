#include "glslang-ext/index/language_candidates.h"

#include "glslang-ext/builtins/image_formats.h"
#include "glslang-ext/check/declarations.h"

namespace glslang_ext::indexing {
namespace {

using Candidates = std::vector<NameCandidate>;

// The qualifiers that some input or output of this stage may have.
QualifierSet AllowedOnInterfaces(const Checker& c) {
  QualifierSet allowed;
  if (c.InStage(StagesWithStorage(Qualifier::kIn)))
    allowed |= AllowedOnInterface(c, Storage::kInput);
  if (c.InStage(StagesWithStorage(Qualifier::kOut)))
    allowed |= AllowedOnInterface(c, Storage::kOutput);
  return allowed;
}

// The layout qualifiers that some declaration of this stage may have.
QualifierSet LayoutsOfStage(const Checker& c) {
  using enum Qualifier;
  QualifierSet allowed =
      (kLayoutQualifiers - QualifierSet::Range(kPoints, kBlendSupport) -
       QualifierSet::Range(kLocalSizeX, kInvocations) - kTransformFeedback -
       QualifierSet{kLocation, kComponent, kIndex, kStream, kInputAttachmentIndex, kShaderRecord}) |
      AllowedOnStage(c) | AllowedOnInterfaces(c) | QualifierSet{kPrimitiveCulling};
  if (c.InStage(kRayStages)) allowed |= {kLocation, kShaderRecord};
  if (c.InStage(kFragmentStage))
    allowed |= kDepthLayouts | QualifierSet{kInputAttachmentIndex, kOriginUpperLeft};
  return allowed;
}

StageSet StagesOf(const Word& word) {
  switch (word.kind) {
    case WordKind::kDiscard:
    case WordKind::kDemote:
    case WordKind::kTerminateInvocation: return kFragmentStage;
    case WordKind::kIgnoreIntersection:
    case WordKind::kTerminateRay: return Bit(Stage::kAnyHit);
    case WordKind::kType:
      return word.type->Contains(Bit(TypeKind::kSubpassInput) | Bit(TypeKind::kAttachment))
                 ? kFragmentStage
                 : kAllStages;
    case WordKind::kQualifier:
      // Parameters have these two in every stage.
      return word.qualifier == Qualifier::kIn || word.qualifier == Qualifier::kOut
                 ? kAllStages
                 : StagesWithStorage(word.qualifier);
    default: return kAllStages;
  }
}

bool HasWord(Checker& c, Name name) {
  using enum Qualifier;
  constexpr QualifierSet kOnlyOfInterfaces = {kSmooth,       kFlat,      kNoPerspective,
                                              kCentroid,     kSample,    kPatch,
                                              kPerPrimitive, kPerVertex, kInvariant};
  const Word word = c.FactsOf(name).word;
  if (word.kind == WordKind::kQualifier &&
      (kOnlyOfInterfaces - AllowedOnInterfaces(c)).Has(word.qualifier))
    return false;
  if (word.kind == WordKind::kAttribute || word.kind == WordKind::kVarying)
    return c.IsEnabled(kDeprecated);
  return word.kind != WordKind::kIdentifier && c.InStage(StagesOf(word)) &&
         (word.availability == nullptr || c.IsEnabled(*word.availability));
}

}  // namespace

Candidates BuiltinCandidates(Checker& c) {
  Candidates candidates = NamedCandidates(BuiltinNames(c), NameKind::kVariable);
  const auto add = [&](std::string_view name, NameKind kind) {
    candidates.push_back({std::string(name), kind});
  };
  for (const std::span<const BuiltinFunction> table : BuiltinFunctionTables()) {
    for (const BuiltinFunction& row : table) {
      if (c.Has(row.availability)) add(row.name, NameKind::kFunction);
    }
  }
  for (const std::string& name : PossibleTypeNames()) {
    if (HasWord(c, c.names.Intern(name))) add(name, NameKind::kType);
  }
  for (const std::string_view name : Keywords()) {
    if (HasWord(c, c.names.Intern(name))) add(name, NameKind::kKeyword);
  }
  return candidates;
}

Candidates LayoutCandidates(const Checker& c) {
  Candidates candidates;
  const QualifierSet allowed = LayoutsOfStage(c);
  for (const LayoutName& name : LayoutNames()) {
    if (allowed.Has(name.qualifier) && c.Has(name.availability))
      candidates.push_back(
          {std::string(name.spelling), NameKind::kKeyword, true, "layout qualifier"});
  }
  for (const ImageFormat& format : std::span(kImageFormats).subspan(1)) {
    const bool is_wide = WidthOf(format.texel) == 64;
    if (is_wide ? c.extensions.Has(Extension::kShaderImageInt64) : !format.is_extended || !c.IsEs())
      candidates.push_back({std::string(format.name), NameKind::kKeyword, true, "image format"});
  }
  return candidates;
}

Candidates NamedCandidates(const std::vector<std::string_view>& names, NameKind kind) {
  Candidates candidates;
  for (const std::string_view name : names) candidates.push_back({std::string(name), kind});
  return candidates;
}

}  // namespace glslang_ext::indexing
