#include <spirv/unified1/GLSL.std.450.h>

#include "SPIRV/emit/emitter.h"

// Vulkan has the bit instructions on 32-bit integers only, so other widths are built from them.
namespace glslang_ext::spirv {
namespace {

Id Extended(Emitter& e, uint32_t instruction, const Type* type, Words arguments) {
  WordList operands = {e.builder.Import("GLSL.std.450"), instruction};
  operands.Append(arguments);
  return e.Op(spv::OpExtInst, TypeId(e, type), operands);
}

Operand EmitNarrow(Emitter& e, const Lowering& lowering, std::span<const Argument> arguments) {
  const Type* narrow = arguments[0].expr->type;
  const Type* word = e.types.WithScalar(narrow, IntegerOf(32, IsSigned(narrow->scalar)));
  const uint32_t opcode = lowering.OpcodeFor(narrow->scalar);
  WordList operands;
  for (const Argument& argument : arguments) {
    operands.push_back(argument.expr->type == narrow
                           ? EmitConversion(e, {narrow, argument.value}, word)
                           : argument.value);
  }
  if (lowering.detail == static_cast<uint16_t>(Form::kExtended))
    return {word, Extended(e, opcode, word, operands)};
  // Both would otherwise see the bits that widening added.
  if (opcode == spv::OpBitCount || opcode == spv::OpBitReverse) {
    const Id added = SplatId(e, word, {32 - WidthOf(narrow->scalar)});
    operands[0] = e.Op(spv::OpShiftLeftLogical, TypeId(e, word), {operands[0], added});
  }
  return {word, e.Op(static_cast<spv::Op>(opcode), TypeId(e, word), operands)};
}

Operand EmitWide(Emitter& e, const Lowering& lowering, Operand value) {
  const Type* word = e.types.WithScalar(value.type, Scalar::kInt);
  const Id word_id = TypeId(e, word);
  const uint32_t opcode = lowering.OpcodeFor(value.type->scalar);
  const auto shifted = [&](uint64_t by) {
    return EmitBinary(e, Operator::kShiftRight, value.type, value, {word, SplatId(e, word, {by})},
                      false);
  };
  // The highest bit of a negative number is its highest 0.
  if (opcode == GLSLstd450FindSMsb)
    value.id = e.Op(spv::OpBitwiseXor, TypeId(e, value.type), {value.id, shifted(63)});
  const Id low = EmitConversion(e, value, word);
  const Id high = EmitConversion(e, {value.type, shifted(32)}, word);
  if (opcode == spv::OpBitCount) {
    return {word,
            e.Op(spv::OpIAdd, word_id,
                 {e.Op(spv::OpBitCount, word_id, {low}), e.Op(spv::OpBitCount, word_id, {high})})};
  }
  // "None" is -1: it survives the `| 32`, and loses both the unsigned minimum and the signed
  // maximum.
  const bool wants_lowest = opcode == GLSLstd450FindILsb;
  const uint32_t find = wants_lowest ? GLSLstd450FindILsb : GLSLstd450FindUMsb;
  const Id in_high =
      e.Op(spv::OpBitwiseOr, word_id, {Extended(e, find, word, {high}), SplatId(e, word, {32})});
  return {word, Extended(e, wants_lowest ? GLSLstd450UMin : GLSLstd450SMax, word,
                         {Extended(e, find, word, {low}), in_high})};
}

}  // namespace

Id EmitResizedBits(Emitter& e, const Expr* call, std::span<const Argument> arguments) {
  const Lowering& lowering = call->builtin->function->lowering;
  const Operand first{arguments[0].expr->type, arguments[0].value};
  return EmitConversion(e,
                        first.type->Contains(kLongs) ? EmitWide(e, lowering, first)
                                                     : EmitNarrow(e, lowering, arguments),
                        call->type);
}

}  // namespace glslang_ext::spirv
