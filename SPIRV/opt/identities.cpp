#include "SPIRV/ir/constants.h"
#include "SPIRV/opt/rules.h"

// Integers wrap, so they form a ring, and every rule for them holds for all values. Floats are
// never regrouped, and precise ones are left alone.
namespace glslang_ext::spirv {
namespace {

enum class Number : uint8_t { kNone, kZero, kOne, kAllOnes };

struct Algebra {
  Number neutral = Number::kNone;    // x op neutral == x
  Number absorbing = Number::kNone;  // x op absorbing == absorbing
  bool commutes = false;
  bool associates = false;
  bool is_idempotent = false;  // x op x == x
  bool cancels = false;        // x op x == 0
};

constexpr std::optional<Algebra> AlgebraOf(spv::Op opcode) {
  using enum Number;
  switch (opcode) {
    case spv::OpIAdd: return {{kZero, kNone, true, true}};
    case spv::OpIMul: return {{kOne, kZero, true, true}};
    case spv::OpISub: return {{.neutral = kZero, .cancels = true}};
    case spv::OpBitwiseAnd:
    case spv::OpLogicalAnd: return {{kAllOnes, kZero, true, true, true}};
    case spv::OpBitwiseOr:
    case spv::OpLogicalOr: return {{kZero, kAllOnes, true, true, true}};
    case spv::OpBitwiseXor:
    case spv::OpLogicalNotEqual: return {{kZero, kNone, true, true, false, true}};
    case spv::OpLogicalEqual: return {{kAllOnes, kNone, true}};
    case spv::OpSDiv:
    case spv::OpUDiv: return {{kOne}};
    case spv::OpShiftLeftLogical:
    case spv::OpShiftRightArithmetic:
    case spv::OpShiftRightLogical: return {{kZero}};
    // -0 + 0 is +0, but Vulkan keeps the sign of zero only for a module that asks, and none does.
    case spv::OpFAdd: return {{kZero, kNone, true}};
    case spv::OpFSub: return {{kZero}};
    // No absorbing zero: infinity times zero is not.
    case spv::OpFMul: return {{kOne, kNone, true}};
    case spv::OpFDiv:
    case spv::OpMatrixTimesScalar:
    case spv::OpVectorTimesScalar: return {{kOne}};
    case spv::OpFOrdEqual:
    case spv::OpFUnordNotEqual:
    case spv::OpIEqual:
    case spv::OpINotEqual: return {{.commutes = true}};
    default: return std::nullopt;
  }
}

bool Is(IrModule& module, Id id, Number number) {
  const std::optional<Value> value =
      number != Number::kNone ? UniformValue(module, id) : std::nullopt;
  if (!value) return false;
  const Scalar scalar = module.BasicType(module.Def(id).type)->scalar;
  if (IsFloating(scalar)) return value->real() == (number == Number::kOne ? 1 : 0);
  if (number == Number::kZero) return value->bits == 0;
  if (number == Number::kOne || scalar == Scalar::kBool) return value->bits == 1;
  return value->bits == Value::Integer(scalar, UINT64_MAX).bits;
}

// An operand may differ from the result in its signedness.
Id IfOfType(IrModule& module, Id id, const Node& node) {
  return module.Def(id).type == node.type ? module.Def(id).id : 0;
}

// Only with equal marks: a relaxed operation must not get the operand of an exact one.
const Node* InnerOperation(IrModule& module, const Node& node, spv::Op opcode) {
  const Node& inner = module.Def(node.operands[0]);
  return inner.opcode == opcode && inner.marks == node.marks ? &inner : nullptr;
}

// (x op a) op b == x op (a op b)
void JoinConstants(IrModule& module, Node& node) {
  const Node* inner = InnerOperation(module, node, node.opcode);
  if (inner == nullptr || inner->type != node.type || (node.marks & kRelaxedMark) != 0) return;
  std::array constants = {module.Def(inner->operands[1]).id, node.operands[1]};
  const Id joined =
      FoldConstants(module, {.opcode = node.opcode, .type = node.type, .operands = constants});
  if (joined != 0) module.Rewrite(node, node.opcode, {module.Def(inner->operands[0]).id, joined});
}

Id ApplyAlgebra(IrModule& module, Node& node, Algebra algebra) {
  if (algebra.commutes) {
    // One order for both forms, with a constant last. Floats otherwise keep the order of the
    // source, from which RADV makes shorter code.
    const bool keeps_order = node.opcode == spv::OpFAdd || node.opcode == spv::OpFMul;
    const auto rank = [&](Id id) {
      return std::pair(IsConstant(module.Def(id)), keeps_order ? 0 : id);
    };
    if (rank(node.operands[0]) > rank(node.operands[1]))
      std::swap(node.operands[0], node.operands[1]);
  }
  if (node.operands[0] == node.operands[1]) {
    if (algebra.is_idempotent) return IfOfType(module, node.operands[0], node);
    if (algebra.cancels && module.BasicType(node.type) != nullptr)
      return UniformConstant(module, node.type, {});
  }
  if (!IsConstant(module.Def(node.operands[1]))) return 0;
  if (algebra.associates) JoinConstants(module, node);
  if (Is(module, node.operands[1], algebra.neutral))
    return IfOfType(module, node.operands[0], node);
  if (Is(module, node.operands[1], algebra.absorbing))
    return IfOfType(module, node.operands[1], node);
  return 0;
}

// With a NaN, `!(a < b)` is not `a >= b`; but GLSL's `!=` on floats is true for one.
spv::Op OppositeOf(spv::Op comparison) {
  constexpr std::pair<spv::Op, spv::Op> kOpposites[] = {
      {spv::OpIEqual, spv::OpINotEqual},
      {spv::OpLogicalEqual, spv::OpLogicalNotEqual},
      {spv::OpFOrdEqual, spv::OpFUnordNotEqual},
      {spv::OpSLessThan, spv::OpSGreaterThanEqual},
      {spv::OpSGreaterThan, spv::OpSLessThanEqual},
      {spv::OpULessThan, spv::OpUGreaterThanEqual},
      {spv::OpUGreaterThan, spv::OpULessThanEqual},
  };
  for (const auto& [first, second] : kOpposites) {
    if (comparison == first || comparison == second) return comparison == first ? second : first;
  }
  return spv::OpNop;
}

// -(-x), ~(~x) and !(!x) are x, the lowest integer too.
Id UndoTwice(IrModule& module, const Node& node) {
  const Node* inner = InnerOperation(module, node, node.opcode);
  return inner != nullptr ? IfOfType(module, inner->operands[0], node) : 0;
}

Id SimplifyNot(IrModule& module, Node& node) {
  const Node& inner = module.Def(node.operands[0]);
  const spv::Op opposite = OppositeOf(inner.opcode);
  if (opposite == spv::OpNop) return UndoTwice(module, node);
  module.Rewrite(node, opposite, inner.operands);
  module.Refresh(node);
  node.marks = inner.marks;
  return 0;
}

// A cast to a float may change the bits of a NaN, but is not bound to.
Id SimplifyBitcast(IrModule& module, Node& node) {
  const Node* inner = InnerOperation(module, node, spv::OpBitcast);
  if (inner == nullptr || (node.marks & kRelaxedMark) != 0) return 0;
  return IfOfType(module, inner->operands[0], node);
}

Id SimplifySelect(IrModule& module, Node& node) {
  const Id condition = node.operands[0];
  const Id yes = node.operands[1];
  const Id no = node.operands[2];
  if (yes == no) return yes;
  if (const std::optional<Value> truth = UniformValue(module, condition))
    return truth->bits != 0 ? yes : no;
  if (const Node& test = module.Def(condition); test.opcode == spv::OpLogicalNot) {
    module.Rewrite(node, spv::OpSelect, {module.Def(test.operands[0]).id, no, yes});
    return SimplifySelect(module, node);
  }
  if (module.Def(condition).type != node.type) return 0;
  if (no == condition || Is(module, no, Number::kZero)) {
    module.Rewrite(node, spv::OpLogicalAnd, {condition, yes});
  } else if (yes == condition || Is(module, yes, Number::kAllOnes)) {
    module.Rewrite(node, spv::OpLogicalOr, {condition, no});
  } else if (Is(module, yes, Number::kZero) && Is(module, no, Number::kAllOnes)) {
    module.Rewrite(node, spv::OpLogicalNot, {condition});
  } else {
    return 0;
  }
  return ApplyIdentities(module, node);
}

}  // namespace

Id ApplyIdentities(IrModule& module, Node& node) {
  if ((node.marks & kPreciseMark) != 0) return 0;
  switch (node.opcode) {
    case spv::OpFNegate:
    case spv::OpNot:
    case spv::OpSNegate: return UndoTwice(module, node);
    case spv::OpLogicalNot: return SimplifyNot(module, node);
    case spv::OpBitcast: return SimplifyBitcast(module, node);
    case spv::OpSelect: return SimplifySelect(module, node);
    default:
      const std::optional<Algebra> algebra = AlgebraOf(node.opcode);
      return algebra ? ApplyAlgebra(module, node, *algebra) : 0;
  }
}

}  // namespace glslang_ext::spirv
