#include <algorithm>

#include "SPIRV/emit/emitter.h"
#include "SPIRV/emit/emulated_heaps.h"
#include "SPIRV/emit/spirv_intrinsics.h"

namespace glslang_ext::spirv {
namespace {

// Whether evaluating it when the source would not costs little and can do no harm.
bool IsHarmless(const Expr* expr, int depth = 3) {
  if (expr->values != nullptr) return true;
  const auto operands_are = [&] {
    return depth > 0 &&
           std::all_of(expr->operands.begin(), expr->operands.end(),
                       [&](const Expr* operand) { return IsHarmless(operand, depth - 1); });
  };
  switch (expr->kind) {
    case ExprKind::kVariable:
      return expr->variable->storage <= Storage::kInput && !expr->type->IsAggregate();
    case ExprKind::kBinary:
      return expr->op != Operator::kDivide && expr->op != Operator::kRemainder && operands_are();
    case ExprKind::kSwizzle:
    case ExprKind::kUnary: return operands_are();
    default: return false;
  }
}

Id WithPrecision(Emitter& e, const Expr* expr, Id value) {
  if (value == e.last_result && expr->precision == Precision::kRelaxed &&
      expr->type->Contains(kInts | kSingles) && !e.is_specializing) {
    e.builder.Decorate(value, spv::DecorationRelaxedPrecision);
  }
  e.last_result = 0;
  return value;
}

Id EmitShortCircuit(Emitter& e, const Expr* expr, Id left) {
  Builder& builder = e.builder;
  const Id from = builder.block();
  const Id rest = builder.NewId();
  const Id merge = builder.NewId();
  const bool is_and = expr->op == Operator::kAnd;
  builder.Do(spv::OpSelectionMerge, {merge, spv::SelectionControlMaskNone});
  builder.EndBlock(spv::OpBranchConditional, {left, is_and ? rest : merge, is_and ? merge : rest});
  builder.BeginBlock(rest);
  const Id right = EmitValue(e, expr->operands[1]);
  const Id from_rest = builder.block();
  builder.EndBlock(spv::OpBranch, {merge});
  builder.BeginBlock(merge);
  return e.Op(spv::OpPhi, BasicId(e, Scalar::kBool), {left, from, right, from_rest});
}

Id ApplyBinary(Emitter& e, const Expr* expr, Id left) {
  const Expr* right = expr->operands[1];
  // The operator lies next to this operand, while the left one may start many lines before.
  if (e.debug) e.debug->MoveTo(right->span.begin);
  if ((expr->op == Operator::kAnd || expr->op == Operator::kOr) && !IsHarmless(right))
    return EmitShortCircuit(e, expr, left);
  return EmitBinary(e, expr->op, expr->type, {expr->operands[0]->type, left},
                    {right->type, EmitValue(e, right)}, expr->is_precise);
}

// `a + b + c + ...` leans left as far as it is long, so that side is walked by a loop.
Id EmitBinaryChain(Emitter& e, const Expr* expr) {
  const auto goes_on = [&](const Expr* link) {
    return link->operands[0]->kind == ExprKind::kBinary &&
           link->operands[0]->constness == expr->constness;
  };
  if (!goes_on(expr)) return ApplyBinary(e, expr, EmitValue(e, expr->operands[0]));
  SmallVector<const Expr*, 4> chain = {expr};
  while (goes_on(chain.back())) chain.push_back(chain.back()->operands[0]);
  Id value = EmitValue(e, chain.back()->operands[0]);
  for (; !chain.empty(); chain.pop_back())
    value = WithPrecision(e, chain.back(), ApplyBinary(e, chain.back(), value));
  return value;
}

Id EmitConditional(Emitter& e, const Expr* expr) {
  Builder& builder = e.builder;
  const Operand condition{e.types.Bool(), EmitValue(e, expr->operands[0])};
  if (expr->type->IsScalarOrVector() && !expr->type->IsLongVector() &&
      IsHarmless(expr->operands[1]) && IsHarmless(expr->operands[2])) {
    const Id yes = EmitValue(e, expr->operands[1]);
    return EmitSelect(e, expr->type, condition, yes, EmitValue(e, expr->operands[2]));
  }
  const std::array labels = {builder.NewId(), builder.NewId()};
  const Id merge = builder.NewId();
  builder.Do(spv::OpSelectionMerge, {merge, spv::SelectionControlMaskNone});
  builder.EndBlock(spv::OpBranchConditional, {condition.id, labels[0], labels[1]});
  WordList incoming;
  for (size_t side = 0; side < labels.size(); ++side) {
    builder.BeginBlock(labels[side]);
    incoming.push_back(EmitValue(e, expr->operands[side + 1]));
    incoming.push_back(builder.block());
    builder.EndBlock(spv::OpBranch, {merge});
  }
  builder.BeginBlock(merge);
  return expr->type->Is(TypeKind::kVoid) ? 0 : e.Op(spv::OpPhi, TypeId(e, expr->type), incoming);
}

// `reference += bytes`
Id EmitOffset(Emitter& e, Operator op, Operand reference, Operand bytes) {
  const Type* address = e.types.Basic(Scalar::kUint64);
  const Id moved =
      EmitBinary(e, op, address, {address, EmitConversion(e, reference, address)}, bytes, false);
  return EmitConversion(e, {address, moved}, reference.type);
}

// The target's indices are evaluated first and once; its old value is read last.
Id EmitAssignment(Emitter& e, const Expr* expr) {
  const Expr* source = expr->operands[1];
  const Place target = EmitPlace(e, expr->operands[0]);
  if (expr->op == Operator::kNone) {
    const Id value = EmitCopiedValue(e, source);
    Store(e, target, value);
    return value;
  }
  const Operand right{source->type, EmitValue(e, source)};
  const Operand old{expr->type, Load(e, target)};
  RequireArithmetic(e, old.type);
  const Id value =
      old.type->Is(TypeKind::kReference)
          ? EmitOffset(e, expr->op, old, right)
          : WithPrecision(e, expr, EmitBinary(e, expr->op, old.type, old, right, expr->is_precise));
  Store(e, target, value);
  return expr->kind == ExprKind::kPostfixAssign ? old.id : value;
}

Id EmitLength(Emitter& e, const Expr* array, const Type* result) {
  const Type* count = e.types.Basic(IntegerOf(WidthOf(result->scalar), false));
  const Id uint_type = TypeId(e, count);
  const Id length =
      array->type->Is(TypeKind::kCooperativeMatrix)
          ? e.Op(spv::OpCooperativeMatrixLengthKHR, uint_type, {TypeId(e, array->type)})
          : e.Op(spv::OpArrayLength, uint_type,
                 {PointerTo(e, EmitPlace(e, array->operands[0])), array->member});
  return EmitConversion(e, {count, length}, result);
}

// Memory that holds a small scalar allows a change of its width; nothing else does.
Id EmitConverted(Emitter& e, const Expr* operand, const Type* type) {
  if (e.is_specializing) RequireArithmetic(e, type);
  const bool is_loaded = operand->IsAccess() || operand->kind == ExprKind::kVariable;
  if (e.emulates_heaps && operand->IsAccess() && operand->values == nullptr &&
      operand->type->IsScalarOrVector() && operand->type->Contains(kSmallScalars)) {
    const Place place = EmitPlace(e, operand);
    return EmitConversion(e,
                          place.address != nullptr ? LoadWidenedData(e, place)
                                                   : Operand{operand->type, Load(e, place)},
                          type);
  }
  return EmitConversion(
      e, {operand->type, is_loaded ? EmitCopiedValue(e, operand) : EmitValue(e, operand)}, type);
}

Id EmitNode(Emitter& e, const Expr* expr) {
  const Expr* first = expr->operands.empty() ? nullptr : expr->operands[0];
  switch (expr->kind) {
    case ExprKind::kConstant: return ConstantId(e, expr->constant());
    case ExprKind::kNull: return e.builder.Intern(spv::OpConstantNull, TypeId(e, expr->type));
    case ExprKind::kLength: return EmitLength(e, first, expr->type);
    case ExprKind::kUnary:
      return EmitUnary(e, expr->op, {first->type, EmitValue(e, first)}, expr->is_precise);
    case ExprKind::kBinary: return EmitBinaryChain(e, expr);
    case ExprKind::kConditional: return EmitConditional(e, expr);
    case ExprKind::kAssign:
    case ExprKind::kPostfixAssign: return EmitAssignment(e, expr);
    case ExprKind::kConvert: return EmitConverted(e, first, expr->type);
    case ExprKind::kConstruct: return EmitConstruction(e, expr);
    case ExprKind::kCall:
      return expr->function->instruction != nullptr ? EmitSpirvInstruction(e, expr)
                                                    : EmitCall(e, expr);
    case ExprKind::kDecorated: return EmitDecoratedValue(e, expr);
    case ExprKind::kBuiltinCall: RequireArithmetic(e, expr->type); return EmitBuiltinCall(e, expr);
    case ExprKind::kSequence:
      for (const Expr* dropped : expr->operands.first(expr->operands.size() - 1))
        EmitEffects(e, dropped);
      return EmitValue(e, expr->operands.back());
    case ExprKind::kVariable:
      if (expr->values != nullptr) return SpecializationId(e, *expr->variable);
      [[fallthrough]];
    default:
      SLOW_CHECK(expr->kind != ExprKind::kError && expr->kind != ExprKind::kString);
      return Load(e, EmitPlace(e, expr));
  }
}

bool ReadsVolatileMemory(const Expr* expr) {
  for (SmallVector<const Expr*, 8> pending = {expr}; !pending.empty();) {
    const Expr* part = pending.back();
    pending.pop_back();
    if (QualifiersThrough(part).Has(Qualifier::kVolatile)) return true;
    for (const Expr* operand : part->operands) pending.push_back(operand);
  }
  return false;
}

}  // namespace

Id EmitCopiedValue(Emitter& e, const Expr* expr) {
  SLOW_CHECK(!expr->IsError());
  const bool is_specialization = expr->constness == Constness::kSpecialization;
  // A constant by name is kept with its variable.
  const bool is_kept = is_specialization && expr->kind != ExprKind::kVariable;
  if (is_kept && e.specializations.contains(expr)) return e.specializations[expr];
  // SPIR-V has no way to make a specialization constant of what is known only at run time.
  SLOW_CHECK(!e.is_specializing || expr->values != nullptr);
  const bool was_specializing = std::exchange(e.is_specializing, is_specialization);
  const uint32_t outer_offset = e.debug ? e.debug->MoveTo(expr->span.begin) : 0;
  const Id value = WithPrecision(e, expr, EmitNode(e, expr));
  if (e.debug) e.debug->MoveTo(outer_offset);
  e.is_specializing = was_specializing;
  if (is_kept) e.specializations[expr] = value;
  return value;
}

Id EmitValue(Emitter& e, const Expr* expr) {
  RequireArithmetic(e, expr->type);
  return EmitCopiedValue(e, expr);
}

void EmitEffects(Emitter& e, const Expr* expr) {
  const Type* type = expr->type;
  const bool is_value =
      !type->Contains(kOpaques | kUnsizedArrays) && type->Innermost()->block == nullptr;
  const bool only_selects = expr->IsAccess() || expr->kind == ExprKind::kConvert || !is_value;
  // A subgroup operation counts even when its result is dropped: others wait for it.
  if (expr->kind == ExprKind::kBuiltinCall || (expr->has_side_effects && !only_selects)) {
    EmitCopiedValue(e, expr);
  } else if (is_value && ReadsVolatileMemory(expr)) {
    const Place place = EmitPlace(e, expr);
    if (!place.memory.Has(Qualifier::kWriteOnly)) Load(e, place);
  } else if (expr->has_side_effects) {
    for (const Expr* operand : expr->operands) EmitEffects(e, operand);
  }
}

}  // namespace glslang_ext::spirv
