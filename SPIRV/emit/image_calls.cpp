#include <algorithm>

#include "SPIRV/emit/emitter.h"

namespace glslang_ext::spirv {
namespace {

class ImageCall {
 public:
  ImageCall(Emitter& e, const Expr* call, std::span<const Argument> arguments)
      : e_(e),
        call_(call),
        lowering_(call->builtin->function->lowering),
        arguments_(arguments),
        image_(arguments[0]),
        type_(image_.expr->type) {}

  Id Emit() {
    switch (lowering_.form) {
      case Form::kSample: return EmitSample();
      case Form::kFetch:
        return EmitTexels(spv::OpImageFetch, spv::OpImageSparseFetch,
                          {Image(), ValueOf(Role::kCoordinate)});
      case Form::kGather: return EmitGather();
      case Form::kImageRead: return EmitRead();
      case Form::kImageWrite: return EmitWrite();
      case Form::kImageAtomic: return EmitImageAtomic();
      default: return EmitQuery();
    }
  }

 private:
  bool Has(int variant) const { return (lowering_.detail & variant) != 0; }

  const Argument* Find(Role role) const {
    const auto found =
        std::find_if(arguments_.begin(), arguments_.end(),
                     [role](const Argument& argument) { return argument.role == role; });
    return found != arguments_.end() ? &*found : nullptr;
  }
  // 0 if there is no such argument.
  Id ValueOf(Role role) const { return Find(role) != nullptr ? Find(role)->value : 0; }

  // What is made of a bound descriptor is as non-uniform as the descriptor.
  Id Derived(Id id) {
    return image_.place.is_nonuniform || image_.sampler.is_nonuniform ? MarkNonUniform(e_, id) : id;
  }

  Id SampledImage() {
    const Id handle = Load(e_, image_.place);
    if (image_.sampler.type == nullptr) return handle;
    const Id sampler = Load(e_, image_.sampler);
    return Derived(e_.Op(spv::OpSampledImage, TypeId(e_, type_), {handle, sampler}));
  }

  Id Image() {
    const Id handle = Load(e_, image_.place);
    const bool is_combined = image_.place.type->Is(TypeKind::kCombinedSampler) &&
                             (type_->image.dimension != Dimension::kBuffer || !e_.AtLeast(6));
    return is_combined ? Derived(e_.Op(spv::OpImage, ImageId(e_, type_), {handle})) : handle;
  }

  // The optional operands follow their mask in the order of its bits.
  void AddImageOperands(WordList& operands) {
    const size_t mask_at = operands.size();
    operands.push_back(0);
    const auto add = [&](uint32_t bit, Id value) {
      if (value == 0) return;
      operands[mask_at] |= bit;
      operands.push_back(value);
    };
    if (base_lod_ == 0) add(spv::ImageOperandsBiasMask, ValueOf(Role::kBias));
    add(spv::ImageOperandsLodMask, base_lod_ != 0 ? base_lod_ : ValueOf(Role::kLod));
    for (const Argument& argument : arguments_) {
      if (argument.role == Role::kGradient) add(spv::ImageOperandsGradMask, argument.value);
    }
    if (const Argument* offset = Find(Role::kOffset))
      add(offset->expr->values != nullptr ? spv::ImageOperandsConstOffsetMask
                                          : spv::ImageOperandsOffsetMask,
          offset->value);
    add(spv::ImageOperandsConstOffsetsMask, ValueOf(Role::kOffsets));
    add(spv::ImageOperandsSampleMask, ValueOf(Role::kSample));
    // An explicit level has no lower bound to go with it; it is the bound itself instead.
    if (base_lod_ == 0) add(spv::ImageOperandsMinLodMask, ValueOf(Role::kMinLod));
    if (e_.program.uses_vulkan_memory_model) {
      const QualifierSet memory = image_.place.memory;
      const Id scope = CoherenceScope(e_, memory);
      add(lowering_.form == Form::kImageWrite ? spv::ImageOperandsMakeTexelAvailableMask
                                              : spv::ImageOperandsMakeTexelVisibleMask,
          scope);
      if (scope != 0 || memory.Has(Qualifier::kNonPrivate))
        operands[mask_at] |= spv::ImageOperandsNonPrivateTexelMask;
      if (memory.Has(Qualifier::kVolatile))
        operands[mask_at] |= spv::ImageOperandsVolatileTexelMask;
    }
    if (image_.place.memory.Has(Qualifier::kNontemporal) && e_.AtLeast(6))
      operands[mask_at] |= spv::ImageOperandsNontemporalMask;
    if (Has(kOnStorageImage) && Has(kWithLod))
      e_.builder.Require(spv::CapabilityImageReadWriteLodAMD);
    const uint32_t mask = operands[mask_at];
    if ((mask & (spv::ImageOperandsOffsetMask | spv::ImageOperandsConstOffsetsMask)) != 0)
      e_.builder.Require(spv::CapabilityImageGatherExtended);
    if ((mask & spv::ImageOperandsMinLodMask) != 0) e_.builder.Require(spv::CapabilityMinLod);
    if (mask == 0) operands.pop_back();
  }

  Id EmitTexels(spv::Op opcode, spv::Op sparse_opcode, WordList operands) {
    AddImageOperands(operands);
    if (!Has(kSparse)) return e_.Op(opcode, TypeId(e_, call_->type), operands);
    e_.builder.Require(spv::CapabilitySparseResidency);
    const Argument* out = Find(Role::kTexel);
    const Type* texel = call_->builtin->parameters[out - arguments_.data()].type;
    const Id code_type = TypeId(e_, call_->type);
    const Id pair =
        e_.Op(sparse_opcode,
              e_.builder.Intern(spv::OpTypeStruct, 0, {code_type, TypeId(e_, texel)}), operands);
    StoreResult(e_, *out, {texel, e_.Op(spv::OpCompositeExtract, TypeId(e_, texel), {pair, 1})});
    return e_.Op(spv::OpCompositeExtract, code_type, {pair, 0});
  }

  Id EmitSample() {
    const Argument& written = *Find(Role::kCoordinate);
    Place coordinate = Place::OfValue(written.expr->type, written.value);
    const uint32_t axes = type_->image.axes();
    Id compare = ValueOf(Role::kCompare);
    if (type_->image.is_shadow && compare == 0)
      compare = Extract(e_, {coordinate.type, written.value},
                        Has(kProjective) ? 2 : coordinate.type->rows - 1);
    // The divisor comes last in GLSL, and right after the axes in SPIR-V.
    if (Has(kProjective) && coordinate.type->rows > axes + 1) {
      coordinate.swizzle = {static_cast<uint8_t>(axes + 1), {0, 1, 2, 3}};
      coordinate.swizzle.components[axes] = 3;
    }
    // Without derivatives, the implicit level is the base level.
    if (!Has(kWithLod | kWithGradient) && !e_.HasDerivatives()) {
      base_lod_ = Has(kWithMinLod) ? ValueOf(Role::kMinLod) : SplatId(e_, e_.types.Float(), {});
    }
    const Id position = Load(e_, coordinate);
    WordList operands = {SampledImage(), position};
    if (compare != 0) operands.push_back(compare);
    // The opcodes come in this order: implicit, explicit; then with Dref; then all four with Proj.
    const int variant = (Has(kWithLod | kWithGradient) || base_lod_ != 0 ? 1 : 0) +
                        (compare != 0 ? 2 : 0) + (Has(kProjective) ? 4 : 0);
    return EmitTexels(static_cast<spv::Op>(spv::OpImageSampleImplicitLod + variant),
                      static_cast<spv::Op>(spv::OpImageSparseSampleImplicitLod + variant),
                      operands);
  }

  Id EmitGather() {
    // The extension also gives the plain gathers an implicit level.
    if (Has(kWithLod) || Find(Role::kBias) != nullptr ||
        e_.program.named_extensions.Has(Extension::kTextureGatherBiasLod))
      e_.builder.Require(spv::CapabilityImageGatherBiasLodAMD);
    WordList operands = {SampledImage(), ValueOf(Role::kCoordinate)};
    if (type_->image.is_shadow) {
      operands.push_back(ValueOf(Role::kCompare));
      return EmitTexels(spv::OpImageDrefGather, spv::OpImageSparseDrefGather, operands);
    }
    operands.push_back(Find(Role::kComponent) != nullptr ? ValueOf(Role::kComponent)
                                                         : SplatId(e_, e_.types.Int(), {}));
    return EmitTexels(spv::OpImageGather, spv::OpImageSparseGather, operands);
  }

  Id EmitRead() {
    if (Has(kOnStorageImage) && image_.place.format == 0)
      e_.builder.Require(spv::CapabilityStorageImageReadWithoutFormat);
    const Id coordinate = Has(kOnSubpassInput) ? SplatId(e_, e_.types.Basic(Scalar::kInt, 2), {})
                                               : ValueOf(Role::kCoordinate);
    return EmitTexels(spv::OpImageRead, spv::OpImageSparseRead, {Image(), coordinate});
  }

  Id EmitWrite() {
    if (image_.place.format == 0) e_.builder.Require(spv::CapabilityStorageImageWriteWithoutFormat);
    WordList operands = {Image(), ValueOf(Role::kCoordinate), ValueOf(Role::kOperand)};
    AddImageOperands(operands);
    e_.builder.Do(spv::OpImageWrite, operands);
    return 0;
  }

  Id EmitImageAtomic() {
    const Place& place = image_.place;
    const Id image = PointerTo(e_, place);
    const Id coordinate = ValueOf(Role::kCoordinate);
    const Id sample = type_->image.is_multisampled ? ValueOf(Role::kSample) : UintId(e_, 0);
    const Id image_type = place.is_in_heap ? ImageId(e_, type_, place.format) : 0;
    const Type* data = call_->type->IsVector() ? call_->type : e_.types.Basic(type_->scalar);
    const Id texel = place.is_in_heap
                         ? e_.Op(spv::OpUntypedImageTexelPointerEXT,
                                 UntypedPointerId(e_, spv::StorageClassImage),
                                 {image_type, image, coordinate, sample})
                         : Derived(e_.Op(spv::OpImageTexelPointer,
                                         PointerId(e_, spv::StorageClassImage, TypeId(e_, data)),
                                         {image, coordinate, sample}));
    return EmitAtomic(e_, *call_->builtin, texel, place.memory, arguments_);
  }

  Id EmitQuery() {
    if (lowering_.form == Form::kQueryLod && !e_.HasDerivatives())
      return SplatId(e_, call_->type, {});
    e_.builder.Require(spv::CapabilityImageQuery);
    const Id type = TypeId(e_, call_->type);
    if (lowering_.form == Form::kQueryLod)
      return e_.Op(spv::OpImageQueryLod, type, {SampledImage(), ValueOf(Role::kCoordinate)});
    if (lowering_.form == Form::kQueryLevels)
      return e_.Op(spv::OpImageQueryLevels, type, {Image()});
    if (lowering_.form == Form::kQuerySamples)
      return e_.Op(spv::OpImageQuerySamples, type, {Image()});
    if (const Id lod = ValueOf(Role::kLod); lod != 0)
      return e_.Op(spv::OpImageQuerySizeLod, type, {Image(), lod});
    return e_.Op(spv::OpImageQuerySize, type, {Image()});
  }

  Emitter& e_;
  const Expr* call_;
  const Lowering& lowering_;
  std::span<const Argument> arguments_;
  const Argument& image_;
  const Type* type_;
  Id base_lod_ = 0;
};

}  // namespace

Id EmitImageCall(Emitter& e, const Expr* call, std::span<const Argument> arguments) {
  return ImageCall(e, call, arguments).Emit();
}

}  // namespace glslang_ext::spirv
