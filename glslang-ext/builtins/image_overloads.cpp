#include <algorithm>

#include "glslang-ext/builtins/function_rows.h"

namespace glslang_ext::rows {
namespace {

constexpr Availability kShadowLod = Under(Extension::kTextureShadowLod);

// Works out the overloads that one function has for one type of image.
class ImageOverloads {
 public:
  ImageOverloads(const BuiltinFunction& function, const Type* image, TypeTable& types,
                 std::vector<Signature>& overloads)
      : function_(function),
        image_(image),
        shape_(image->image),
        types_(types),
        overloads_(overloads) {}

  void Add() {
    if (!TakesThisKind()) return;
    switch (function_.lowering.form) {
      case Form::kSample: return AddSamples();
      case Form::kFetch: return AddFetch();
      case Form::kGather: return AddGathers();
      case Form::kImageRead:
      case Form::kImageWrite: return AddAccess();
      case Form::kImageAtomic: return AddAtomics();
      default: return AddQuery();
    }
  }

 private:
  bool Has(int variant) const { return (function_.lowering.detail & variant) != 0; }
  bool Is(Dimension dimension) const { return shape_.dimension == dimension; }
  bool HasLevels() const {
    return !Is(Dimension::kRect) && !Is(Dimension::kBuffer) && !shape_.is_multisampled;
  }
  uint32_t Layered(uint32_t axes) const { return axes + (shape_.is_arrayed ? 1 : 0); }
  const Type* Floats(uint32_t count = 1) const { return types_.Basic(Scalar::kFloat, count); }
  const Type* Ints(uint32_t count = 1) const { return types_.Basic(Scalar::kInt, count); }
  const Type* Texel() const { return types_.Basic(image_->scalar, 4); }

  bool TakesThisKind() const {
    if (Has(kSparse) && (Is(Dimension::k1D) || Is(Dimension::kBuffer))) return false;
    if (Has(kWithOffset | kWithOffsets) &&
        (Is(Dimension::kCube) || Is(Dimension::kBuffer) || shape_.is_multisampled))
      return false;
    if (Has(kOnSubpassInput)) return image_->Is(TypeKind::kSubpassInput);
    if (Has(kOnStorageImage)) return image_->Is(TypeKind::kStorageImage);
    const Form form = function_.lowering.form;
    const bool needs_sampler =
        form == Form::kSample || form == Form::kGather || form == Form::kQueryLod;
    return image_->Is(TypeKind::kCombinedSampler) ||
           (image_->Is(TypeKind::kTexture) && !needs_sampler);
  }

  Signature Start(const Type* result) const {
    Signature signature{.function = &function_, .result = result, .scalar = image_->scalar};
    if (image_->Is(TypeKind::kTexture) && !Is(Dimension::kBuffer))
      signature.extra = Under(Extension::kSamplerlessTextureFunctions);
    signature.Add(image_, Role::kImage);
    return signature;
  }

  // A sparse function returns a residency code, and gives the texel through a parameter.
  void AddSparseTexel(Signature& signature) const {
    if (!Has(kSparse)) return;
    signature.Add(signature.result, Role::kTexel, Passing::kOut);
    signature.result = Ints();
  }

  void AddSamples() {
    if (Is(Dimension::kBuffer) || shape_.is_multisampled) return;
    if (Is(Dimension::kRect) && Has(kWithLod | kWithMinLod)) return;
    if (!Has(kProjective)) {
      // The value to compare with is the coordinate's last component, and at least its third.
      const uint32_t count = Layered(shape_.axes());
      return AddSample(shape_.is_shadow ? std::max(count + 1, 3U) : count);
    }
    if (shape_.is_arrayed || Is(Dimension::kCube)) return;
    if (!shape_.is_shadow && shape_.axes() < 3) AddSample(shape_.axes() + 1);
    AddSample(4);
  }

  void AddSample(uint32_t coordinates) {
    const bool is_wide_shadow = shape_.is_shadow && Layered(shape_.axes()) >= 3;
    if (coordinates > 4 && Has(kWithGradient)) return;
    Signature signature = Start(shape_.is_shadow ? Floats() : Texel());
    signature.Add(Floats(std::min(coordinates, 4U)), Role::kCoordinate);
    if (coordinates > 4) signature.Add(Floats(), Role::kCompare);
    if (Has(kWithLod)) {
      if (is_wide_shadow && Has(kSparse)) return;
      if (is_wide_shadow) signature.extra = kShadowLod;
      signature.Add(Floats(), Role::kLod);
    }
    if (Has(kWithGradient)) {
      signature.Add(Floats(shape_.axes()), Role::kGradient);
      signature.Add(Floats(shape_.axes()), Role::kGradient);
    }
    if (Has(kWithOffset)) signature.Add(Ints(shape_.axes()), Role::kOffset, Passing::kConstant);
    if (Has(kWithMinLod)) signature.Add(Floats(), Role::kMinLod);
    AddSparseTexel(signature);
    overloads_.push_back(signature);

    if (Has(kWithLod | kWithGradient) || Is(Dimension::kRect)) return;
    signature.extra =
        (is_wide_shadow && shape_.is_arrayed ? kShadowLod : kAlways).In(kDerivativeStages);
    signature.Add(Floats(), Role::kBias);
    overloads_.push_back(signature);
  }

  void AddFetch() {
    if (shape_.is_shadow || Is(Dimension::kCube)) return;
    Signature signature = Start(Texel());
    signature.Add(Ints(Layered(shape_.axes())), Role::kCoordinate);
    if (HasLevels()) signature.Add(Ints(), Role::kLod);
    if (shape_.is_multisampled) signature.Add(Ints(), Role::kSample);
    if (Has(kWithOffset)) signature.Add(Ints(shape_.axes()), Role::kOffset, Passing::kConstant);
    AddSparseTexel(signature);
    overloads_.push_back(signature);
  }

  void AddGathers() {
    if (shape_.is_multisampled || (shape_.axes() != 2 && !Is(Dimension::kCube))) return;
    if (Has(kWithLod) && (shape_.is_shadow || !HasLevels())) return;
    Signature signature = Start(Texel());
    signature.Add(Floats(Layered(shape_.axes())), Role::kCoordinate);
    if (Has(kWithLod)) signature.Add(Floats(), Role::kLod);
    if (shape_.is_shadow) signature.Add(Floats(), Role::kCompare);
    if (Has(kWithOffset)) signature.Add(Ints(2), Role::kOffset);
    if (Has(kWithOffsets))
      signature.Add(types_.Array(Ints(2), {4}), Role::kOffsets, Passing::kConstant);
    AddSparseTexel(signature);
    overloads_.push_back(signature);
    if (shape_.is_shadow) return;
    signature.Add(Ints(), Role::kComponent, Passing::kConstant);
    overloads_.push_back(signature);
    if (Has(kWithLod) || !HasLevels()) return;
    signature.extra = Under(Extension::kTextureGatherBiasLod).In(kFragmentStage);
    signature.Add(Floats(), Role::kBias);
    overloads_.push_back(signature);
  }

  void AddQuery() {
    const Form form = function_.lowering.form;
    if (form == Form::kQuerySamples ? !shape_.is_multisampled
                                    : form != Form::kQuerySize && !HasLevels())
      return;
    Signature signature = Start(Ints());
    if (form == Form::kQuerySize) {
      signature.result = Ints(Layered(Is(Dimension::kCube) ? 2 : shape_.axes()));
      if (HasLevels() && !Has(kOnStorageImage)) signature.Add(Ints(), Role::kLod);
    } else if (form == Form::kQueryLod) {
      signature.result = Floats(2);
      signature.Add(Floats(shape_.axes()), Role::kCoordinate);
    }
    overloads_.push_back(signature);
  }

  // A cube's faces count as layers, so a cube array has no fourth coordinate.
  Signature StartAtTexel(const Type* result) const {
    Signature signature = Start(result);
    if (!Has(kOnSubpassInput))
      signature.Add(Ints(std::min(Layered(shape_.axes()), 3U)), Role::kCoordinate);
    if (shape_.is_multisampled) signature.Add(Ints(), Role::kSample);
    return signature;
  }

  void AddAccess() {
    const bool is_write = function_.lowering.form == Form::kImageWrite;
    if (Has(kWithLod) && !HasLevels()) return;
    Signature signature = StartAtTexel(is_write ? types_.Void() : Texel());
    if (Has(kWithLod)) signature.Add(Ints(), Role::kLod);
    if (is_write) signature.Add(Texel());
    AddSparseTexel(signature);
    overloads_.push_back(signature);
  }

  void AddVectorAtomics() {
    for (const uint32_t size : {2, 4}) {
      Signature signature = StartAtTexel(types_.Basic(Scalar::kFloat16, size));
      signature.extra = Under(Extension::kShaderAtomicFp16Vector);
      signature.Add(signature.result);
      overloads_.push_back(signature);
    }
  }

  void AddAtomics() {
    if ((function_.scalars & Bit(image_->scalar)) == 0) return;
    const uint32_t opcode = function_.lowering.OpcodeFor(image_->scalar);
    const Type* data = types_.Basic(image_->scalar);
    Signature signature = StartAtTexel(opcode == OpAtomicStore ? types_.Void() : data);
    if (IsFloating(image_->scalar) && opcode != OpAtomicExchange)
      signature.extra = FloatAtomics(opcode, image_->scalar);
    if (IsFloating(image_->scalar) && opcode != OpAtomicLoad && opcode != OpAtomicStore)
      AddVectorAtomics();
    if (opcode != OpAtomicLoad) signature.Add(data);
    if (opcode == OpAtomicCompareExchange) signature.Add(data);
    if (opcode != OpAtomicLoad && opcode != OpAtomicStore) {
      overloads_.push_back(signature);
      signature.extra = kMemoryScopes;
    }
    signature.Add(Ints(), Role::kScope, Passing::kConstant);
    for (int i = opcode == OpAtomicCompareExchange ? 2 : 1; i > 0; --i) {
      signature.Add(Ints(), Role::kStorageSemantics, Passing::kConstant);
      signature.Add(Ints(), Role::kSemantics, Passing::kConstant);
    }
    overloads_.push_back(signature);
  }

  const BuiltinFunction& function_;
  const Type* image_;
  ImageShape shape_;
  TypeTable& types_;
  std::vector<Signature>& overloads_;
};

}  // namespace

void AddImageOverloads(const BuiltinFunction& function, const Type* image, TypeTable& types,
                       std::vector<Signature>& overloads) {
  ImageOverloads(function, image, types, overloads).Add();
}

}  // namespace glslang_ext::rows
