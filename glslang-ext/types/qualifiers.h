#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>

namespace glslang_ext {

struct SpirvForm;

// Every word that may qualify a declaration, inside `layout()` or not. With one set for all of
// them, "what may be written here" is a constant at each kind of declaration.
enum class Qualifier : uint8_t {
  // Layout qualifiers whose number is kept in Qualifiers.
  kLocation,
  kComponent,
  kIndex,
  kBinding,
  kSet,
  kOffset,
  kAlign,
  kInputAttachmentIndex,
  kConstantId,
  kXfbBuffer,
  kXfbOffset,
  kXfbStride,
  kStream,
  kBufferReferenceAlign,
  kDescriptorSize,
  kBank,
  kMemberOffset,
  kLocalSizeX,
  kLocalSizeY,
  kLocalSizeZ,
  kLocalSizeXId,
  kLocalSizeYId,
  kLocalSizeZId,
  kVertices,
  kMaxVertices,
  kMaxPrimitives,
  kInvocations,
  kFormat,  // Any image format; the number is its row in the table of formats.
  // Layout qualifiers whose value stays an expression.
  kDescriptorStride,
  kHeapOffset,
  // Layout qualifiers of resources.
  kStd140,
  kStd430,
  kScalar,
  kRowMajor,
  kColumnMajor,
  kPushConstant,
  kShaderRecord,
  kHitObjectRecord,
  kNvHitObjectRecord,
  kBufferReference,
  kBufferType,
  kDescriptorHeap,
  // Layout qualifiers of stages.
  kPoints,
  kLines,
  kLinesAdjacency,
  kTriangles,
  kTrianglesAdjacency,
  kLineStrip,
  kTriangleStrip,
  kQuads,
  kIsolines,
  kEqualSpacing,
  kFractionalEvenSpacing,
  kFractionalOddSpacing,
  kCw,
  kCcw,
  kPointMode,
  kOriginUpperLeft,
  kPixelCenterInteger,
  kEarlyFragmentTests,
  kPostDepthCoverage,
  kNonCoherentColor,
  kNonCoherentDepth,
  kNonCoherentStencil,
  kDepthAny,
  kDepthGreater,
  kDepthLess,
  kDepthUnchanged,
  kPixelInterlockOrdered,
  kPixelInterlockUnordered,
  kSampleInterlockOrdered,
  kSampleInterlockUnordered,
  kQuadDerivatives,
  kFullQuads,
  kDerivativeGroupQuads,
  kDerivativeGroupLinear,
  kPrimitiveCulling,
  kBlendSupport,
  // Storage.
  kConst,
  kIn,
  kOut,
  kInOut,
  kUniform,
  kBuffer,
  kShared,
  kTaskPayload,
  kRayPayload,
  kRayPayloadIn,
  kHitAttribute,
  kCallableData,
  kCallableDataIn,
  kHitObjectAttribute,
  kNvHitObjectAttribute,
  kTileImage,
  kSpirvStorage,  // A `spirv_storage_class` that none of the others stands for.
  kResourceHeap,
  kSamplerHeap,
  // Interpolation and auxiliary storage.
  kSmooth,
  kFlat,
  kNoPerspective,
  kPerVertex,
  kCentroid,
  kSample,
  kPatch,
  kPerPrimitive,
  // Evaluation.
  kInvariant,
  kPrecise,
  kNonUniform,
  kByReference,
  kLiteral,
  kLowp,
  kMediump,
  kHighp,
  // Memory.
  kReadOnly,
  kWriteOnly,
  kRestrict,
  kVolatile,
  kNontemporal,
  kCoherent,
  kDeviceCoherent,
  kQueueFamilyCoherent,
  kWorkgroupCoherent,
  kSubgroupCoherent,
  kShaderCallCoherent,
  kNonPrivate,
};

class QualifierSet {
 public:
  constexpr QualifierSet() = default;
  constexpr QualifierSet(std::initializer_list<Qualifier> qualifiers) {
    for (const Qualifier qualifier : qualifiers) Add(qualifier);
  }
  static constexpr QualifierSet Range(Qualifier first, Qualifier last) {
    QualifierSet set;
    for (int i = Index(first); i <= Index(last); ++i) set.Add(static_cast<Qualifier>(i));
    return set;
  }

  constexpr void Add(Qualifier q) { words_[Index(q) / 64] |= uint64_t{1} << Index(q) % 64; }
  constexpr bool Has(Qualifier q) const {
    return (words_[Index(q) / 64] >> Index(q) % 64 & 1) != 0;
  }
  constexpr bool HasAny(QualifierSet other) const { return !(*this & other).empty(); }
  constexpr bool empty() const { return (words_[0] | words_[1]) == 0; }
  // The set must not be empty.
  constexpr Qualifier First() const {
    return static_cast<Qualifier>(words_[0] != 0 ? std::countr_zero(words_[0])
                                                 : 64 + std::countr_zero(words_[1]));
  }

  friend constexpr QualifierSet operator|(QualifierSet a, QualifierSet b) {
    return FromWords(a.words_[0] | b.words_[0], a.words_[1] | b.words_[1]);
  }
  friend constexpr QualifierSet operator&(QualifierSet a, QualifierSet b) {
    return FromWords(a.words_[0] & b.words_[0], a.words_[1] & b.words_[1]);
  }
  friend constexpr QualifierSet operator-(QualifierSet a, QualifierSet b) {
    return FromWords(a.words_[0] & ~b.words_[0], a.words_[1] & ~b.words_[1]);
  }
  constexpr QualifierSet& operator|=(QualifierSet other) { return *this = *this | other; }
  friend bool operator==(QualifierSet, QualifierSet) = default;

  // The memory qualifiers alone, as a small number to key tables by.
  constexpr uint32_t MemoryBits() const { return words_[1] >> (Index(Qualifier::kReadOnly) - 64); }

 private:
  static constexpr int Index(Qualifier qualifier) { return static_cast<int>(qualifier); }
  static constexpr QualifierSet FromWords(uint64_t low, uint64_t high) {
    QualifierSet set;
    set.words_ = {low, high};
    return set;
  }

  std::array<uint64_t, 2> words_{};
};

constexpr auto kNumberedQualifiers = QualifierSet::Range(Qualifier::kLocation, Qualifier::kFormat);
constexpr auto kLayoutQualifiers =
    QualifierSet::Range(Qualifier::kLocation, Qualifier::kBlendSupport);
constexpr auto kLocalSizes = QualifierSet::Range(Qualifier::kLocalSizeX, Qualifier::kLocalSizeZId);
constexpr auto kPackings = QualifierSet::Range(Qualifier::kStd140, Qualifier::kScalar);
constexpr QualifierSet kMatrixOrders = {Qualifier::kRowMajor, Qualifier::kColumnMajor};
constexpr auto kPrimitives = QualifierSet::Range(Qualifier::kPoints, Qualifier::kIsolines);
constexpr auto kSpacings =
    QualifierSet::Range(Qualifier::kEqualSpacing, Qualifier::kFractionalOddSpacing);
constexpr QualifierSet kWindings = {Qualifier::kCw, Qualifier::kCcw};
constexpr auto kDepthLayouts =
    QualifierSet::Range(Qualifier::kDepthAny, Qualifier::kDepthUnchanged);
constexpr auto kInterlocks =
    QualifierSet::Range(Qualifier::kPixelInterlockOrdered, Qualifier::kSampleInterlockUnordered);
constexpr QualifierSet kDerivativeGroups = {Qualifier::kDerivativeGroupQuads,
                                            Qualifier::kDerivativeGroupLinear};
constexpr auto kStorageQualifiers = QualifierSet::Range(Qualifier::kConst, Qualifier::kSamplerHeap);
constexpr auto kInterpolations = QualifierSet::Range(Qualifier::kSmooth, Qualifier::kPerVertex);
constexpr auto kAuxiliaries = QualifierSet::Range(Qualifier::kCentroid, Qualifier::kPatch);
constexpr auto kPrecisions = QualifierSet::Range(Qualifier::kLowp, Qualifier::kHighp);
constexpr QualifierSet kRelaxedPrecisions = {Qualifier::kLowp, Qualifier::kMediump};
constexpr auto kMemoryQualifiers =
    QualifierSet::Range(Qualifier::kReadOnly, Qualifier::kNonPrivate);
constexpr auto kCoherences =
    QualifierSet::Range(Qualifier::kCoherent, Qualifier::kShaderCallCoherent);
// The memory qualifiers that change what an access does, and not only what is allowed.
constexpr auto kAccessQualifiers =
    QualifierSet::Range(Qualifier::kVolatile, Qualifier::kNonPrivate);
constexpr auto kTransformFeedback =
    QualifierSet::Range(Qualifier::kXfbBuffer, Qualifier::kXfbStride);

// The qualifiers of a variable, block, member or stage.
struct Qualifiers {
  bool Has(Qualifier qualifier) const { return set.Has(qualifier); }
  bool HasAny(QualifierSet others) const { return set.HasAny(others); }
  // The number of one of kNumberedQualifiers; 0 if it is absent.
  uint32_t Get(Qualifier qualifier) const { return numbers[static_cast<int>(qualifier)]; }
  void Set(Qualifier qualifier, uint32_t number) {
    set.Add(qualifier);
    numbers[static_cast<int>(qualifier)] = number;
  }
  // Takes what `outer` has of `group`, unless one of that group is here already.
  void Inherit(const Qualifiers& outer, QualifierSet group) {
    if (HasAny(group) || !outer.HasAny(group)) return;
    const Qualifier inherited = (outer.set & group).First();
    set.Add(inherited);
    if (kNumberedQualifiers.Has(inherited)) Set(inherited, outer.Get(inherited));
  }

  QualifierSet set;
  std::array<uint32_t, static_cast<int>(Qualifier::kFormat) + 1> numbers{};
  const SpirvForm* spirv = nullptr;  // The last of its decorations and its storage class.
};

}  // namespace glslang_ext
