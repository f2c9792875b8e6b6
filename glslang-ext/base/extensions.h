#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

namespace glslang_ext {

// The extensions that this front end implements, without `GL_` and the vendor.
enum class Extension : uint8_t {
  kNone,
  // Heaps
  kDescriptorHeap,
  kStructuredDescriptorHeap,
  // Source
  kIncludeDirective,
  kCppStyleLineDirective,
  kShadingLanguageInclude,
  kControlFlowAttributes,
  kNullInitializer,
  kDebugPrintf,
  kExpectAssume,
  kSpirvIntrinsics,
  kControlFlowAttributes2,
  kFunctionControlAttributes,
  kSpecConstantComposites,
  kAbort,
  // Core in GLSL 4.60 or ESSL 3.20, but still asked for
  kSeparateShaderObjects,
  kShadingLanguage420pack,
  kComputeShader,
  kShaderDrawParameters,
  kShaderGroupVote,
  kGeometryShader,
  kTessellationShader,
  kShaderIoBlocks,
  kGpuShader5,
  kTextureBuffer,
  kOesTextureBuffer,
  kSampleVariables,
  kShaderImageAtomic,
  kArbConservativeDepth,
  kDerivativeControl,
  kDrawInstanced,
  kEnhancedLayouts,
  kExplicitAttribLocation,
  kExplicitUniformLocation,
  kFragmentCoordConventions,
  kArbGpuShader5,
  kGpuShaderFp64,
  kSampleShading,
  kShaderBitEncoding,
  kShaderImageLoadStore,
  kShaderImageSize,
  kShaderStorageBufferObject,
  kShaderTextureImageSamples,
  kShaderTextureLod,
  kShadingLanguagePacking,
  kArbTessellationShader,
  kArbTextureCubeMapArray,
  kTextureGather,
  kTextureMultisample,
  kTextureQueryLod,
  kUniformBufferObject,
  kVertexAttrib64bit,
  kGeometryPointSize,
  kTessellationPointSize,
  kTextureCubeMapArray,
  kOesGeometryPointSize,
  kOesGeometryShader,
  kOesGpuShader5,
  kOesShaderIoBlocks,
  kShaderMultisampleInterpolation,
  kStandardDerivatives,
  kOesTessellationPointSize,
  kOesTessellationShader,
  kOesTextureCubeMapArray,
  kTextureStorageMultisample2dArray,
  // Small additions to ESSL
  kBlendFuncExtended,
  kConservativeDepth,
  kShaderImplicitConversions,
  kShaderIntegerMix,
  kShaderNonConstantGlobalInitializers,
  // Types and memory
  kGpuShaderInt64,
  kShaderExplicitArithmeticTypes,
  kShaderExplicitArithmeticTypesInt8,
  kShaderExplicitArithmeticTypesInt16,
  kShaderExplicitArithmeticTypesInt32,
  kShaderExplicitArithmeticTypesInt64,
  kShaderExplicitArithmeticTypesFloat16,
  kShaderExplicitArithmeticTypesFloat32,
  kShaderExplicitArithmeticTypesFloat64,
  kGpuShaderHalfFloat,
  kGpuShaderInt16,
  kBfloat16,
  kFloatE5m2,
  kFloatE4m3,
  kFloatE3m2,
  kFloatE2m3,
  kFloatE2m1,
  kFloatUe8m0,
  kFloatMxint8,
  kLongVector,
  kShader8bitStorage,
  kShader16bitStorage,
  kScalarBlockLayout,
  kSharedMemoryBlock,
  kBufferReference,
  kBufferReference2,
  kBufferReferenceUvec2,
  kNonuniformQualifier,
  kShaderAtomicInt64,
  kShaderAtomicFloat,
  kShaderAtomicFloat2,
  kNvShaderAtomicInt64,
  kShaderAtomicFp16Vector,
  kPushConstantBank,
  kShader64bitIndexing,
  kNontemporalKeyword,
  kSplitBarrier,
  kUniformBufferUnsizedArray,
  kIntegerDotProduct,
  kMemoryScopeSemantics,
  kCooperativeMatrix,
  kCooperativeMatrixMaintenance1,
  kCooperativeMatrix2,
  kCooperativeMatrixDecodeVector,
  kCooperativeVector,
  // Images
  kSamplerlessTextureFunctions,
  kShaderImageLoadFormatted,
  kShaderImageInt64,
  kTextureShadowLod,
  kSparseTexture2,
  kSparseTextureClamp,
  kTextureOffsetNonConst,
  kOptionalInputAttachmentIndex,
  kShaderTileImage,
  kShaderImageLoadStoreLod,
  kTextureGatherBiasLod,
  // Subgroups
  kShaderSubgroupBasic,
  kShaderSubgroupVote,
  kShaderSubgroupArithmetic,
  kShaderSubgroupBallot,
  kShaderSubgroupShuffle,
  kShaderSubgroupShuffleRelative,
  kShaderSubgroupClustered,
  kShaderSubgroupQuad,
  kShaderSubgroupRotate,
  kShaderSubgroupExtendedTypesInt8,
  kShaderSubgroupExtendedTypesInt16,
  kShaderSubgroupExtendedTypesInt64,
  kShaderSubgroupExtendedTypesFloat16,
  kShaderQuadControl,
  kMaximalReconvergence,
  kSubgroupUniformControlFlow,
  kShaderBallot,
  kShaderSubgroupPartitioned,
  // Hardware
  kShaderSmBuiltins,
  kShaderCoreBuiltins,
  kShaderTrinaryMinmax,
  // Stages
  kMeshShader,
  kRayTracing,
  kRayQuery,
  kRayTracingPositionFetch,
  kRayFlagsPrimitiveCulling,
  kRayCullMask,
  kOpacityMicromap,
  kOpacityMicromapRayQueryMode,
  kShaderInvocationReorder,
  kNvShaderInvocationReorder,
  kComputeShaderDerivatives,
  kNvComputeShaderDerivatives,
  kMultiview,
  kDeviceGroup,
  kDemoteToHelperInvocation,
  kTerminateInvocation,
  kFragmentShaderBarycentric,
  kNvFragmentShaderBarycentric,
  kPostDepthCoverage,
  kArbPostDepthCoverage,
  kFragmentShadingRate,
  kFragmentInvocationDensity,
  kFragmentShaderInterlock,
  kShaderStencilExport,
  kShaderViewportLayerArray,
  kViewportArray,
  kShaderClock,
  kShaderRealtimeClock,
};
constexpr int kExtensionCount = static_cast<int>(Extension::kShaderRealtimeClock) + 1;

// As a shader spells it: "GL_EXT_descriptor_heap". Empty if no known extension maps to it.
std::string_view ToString(Extension extension);

// kNone is never a member, so it converts to the empty set.
class ExtensionSet {
 public:
  constexpr ExtensionSet() = default;
  constexpr ExtensionSet(Extension extension) {  // NOLINT(google-explicit-constructor)
    Add(extension);
  }
  constexpr ExtensionSet(std::initializer_list<Extension> extensions) {
    for (const Extension extension : extensions) Add(extension);
  }

  static constexpr ExtensionSet All() {
    ExtensionSet all;
    for (int i = 1; i < kExtensionCount; ++i) all.Add(static_cast<Extension>(i));
    return all;
  }

  constexpr void Add(Extension extension) {
    if (extension != Extension::kNone) words_[Word(extension)] |= Bit(extension);
  }
  constexpr void Remove(Extension extension) { words_[Word(extension)] &= ~Bit(extension); }

  constexpr bool Has(Extension extension) const {
    return (words_[Word(extension)] & Bit(extension)) != 0;
  }
  constexpr bool HasAny(const ExtensionSet& other) const {
    return ((words_[0] & other.words_[0]) | (words_[1] & other.words_[1]) |
            (words_[2] & other.words_[2])) != 0;
  }
  constexpr bool empty() const { return (words_[0] | words_[1] | words_[2]) == 0; }

  // The member that is declared first, or kNone.
  constexpr Extension First() const {
    for (int i = 1; i < kExtensionCount; ++i) {
      if (Has(static_cast<Extension>(i))) return static_cast<Extension>(i);
    }
    return Extension::kNone;
  }

  friend constexpr bool operator==(const ExtensionSet&, const ExtensionSet&) = default;
  friend constexpr ExtensionSet operator|(ExtensionSet a, const ExtensionSet& b);

 private:
  static_assert(kExtensionCount <= 192);
  static constexpr int Word(Extension extension) { return static_cast<int>(extension) / 64; }
  static constexpr uint64_t Bit(Extension extension) {
    return uint64_t{1} << (static_cast<int>(extension) % 64);
  }

  uint64_t words_[3] = {};
};

constexpr ExtensionSet operator|(ExtensionSet a, const ExtensionSet& b) {
  a.words_[0] |= b.words_[0];
  a.words_[1] |= b.words_[1];
  a.words_[2] |= b.words_[2];
  return a;
}

constexpr ExtensionSet operator|(Extension a, Extension b) { return {a, b}; }

// `requested` and every extension that one of them turns on.
ExtensionSet WithImplied(const ExtensionSet& requested);

// An extension that glslang knows. We predefine the macros that it does, implemented here or not,
// so that `#ifdef` takes the same branch under both front ends.
struct KnownExtension {
  std::string_view name;
  // The first versions that predefine the name as a macro; 0 for none.
  uint16_t desktop_macro;
  uint16_t es_macro;
  Extension native = Extension::kNone;
};

std::span<const KnownExtension> KnownExtensions();
const KnownExtension* FindExtension(std::string_view name);

}  // namespace glslang_ext
