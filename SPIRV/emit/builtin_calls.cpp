#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/NonSemanticDebugPrintf.h>

#include "SPIRV/emit/emitter.h"

namespace glslang_ext::spirv {
namespace {

using Arguments = std::span<const Argument>;

std::vector<Argument> EmitArguments(Emitter& e, const Expr* call) {
  const Signature& signature = *call->builtin;
  std::vector<Argument> arguments;
  arguments.reserve(call->operands.size());
  for (size_t i = 0; i < call->operands.size(); ++i) {
    const Parameter& parameter = signature.parameters[i];
    const Expr* expr = call->operands[i];
    Argument& argument = arguments.emplace_back(Argument{parameter.role, expr});
    if (expr->type->Contains(kOpaques)) {
      argument = EmitHandleArgument(e, expr);
      argument.role = parameter.role;
    } else if (IsLocation(parameter.role) ||
               (parameter.passing != Passing::kIn && parameter.passing != Passing::kConstant)) {
      argument.place = EmitPlace(e, expr);
    } else if (parameter.role == Role::kWidened) {
      argument.value = Widen(e, {expr->type, EmitValue(e, expr)}, call->type);
    } else if (!expr->IsConstant() || parameter.role < Role::kScope) {
      argument.value = EmitValue(e, expr);
    }
  }
  return arguments;
}

// Appends the operand for each argument that is not `out`.
WordList WithOperands(Emitter& e, WordList operands, const Signature& signature,
                      Arguments arguments) {
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Argument& argument = arguments[i];
    if (signature.parameters[i].passing == Passing::kOut) continue;
    if (argument.value != 0) {
      operands.push_back(argument.value);
    } else {
      operands.push_back(argument.expr->type->Contains(kDescriptors | Bit(TypeKind::kAttachment))
                             ? Load(e, argument.place)
                             : PointerTo(e, argument.place));
    }
  }
  return operands;
}

// Lowers a call that involves no image.
class CallLowering {
 public:
  CallLowering(Emitter& e, const Expr* call, Arguments arguments)
      : e_(e),
        call_(call),
        signature_(*call->builtin),
        lowering_(signature_.function->lowering),
        opcode_(static_cast<spv::Op>(lowering_.OpcodeFor(signature_.scalar))),
        arguments_(arguments) {}

  Id Emit() {
    switch (lowering_.form) {
      case Form::kExtended: return EmitExtended();
      case Form::kTwoResults:
      case Form::kCarry:
      case Form::kWideProduct: return EmitPair();
      case Form::kSelect:
        return EmitSelect(e_, call_->type, OperandAt(2), arguments_[1].value, arguments_[0].value);
      case Form::kMatrixByColumn: return EmitByColumn();
      case Form::kTrinary: return EmitTrinary();
      case Form::kIntegerDot: return EmitIntegerDot();
      case Form::kResizedBits: return EmitResizedBits(e_, call_, arguments_);
      case Form::kInSinglePrecision:
      case Form::kDerivative: return EmitInSinglePrecision();
      case Form::kClock: return Instruction(opcode_, {UintId(e_, lowering_.detail)});
      case Form::kSubgroup:
      case Form::kQuadSwap: return EmitSubgroup();
      case Form::kWideBallot: return EmitWideBallot();
      case Form::kByComponent: return EmitByComponent();
      case Form::kControlBarrier:
      case Form::kMemoryBarrier:
      case Form::kScopedBarrier: EmitBarrier(e_, lowering_, arguments_); return 0;
      case Form::kAtomic:
        return EmitAtomic(e_, signature_, PointerTo(e_, arguments_[0].place),
                          arguments_[0].place.memory, arguments_.subspan(1));
      case Form::kRayQuery: return EmitRayQuery();
      case Form::kHitObject: return EmitHitObject();
      case Form::kEmitMeshTasks: return EmitMeshTasks();
      case Form::kCooperativeLoad:
      case Form::kCooperativeStore: return EmitCooperativeAccess();
      case Form::kCooperativeMultiply: return EmitCooperativeMultiply();
      default:
        if (opcode_ == spv::OpEmitVertex || opcode_ == spv::OpEmitStreamVertex) InvertPosition(e_);
        return Instruction(opcode_, Operands());
    }
  }

 private:
  Operand OperandAt(size_t i) const { return {arguments_[i].expr->type, arguments_[i].value}; }
  WordList Operands(const WordList& first = {}) {
    return WithOperands(e_, first, signature_, arguments_);
  }
  WordList ExtendedOperands() {
    uint32_t instruction = opcode_;
    if (e_.options.nan_clamp && instruction == GLSLstd450FMin) instruction = GLSLstd450NMin;
    if (e_.options.nan_clamp && instruction == GLSLstd450FMax) instruction = GLSLstd450NMax;
    if (e_.options.nan_clamp && instruction == GLSLstd450FClamp) instruction = GLSLstd450NClamp;
    return Operands({e_.builder.Import("GLSL.std.450"), instruction});
  }

  Id Instruction(spv::Op opcode, Words operands) {
    if (call_->type->Is(TypeKind::kVoid)) {
      e_.builder.Do(opcode, operands);
      return 0;
    }
    const Id id = e_.Op(opcode, TypeId(e_, call_->type), operands);
    const bool can_contract = opcode == spv::OpDot || opcode == spv::OpFMul ||
                              opcode == spv::OpFMod || opcode == spv::OpOuterProduct ||
                              signature_.function->name == "fma";
    if (call_->is_precise && can_contract) e_.builder.Decorate(id, spv::DecorationNoContraction);
    return id;
  }

  Id EmitExtended() {
    if (signature_.parameters[0].passing != Passing::kInterpolant)
      return Instruction(spv::OpExtInst, ExtendedOperands());
    // A double is always flat.
    if (signature_.scalar == Scalar::kDouble) return Load(e_, arguments_[0].place);
    if (signature_.scalar == Scalar::kFloat16)
      e_.builder.RequireExtension("SPV_AMD_gpu_shader_half_float");
    // There is no pointer to a swizzle, so the whole vector is interpolated.
    Place result = Place::OfValue(arguments_[0].place.type, 0);
    result.base = e_.Op(spv::OpExtInst, TypeId(e_, result.type), ExtendedOperands());
    result.swizzle = arguments_[0].place.swizzle;
    return Load(e_, result);
  }

  // Vulkan has derivatives of 32-bit floats only, and no product of two encoded floats.
  Id EmitInSinglePrecision() {
    // GL_NV_compute_shader_derivatives, without a layout that forms the groups.
    if (lowering_.form == Form::kDerivative && !e_.HasDerivatives())
      return SplatId(e_, call_->type, {});
    const Type* single = e_.types.WithScalar(call_->type, Scalar::kFloat);
    WordList operands;
    for (size_t i = 0; i < arguments_.size(); ++i)
      operands.push_back(EmitConversion(e_, OperandAt(i), single));
    return EmitConversion(e_, {single, e_.Op(opcode_, TypeId(e_, single), operands)}, call_->type);
  }

  Id EmitPair() {
    const Type* first = signature_.parameters[0].type;
    const Type* second = signature_.parameters[signature_.count - 1].type;
    if (second->Contains(kShorts))
      second = e_.types.WithScalar(second, Scalar::kInt);  // An exponent.
    const Id pair_type =
        e_.builder.Intern(spv::OpTypeStruct, 0, {TypeId(e_, first), TypeId(e_, second)});
    const Id pair = lowering_.form == Form::kTwoResults
                        ? e_.Op(spv::OpExtInst, pair_type, ExtendedOperands())
                        : e_.Op(opcode_, pair_type, Operands());
    const Operand low{first, e_.Op(spv::OpCompositeExtract, TypeId(e_, first), {pair, 0})};
    const Operand high{second, e_.Op(spv::OpCompositeExtract, TypeId(e_, second), {pair, 1})};
    if (lowering_.form == Form::kWideProduct) StoreResult(e_, arguments_[2], high);
    StoreResult(e_, arguments_.back(), lowering_.form == Form::kWideProduct ? low : high);
    return low.id;
  }

  Id EmitByColumn() {
    const Type* column = call_->type->element;
    std::vector<Id> columns(call_->type->columns);
    for (uint32_t i = 0; i < columns.size(); ++i) {
      const Operand left{column, Extract(e_, OperandAt(0), i)};
      columns[i] = EmitBinary(e_, Operator::kMultiply, column, left,
                              {column, Extract(e_, OperandAt(1), i)}, call_->is_precise);
    }
    return Instruction(spv::OpCompositeConstruct, columns);
  }

  Id EmitTrinary() {
    constexpr std::string_view kName = "SPV_AMD_shader_trinary_minmax";
    e_.builder.RequireExtension(kName);
    return Instruction(spv::OpExtInst, Operands({e_.builder.Import(kName), opcode_}));
  }

  Id EmitWideBallot() {
    const Type* words = e_.types.Basic(Scalar::kUint, 4);
    Place low = Place::OfValue(words, e_.Op(opcode_, TypeId(e_, words), Operands()));
    low.swizzle = {2, {0, 1}};
    return Instruction(spv::OpBitcast, {Load(e_, low)});
  }

  Id EmitByComponent() {
    WordList operands = Operands();
    if (call_->type->IsScalar()) return Instruction(opcode_, operands);
    WordList components;
    for (uint32_t i = 0; i < call_->type->rows; ++i) {
      operands[0] = Extract(e_, OperandAt(0), i);
      components.push_back(e_.Op(opcode_, TypeId(e_, call_->type->element), operands));
    }
    return Instruction(spv::OpCompositeConstruct, components);
  }

  Id EmitIntegerDot() {
    const Type* left = OperandAt(0).type;
    const bool is_mixed = left != OperandAt(1).type;
    const bool is_packed = lowering_.detail != 0;
    WordList operands = Operands();
    if (is_mixed && IsUnsigned(left->scalar)) std::swap(operands[0], operands[1]);
    if (is_packed) operands.push_back(spv::PackedVectorFormatPackedVectorFormat4x8Bit);
    e_.builder.Require(is_packed ? spv::CapabilityDotProductInput4x8BitPacked
                       : left->rows == 4 && left->Contains(kBytes)
                           ? spv::CapabilityDotProductInput4x8Bit
                           : spv::CapabilityDotProductInputAll);
    if (arguments_.size() == 3)
      return Instruction(is_mixed                 ? spv::OpSUDotAccSat
                         : IsSigned(left->scalar) ? spv::OpSDotAccSat
                                                  : spv::OpUDotAccSat,
                         operands);
    return Instruction(is_mixed                 ? spv::OpSUDot
                       : IsSigned(left->scalar) ? spv::OpSDot
                                                : spv::OpUDot,
                       operands);
  }

  Id EmitSubgroup() {
    WordList operands = {UintId(e_, spv::ScopeSubgroup)};
    if (lowering_.form == Form::kSubgroup && lowering_.detail != Lowering::kNoDetail)
      operands.push_back(lowering_.detail);
    operands = Operands(operands);
    if (lowering_.form == Form::kQuadSwap) operands.push_back(UintId(e_, lowering_.detail));
    return Instruction(opcode_, operands);
  }

  Id EmitRayQuery() {
    WordList operands = Operands();
    if (arguments_.size() > 1 && OperandAt(1).type == e_.types.Bool()) {
      const bool was_specializing = std::exchange(e_.is_specializing, true);
      const Expr* committed = arguments_[1].expr;
      operands[1] = committed->IsConstant() ? UintId(e_, committed->values->bits)
                                            : EmitConversion(e_, OperandAt(1), e_.types.Uint());
      e_.is_specializing = was_specializing;
    }
    return InstructionWithOutput(operands);
  }

  Id EmitHitObject() {
    WordList operands = Operands();
    // SPIR-V has the optional hint and its bits after the payload.
    const bool has_hint =
        (opcode_ == spv::OpHitObjectReorderExecuteShaderEXT && operands.size() == 4) ||
        (opcode_ == spv::OpHitObjectTraceReorderExecuteEXT && operands.size() == 14);
    if (has_hint) std::rotate(operands.end() - 3, operands.end() - 1, operands.end());
    return InstructionWithOutput(operands);
  }

  // If the last parameter is `out`, it gets the result.
  Id InstructionWithOutput(Words operands) {
    const Parameter& last = signature_.parameters[signature_.count - 1];
    if (last.passing != Passing::kOut) return Instruction(opcode_, operands);
    StoreResult(e_, arguments_.back(),
                {last.type, e_.Op(opcode_, TypeId(e_, last.type), operands)});
    return 0;
  }

  Id EmitMeshTasks() {
    WordList operands = Operands();
    for (const Variable* global : e_.program.globals) {
      if (global->storage == Storage::kTaskPayload) operands.push_back(PlaceOf(e_, *global).base);
    }
    e_.builder.EndBlock(spv::OpEmitMeshTasksEXT, operands);
    // It is a call in GLSL, so the rest of the expression needs a block to be in.
    e_.builder.BeginBlock(e_.builder.NewId());
    return 0;
  }

  Id EmitCooperativeAccess() {
    const bool is_store = lowering_.form == Form::kCooperativeStore;
    const Place element = SelectElement(e_, arguments_[1].place, arguments_[2].value);
    WordList operands = {PointerTo(e_, element)};
    if (is_store) operands.push_back(arguments_[0].value);
    operands.Append({arguments_[4].value, arguments_[3].value});
    if (arguments_[4].expr->values->bits >= spv::CooperativeMatrixLayoutRowBlockedInterleavedARM)
      e_.builder.Require(spv::CapabilityCooperativeMatrixLayoutsARM);
    AddMemoryOperands(e_, element, is_store, operands);
    if (is_store) return Instruction(spv::OpCooperativeMatrixStoreKHR, operands);
    Store(e_, arguments_[0].place,
          e_.Op(spv::OpCooperativeMatrixLoadKHR, TypeId(e_, OperandAt(0).type), operands));
    return 0;
  }

  Id EmitCooperativeMultiply() {
    uint32_t mask = arguments_.size() == 4 ? arguments_[3].expr->values->bits : 0;
    if (IsSigned(OperandAt(0).type->scalar))
      mask |= spv::CooperativeMatrixOperandsMatrixASignedComponentsKHRMask;
    if (IsSigned(OperandAt(1).type->scalar))
      mask |= spv::CooperativeMatrixOperandsMatrixBSignedComponentsKHRMask;
    if (IsSigned(call_->type->scalar)) {
      mask |= spv::CooperativeMatrixOperandsMatrixCSignedComponentsKHRMask |
              spv::CooperativeMatrixOperandsMatrixResultSignedComponentsKHRMask;
    }
    WordList operands = {arguments_[0].value, arguments_[1].value, arguments_[2].value};
    if (mask != 0) operands.push_back(mask);
    return Instruction(spv::OpCooperativeMatrixMulAddKHR, operands);
  }

  Emitter& e_;
  const Expr* call_;
  const Signature& signature_;
  const Lowering& lowering_;
  spv::Op opcode_;
  Arguments arguments_;
};

Id EmitPrintf(Emitter& e, const Expr* call) {
  if (!e.AtLeast(6)) e.builder.RequireExtension("SPV_KHR_non_semantic_info");
  WordList operands = {e.builder.Import("NonSemantic.DebugPrintf"),
                       NonSemanticDebugPrintfDebugPrintf,
                       e.builder.AddString(call->operands[0]->text->text())};
  for (const Expr* argument : call->operands.subspan(1)) operands.push_back(EmitValue(e, argument));
  return e.Op(spv::OpExtInst, TypeId(e, call->type), operands);
}

}  // namespace

void StoreResult(Emitter& e, const Argument& out, Operand value) {
  Store(e, out.place, EmitConversion(e, value, out.expr->type));
}

Argument EmitHandleArgument(Emitter& e, const Expr* expr) {
  const Expr* root = RootOf(expr);
  if (root->kind != ExprKind::kConstruct || !root->type->Is(TypeKind::kCombinedSampler))
    return {.expr = expr, .place = EmitPlace(e, expr)};
  Argument argument{.expr = expr,
                    .place = EmitPlace(e, root->operands[0]),
                    .sampler = EmitPlace(e, root->operands[1])};
  if (root != expr) {  // It is inside `nonuniformEXT()`.
    argument.place = AsNonUniform(e, argument.place);
    argument.sampler = AsNonUniform(e, argument.sampler);
  }
  return argument;
}

Id EmitBuiltinCall(Emitter& e, const Expr* call) {
  const Lowering& lowering = call->builtin->function->lowering;
  if (lowering.form == Form::kPrintf) return EmitPrintf(e, call);
  if (lowering.form == Form::kAbort) {
    EmitAbort(e, call);
    return 0;
  }
  if (lowering.capability != 0)
    e.builder.Require(static_cast<spv::Capability>(lowering.capability));
  if (lowering.form == Form::kOpenSignature) return EmitOpenCall(e, call);
  const std::vector<Argument> arguments = EmitArguments(e, call);
  return lowering.form >= Form::kSample ? EmitImageCall(e, call, arguments)
                                        : CallLowering(e, call, arguments).Emit();
}

}  // namespace glslang_ext::spirv
