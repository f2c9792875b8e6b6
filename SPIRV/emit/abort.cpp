#include <algorithm>
#include <cstring>

#include "SPIRV/emit/emitter.h"

// GL_EXT_abort. The message is a struct of the text and the arguments, which has one type as a
// value and another that gives its scalar layout.
namespace glslang_ext::spirv {
namespace {

constexpr Layout kMessageLayout{Packing::kScalar};

// A `stride` of 0 gives the type without a layout.
Id TextTypeId(Emitter& e, uint32_t length, uint32_t stride) {
  constexpr uint32_t kTextVariant = 1U << 31;  // Apart from arrays that are no text.
  const Builder::Interned array = e.builder.Intern(
      spv::OpTypeArray, 0, {BasicId(e, Scalar::kUint8), UintId(e, length)}, kTextVariant | stride);
  if (array.is_new) e.builder.Decorate(array.id, spv::DecorationUTFEncodedKHR);
  if (array.is_new && stride != 0)
    e.builder.Decorate(array.id, spv::DecorationArrayStride, {stride});
  return array.id;
}

}  // namespace

void EmitAbort(Emitter& e, const Expr* call) {
  Builder& builder = e.builder;
  builder.Require(spv::CapabilityAbortKHR);
  builder.Require(spv::CapabilityConstantDataKHR);
  RequireArithmetic(e, e.types.Basic(Scalar::kUint8));
  const std::string_view text = call->operands.empty() ? "" : call->operands[0]->text->text();
  // Its terminator and padding count as text, so that the first argument starts at a word.
  std::vector<uint32_t> words(text.size() / 4 + 1);
  std::memcpy(words.data(), text.data(), text.size());
  const uint32_t length = words.size() * 4;

  WordList value_types = {TextTypeId(e, length, 0)};
  WordList laid_out_types = {TextTypeId(e, length, 1)};
  WordList values = {builder.Intern(spv::OpConstantDataKHR, value_types[0], words)};
  std::vector<const Type*> types;
  for (const Expr* argument : call->operands.subspan(std::min<size_t>(call->operands.size(), 1))) {
    const Type* type = argument->type;
    types.push_back(type->Contains(kBools) ? e.types.WithScalar(type, Scalar::kUint) : type);
    const Id value = EmitValue(e, argument);
    values.push_back(type == types.back() ? value : EmitConversion(e, {type, value}, types.back()));
    value_types.push_back(TypeId(e, types.back()));
    laid_out_types.push_back(TypeId(e, types.back(), kMessageLayout));
  }

  const Id laid_out = builder.AddGlobal(spv::OpTypeStruct, 0, laid_out_types);
  builder.DecorateMember(laid_out, 0, spv::DecorationOffset, {0});
  uint64_t offset = length;
  for (uint32_t i = 0; i < types.size(); ++i) {
    const Footprint& footprint = e.layouts.Of(types[i], kMessageLayout);
    offset = RoundUp(offset, footprint.alignment);
    if (offset + footprint.size > UINT32_MAX)
      throw ModuleTooLarge{"the size of a message", UINT32_MAX};
    builder.DecorateMember(laid_out, i + 1, spv::DecorationOffset, {static_cast<uint32_t>(offset)});
    DecorateMatrix(e, {laid_out, i + 1}, types[i], kMessageLayout);
    offset += footprint.size;
  }
  const Id message =
      e.Op(spv::OpCompositeConstruct, builder.AddGlobal(spv::OpTypeStruct, 0, value_types), values);
  builder.EndBlock(spv::OpAbortKHR, {laid_out, message});
  // It is a call in GLSL, so the rest of the expression needs a block to be in.
  builder.BeginBlock(builder.NewId());
}

}  // namespace glslang_ext::spirv
