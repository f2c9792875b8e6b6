#include "glslang-ext/builtins/function_rows.h"

namespace glslang_ext::rows {
namespace {

constexpr Availability kGathers =
    Since(400, 310).Or({Extension::kTextureGather, Extension::kArbGpuShader5});
constexpr Availability kLevelGathers = Under(Extension::kTextureGatherBiasLod);
constexpr Availability kImages = Since(420, 310).Or(Extension::kShaderImageLoadStore);
constexpr Availability kImageLevels = Under(Extension::kShaderImageLoadStoreLod);
constexpr Availability kImageAtomics =
    Since(420, 320).Or({Extension::kShaderImageAtomic, Extension::kShaderImageLoadStore});
constexpr Availability kSampleCounts = Since(430, 0).Or(Extension::kShaderTextureImageSamples);
constexpr Availability kLodQueries = Under(Extension::kTextureQueryLod).In(kDerivativeStages);
constexpr Availability kSparseTextures = Under(Extension::kSparseTexture2);
constexpr Availability kClamped = Under(Extension::kSparseTextureClamp);

constexpr BuiltinFunction OnImage(std::string_view name, Form form, int variant = 0,
                                  Availability availability = kAlways) {
  return {name, kVoid, {}, kNotGeneric, Lower(form, 0, 0, variant), availability};
}
constexpr BuiltinFunction Sample(std::string_view name, int variant,
                                 Availability availability = kAlways) {
  return OnImage(name, Form::kSample, variant, availability);
}
constexpr BuiltinFunction Atomic(std::string_view name, Op floating, Op signed_int, Op unsigned_int,
                                 Availability availability = kImageAtomics) {
  Lowering lowering = ByType(Form::kImageAtomic, floating, signed_int, unsigned_int);
  lowering.detail = kOnStorageImage;
  return {name, kVoid, {}, floating == OpNop ? kIntegers : kNumbers, lowering, availability};
}

// GLSL 4.60, sections 8.9, 8.12 and 8.18.
constexpr BuiltinFunction kFunctions[] = {
    Sample("texture", 0),
    Sample("textureLod", kWithLod),
    Sample("textureGrad", kWithGradient),
    Sample("textureOffset", kWithOffset),
    Sample("textureLodOffset", kWithLod | kWithOffset),
    Sample("textureGradOffset", kWithGradient | kWithOffset),
    Sample("textureProj", kProjective),
    Sample("textureProjLod", kProjective | kWithLod),
    Sample("textureProjGrad", kProjective | kWithGradient),
    Sample("textureProjOffset", kProjective | kWithOffset),
    Sample("textureProjLodOffset", kProjective | kWithLod | kWithOffset),
    Sample("textureProjGradOffset", kProjective | kWithGradient | kWithOffset),
    OnImage("texelFetch", Form::kFetch),
    OnImage("texelFetchOffset", Form::kFetch, kWithOffset),
    OnImage("textureGather", Form::kGather, 0, kGathers),
    OnImage("textureGatherOffset", Form::kGather, kWithOffset, kGathers),
    OnImage("textureGatherOffsets", Form::kGather, kWithOffsets, kGpuShader5),
    OnImage("textureSize", Form::kQuerySize),
    OnImage("textureQueryLod", Form::kQueryLod, 0,
            Since(400, 0).Or(kLodQueries.extensions).In(kDerivativeStages)),
    OnImage("textureQueryLOD", Form::kQueryLod, 0, kLodQueries),
    OnImage("textureQueryLevels", Form::kQueryLevels, 0, Since(430, 0)),
    OnImage("textureSamples", Form::kQuerySamples, 0, kSampleCounts),

    OnImage("textureGatherLodAMD", Form::kGather, kWithLod, kLevelGathers),
    OnImage("textureGatherLodOffsetAMD", Form::kGather, kWithLod | kWithOffset, kLevelGathers),
    OnImage("textureGatherLodOffsetsAMD", Form::kGather, kWithLod | kWithOffsets, kLevelGathers),
    OnImage("sparseTextureGatherLodAMD", Form::kGather, kSparse | kWithLod, kLevelGathers),
    OnImage("sparseTextureGatherLodOffsetAMD", Form::kGather, kSparse | kWithLod | kWithOffset,
            kLevelGathers),
    OnImage("sparseTextureGatherLodOffsetsAMD", Form::kGather, kSparse | kWithLod | kWithOffsets,
            kLevelGathers),

    Sample("sparseTextureARB", kSparse, kSparseTextures),
    Sample("sparseTextureLodARB", kSparse | kWithLod, kSparseTextures),
    Sample("sparseTextureGradARB", kSparse | kWithGradient, kSparseTextures),
    Sample("sparseTextureOffsetARB", kSparse | kWithOffset, kSparseTextures),
    Sample("sparseTextureLodOffsetARB", kSparse | kWithLod | kWithOffset, kSparseTextures),
    Sample("sparseTextureGradOffsetARB", kSparse | kWithGradient | kWithOffset, kSparseTextures),
    OnImage("sparseTexelFetchARB", Form::kFetch, kSparse, kSparseTextures),
    OnImage("sparseTexelFetchOffsetARB", Form::kFetch, kSparse | kWithOffset, kSparseTextures),
    OnImage("sparseTextureGatherARB", Form::kGather, kSparse, kSparseTextures),
    OnImage("sparseTextureGatherOffsetARB", Form::kGather, kSparse | kWithOffset, kSparseTextures),
    OnImage("sparseTextureGatherOffsetsARB", Form::kGather, kSparse | kWithOffsets,
            kSparseTextures),
    OnImage("sparseImageLoadARB", Form::kImageRead, kSparse | kOnStorageImage, kSparseTextures),
    {"sparseTexelsResidentARB",
     kBool,
     {kInt},
     kNotGeneric,
     Instruction(OpImageSparseTexelsResident, CapabilitySparseResidency),
     kSparseTextures.Or(kClamped.extensions)},
    Sample("textureClampARB", kWithMinLod, kClamped),
    Sample("textureOffsetClampARB", kWithMinLod | kWithOffset, kClamped),
    Sample("textureGradClampARB", kWithMinLod | kWithGradient, kClamped),
    Sample("textureGradOffsetClampARB", kWithMinLod | kWithGradient | kWithOffset, kClamped),
    Sample("sparseTextureClampARB", kSparse | kWithMinLod, kClamped),
    Sample("sparseTextureOffsetClampARB", kSparse | kWithMinLod | kWithOffset, kClamped),
    Sample("sparseTextureGradClampARB", kSparse | kWithMinLod | kWithGradient, kClamped),
    Sample("sparseTextureGradOffsetClampARB", kSparse | kWithMinLod | kWithGradient | kWithOffset,
           kClamped),

    OnImage("imageSize", Form::kQuerySize, kOnStorageImage,
            kImages.Or(Extension::kShaderImageSize)),
    OnImage("imageSamples", Form::kQuerySamples, kOnStorageImage, kSampleCounts),
    OnImage("imageLoad", Form::kImageRead, kOnStorageImage, kImages),
    OnImage("imageStore", Form::kImageWrite, kOnStorageImage, kImages),
    OnImage("imageLoadLodAMD", Form::kImageRead, kOnStorageImage | kWithLod, kImageLevels),
    OnImage("imageStoreLodAMD", Form::kImageWrite, kOnStorageImage | kWithLod, kImageLevels),
    OnImage("sparseImageLoadLodAMD", Form::kImageRead, kSparse | kOnStorageImage | kWithLod,
            kImageLevels),
    OnImage("subpassLoad", Form::kImageRead, kOnSubpassInput, kAlways.In(kFragmentStage)),
    Atomic("imageAtomicAdd", OpAtomicFAddEXT, OpAtomicIAdd, OpAtomicIAdd),
    Atomic("imageAtomicMin", OpAtomicFMinEXT, OpAtomicSMin, OpAtomicUMin),
    Atomic("imageAtomicMax", OpAtomicFMaxEXT, OpAtomicSMax, OpAtomicUMax),
    Atomic("imageAtomicAnd", OpNop, OpAtomicAnd, OpAtomicAnd),
    Atomic("imageAtomicOr", OpNop, OpAtomicOr, OpAtomicOr),
    Atomic("imageAtomicXor", OpNop, OpAtomicXor, OpAtomicXor),
    Atomic("imageAtomicExchange", OpAtomicExchange, OpAtomicExchange, OpAtomicExchange),
    Atomic("imageAtomicCompSwap", OpNop, OpAtomicCompareExchange, OpAtomicCompareExchange),
    Atomic("imageAtomicLoad", OpAtomicLoad, OpAtomicLoad, OpAtomicLoad, kMemoryScopes),
    Atomic("imageAtomicStore", OpAtomicStore, OpAtomicStore, OpAtomicStore, kMemoryScopes),
};

}  // namespace

FunctionTable ImageFunctions() { return FunctionTable::Of<kFunctions>(); }

}  // namespace glslang_ext::rows
