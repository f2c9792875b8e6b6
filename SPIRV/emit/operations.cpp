#include "SPIRV/emit/emitter.h"

namespace glslang_ext::spirv {
namespace {

spv::Op OpcodeOf(Operator op, Scalar scalar) {
  const auto by_type = [&](spv::Op floating, spv::Op signed_int, spv::Op unsigned_int) {
    return IsFloating(scalar) ? floating : IsSigned(scalar) ? signed_int : unsigned_int;
  };
  const bool is_bool = scalar == Scalar::kBool;
  switch (op) {
    case Operator::kNegate: return by_type(spv::OpFNegate, spv::OpSNegate, spv::OpSNegate);
    case Operator::kNot: return spv::OpLogicalNot;
    case Operator::kComplement: return spv::OpNot;
    case Operator::kAdd: return by_type(spv::OpFAdd, spv::OpIAdd, spv::OpIAdd);
    case Operator::kSubtract: return by_type(spv::OpFSub, spv::OpISub, spv::OpISub);
    case Operator::kMultiply: return by_type(spv::OpFMul, spv::OpIMul, spv::OpIMul);
    case Operator::kDivide: return by_type(spv::OpFDiv, spv::OpSDiv, spv::OpUDiv);
    case Operator::kRemainder: return by_type(spv::OpFMod, spv::OpSMod, spv::OpUMod);
    case Operator::kBitAnd: return spv::OpBitwiseAnd;
    case Operator::kBitOr: return spv::OpBitwiseOr;
    case Operator::kBitXor: return spv::OpBitwiseXor;
    case Operator::kShiftLeft: return spv::OpShiftLeftLogical;
    case Operator::kShiftRight:
      return IsSigned(scalar) ? spv::OpShiftRightArithmetic : spv::OpShiftRightLogical;
    case Operator::kLess: return by_type(spv::OpFOrdLessThan, spv::OpSLessThan, spv::OpULessThan);
    case Operator::kGreater:
      return by_type(spv::OpFOrdGreaterThan, spv::OpSGreaterThan, spv::OpUGreaterThan);
    case Operator::kLessEqual:
      return by_type(spv::OpFOrdLessThanEqual, spv::OpSLessThanEqual, spv::OpULessThanEqual);
    case Operator::kGreaterEqual:
      return by_type(spv::OpFOrdGreaterThanEqual, spv::OpSGreaterThanEqual,
                     spv::OpUGreaterThanEqual);
    case Operator::kEqual:
      return is_bool ? spv::OpLogicalEqual
                     : by_type(spv::OpFOrdEqual, spv::OpIEqual, spv::OpIEqual);
    case Operator::kNotEqual:
      return is_bool ? spv::OpLogicalNotEqual
                     : by_type(spv::OpFUnordNotEqual, spv::OpINotEqual, spv::OpINotEqual);
    case Operator::kAnd: return spv::OpLogicalAnd;
    case Operator::kOr: return spv::OpLogicalOr;
    default: return spv::OpLogicalNotEqual;
  }
}

Id Calculate(Emitter& e, spv::Op opcode, const Type* result, Words operands, bool is_precise) {
  const Id id = e.Op(opcode, TypeId(e, result), operands);
  if (is_precise && IsFloating(result->scalar))
    e.builder.Decorate(id, spv::DecorationNoContraction);
  return id;
}

// SPIR-V has nearly no operations on whole matrices.
template <typename MakeColumn>
Id ByColumn(Emitter& e, const Type* matrix, MakeColumn make_column) {
  std::array<Id, 4> columns{};
  for (uint32_t i = 0; i < matrix->columns; ++i) columns[i] = make_column(i);
  return e.Op(spv::OpCompositeConstruct, TypeId(e, matrix),
              std::span<const Id>(columns.data(), matrix->columns));
}

Operand ColumnOf(Emitter& e, Operand operand, uint32_t column) {
  return operand.type->IsMatrix() ? Operand{operand.type->element, Extract(e, operand, column)}
                                  : operand;
}

Id EmitEquality(Emitter& e, Operator op, Operand left, Operand right) {
  const Type* type = left.type;
  const Id bool_type = BasicId(e, Scalar::kBool);
  const spv::Op combine = op == Operator::kEqual ? spv::OpLogicalAnd : spv::OpLogicalOr;
  if (type->IsScalar()) return e.Op(OpcodeOf(op, type->scalar), bool_type, {left.id, right.id});
  // OpAll and OpAny cannot specialize.
  if (type->IsVector() && !e.is_specializing) {
    const Id components =
        e.Op(OpcodeOf(op, type->scalar), TypeId(e, e.types.WithScalar(type, Scalar::kBool)),
             {left.id, right.id});
    return e.Op(op == Operator::kEqual ? spv::OpAll : spv::OpAny, bool_type, {components});
  }
  if (NeedsLoop(type)) {
    const std::array sides = {NewTemporary(e, type), NewTemporary(e, type)};
    const Place result = NewTemporary(e, e.types.Bool());
    Store(e, sides[0], left.id);
    Store(e, sides[1], right.id);
    Store(e, result, SplatId(e, e.types.Bool(), Value::Bool(op == Operator::kEqual)));
    EmitForEachElement(e, type, [&](Id index) {
      const Operand a{type->element, Load(e, SelectElement(e, sides[0], index))};
      const Id part =
          EmitEquality(e, op, a, {type->element, Load(e, SelectElement(e, sides[1], index))});
      Store(e, result, e.Op(combine, bool_type, {Load(e, result), part}));
    });
    return Load(e, result);
  }
  Id result = 0;
  for (uint32_t i = 0; i < type->PartCount(); ++i) {
    const Operand a{type->Part(i), Extract(e, left, i)};
    const Id part = EmitEquality(e, op, a, {a.type, Extract(e, right, i)});
    result = i == 0 ? part : e.Op(combine, bool_type, {result, part});
  }
  return result;
}

// OpNop if the product is by component.
spv::Op ProductOpcode(const Type* left, const Type* right) {
  if (left->IsScalar() || right->IsScalar()) {
    const Type* other = left->IsScalar() ? right : left;
    if (other->IsVector()) return IsFloating(other->scalar) ? spv::OpVectorTimesScalar : spv::OpNop;
    return other->IsScalar() ? spv::OpNop : spv::OpMatrixTimesScalar;
  }
  if (left->IsMatrix())
    return right->IsMatrix() ? spv::OpMatrixTimesMatrix : spv::OpMatrixTimesVector;
  return right->IsMatrix() ? spv::OpVectorTimesMatrix : spv::OpNop;
}

Id ConvertInteger(Emitter& e, Operand operand, const Type* result) {
  const Scalar from = operand.type->scalar;
  const Scalar to = result->scalar;
  if (WidthOf(from) == WidthOf(to)) {
    RequireArithmetic(e, result);
    if (!e.is_specializing) return e.Op(spv::OpBitcast, TypeId(e, result), {operand.id});
    const Id zero = SplatId(e, result, {});  // OpBitcast cannot specialize.
    return e.Op(spv::OpIAdd, TypeId(e, result), {operand.id, zero});
  }
  const bool extends_with_zeros = WidthOf(to) > WidthOf(from) && IsUnsigned(from);
  if (e.is_specializing && !e.AtLeast(4)) {  // Nor can OpUConvert, before SPIR-V 1.4.
    const Id extended = e.Op(spv::OpSConvert, TypeId(e, result), {operand.id});
    return extends_with_zeros
               ? e.Op(spv::OpBitwiseAnd, TypeId(e, result),
                      {extended, SplatId(e, result, Value::Integer(from, UINT64_MAX))})
               : extended;
  }
  if (!extends_with_zeros)
    return e.Op(IsUnsigned(to) && WidthOf(to) < WidthOf(from) ? spv::OpUConvert : spv::OpSConvert,
                TypeId(e, result), {operand.id});
  const Type* widened = e.types.WithScalar(result, IntegerOf(WidthOf(to), false));
  return EmitConversion(e, {widened, e.Op(spv::OpUConvert, TypeId(e, widened), {operand.id})},
                        result);
}

Id ConvertAddress(Emitter& e, Operand operand, const Type* result) {
  spv::Op opcode = spv::OpBitcast;
  if (operand.type->IsScalar()) opcode = spv::OpConvertUToPtr;
  if (result->IsScalar()) opcode = spv::OpConvertPtrToU;
  if (result->Is(TypeKind::kAccelerationStructure))
    opcode = spv::OpConvertUToAccelerationStructureKHR;
  return e.Op(opcode, TypeId(e, result), {operand.id});
}

}  // namespace

Id Extract(Emitter& e, Operand composite, uint32_t part) {
  RequireArithmetic(e, composite.type);
  return e.Op(spv::OpCompositeExtract, TypeId(e, composite.type->Part(part)), {composite.id, part});
}

Id Widen(Emitter& e, Operand operand, const Type* shape) {
  if (!operand.type->IsScalar() || !shape->IsVector()) return operand.id;
  RequireArithmetic(e, operand.type);
  const Id type = TypeId(e, e.types.WithScalar(shape, operand.type->scalar));
  if (shape->length.specialized != nullptr) {
    e.builder.Require(spv::CapabilityReplicatedCompositesEXT);
    return e.Op(spv::OpCompositeConstructReplicateEXT, type, {operand.id});
  }
  WordList copies;
  std::fill_n(copies.Extend(shape->rows), shape->rows, operand.id);
  return e.Op(spv::OpCompositeConstruct, type, copies);
}

Id EmitUnary(Emitter& e, Operator op, Operand operand, bool is_precise) {
  if (!operand.type->IsMatrix())
    return Calculate(e, OpcodeOf(op, operand.type->scalar), operand.type, {operand.id}, is_precise);
  return ByColumn(e, operand.type, [&](uint32_t i) {
    return EmitUnary(e, op, ColumnOf(e, operand, i), is_precise);
  });
}

Id EmitBinary(Emitter& e, Operator op, const Type* result, Operand left, Operand right,
              bool is_precise) {
  if (IsEquality(op)) return EmitEquality(e, op, left, right);
  if (const spv::Op product =
          op == Operator::kMultiply ? ProductOpcode(left.type, right.type) : spv::OpNop;
      product != spv::OpNop) {
    if (left.type->IsScalar()) std::swap(left, right);
    return Calculate(e, product, result, {left.id, right.id}, is_precise);
  }
  if (result->IsMatrix()) {
    return ByColumn(e, result, [&](uint32_t i) {
      const Operand column = ColumnOf(e, left, i);
      return EmitBinary(e, op, result->element, column, ColumnOf(e, right, i), is_precise);
    });
  }
  return Calculate(e, OpcodeOf(op, left.type->scalar), result,
                   {Widen(e, left, result), Widen(e, right, result)}, is_precise);
}

Id EmitSelect(Emitter& e, const Type* type, Operand condition, Id yes, Id no) {
  const Id selector = e.AtLeast(4) && !e.is_specializing ? condition.id : Widen(e, condition, type);
  return e.Op(spv::OpSelect, TypeId(e, type), {selector, yes, no});
}

Id EmitConversion(Emitter& e, Operand operand, const Type* result) {
  const Type* type = operand.type;
  if (type == result) return operand.id;
  if (type->Is(TypeKind::kReference) || result->Contains(Bit(TypeKind::kReference) | kOpaques))
    return ConvertAddress(e, operand, result);
  if (type->IsMatrix())
    return ByColumn(e, result, [&](uint32_t i) {
      return EmitConversion(e, ColumnOf(e, operand, i), result->element);
    });
  if (type->Is(TypeKind::kCooperativeMatrix) &&
      type->cooperative->use != result->cooperative->use) {
    if (const Id changed = ChangeMatrixUse(e, operand, result)) return changed;
  }
  const Scalar from = type->scalar;
  const Scalar to = result->scalar;
  if (IsInteger(from) && IsInteger(to)) return ConvertInteger(e, operand, result);
  if (IsFloating(from) && IsFloating(to))
    return e.Op(spv::OpFConvert, TypeId(e, result), {operand.id});
  RequireArithmetic(e, type);
  RequireArithmetic(e, result);
  if (to == Scalar::kBool) {
    const Id zero = SplatId(e, type, {});
    return e.Op(OpcodeOf(Operator::kNotEqual, from), TypeId(e, result), {operand.id, zero});
  }
  if (from == Scalar::kBool) {
    const Id one = SplatId(e, result, Convert(Value::Bool(true), from, to));
    return EmitSelect(e, result, operand, one, SplatId(e, result, {}));
  }
  if (IsFloating(to))
    return e.Op(IsSigned(from) ? spv::OpConvertSToF : spv::OpConvertUToF, TypeId(e, result),
                {operand.id});
  return e.Op(IsSigned(to) ? spv::OpConvertFToS : spv::OpConvertFToU, TypeId(e, result),
              {operand.id});
}

}  // namespace glslang_ext::spirv
