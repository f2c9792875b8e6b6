// The calls of Form::kOpenSignature: tensors, operations on whole cooperative matrices, and
// cooperative vectors.

#include "SPIRV/emit/emitter.h"
#include "glslang-ext/base/recent_spirv.h"

namespace glslang_ext::spirv {
namespace {

constexpr std::string_view kMatrices2 = "SPV_NV_cooperative_matrix2";
constexpr std::string_view kMaintenance = "SPV_EXT_cooperative_matrix_maintenance1";

// Evaluates the arguments from left to right.
class OpenCallLowering {
 public:
  OpenCallLowering(Emitter& e, const Expr* call)
      : e_(e),
        call_(call),
        opcode_(static_cast<spv::Op>(call->builtin->function->lowering.opcodes[0])),
        rest_(call->operands) {}

  Id Emit() {
    switch (opcode_) {
      case spv::OpFConvert: Saturate(); break;
      case spv::OpCooperativeMatrixLoadTensorNV: AccessTensor(/*is_store=*/false); break;
      case spv::OpCooperativeMatrixStoreTensorNV: AccessTensor(/*is_store=*/true); break;
      case spv::OpCooperativeMatrixReduceNV:
      case spv::OpCooperativeMatrixPerElementOpNV:
      case spv::OpCooperativeMatrixTransposeNV:
      case spv::OpCooperativeMatrixConvertNV: TransformMatrix(); break;
      case spv::OpCooperativeVectorLoadNV: LoadVector(); break;
      case spv::OpCooperativeVectorStoreNV: StoreVector(); break;
      case spv::OpCooperativeVectorMatrixMulNV:
      case spv::OpCooperativeVectorMatrixMulAddNV: Multiply(); break;
      case spv::OpCooperativeVectorOuterProductAccumulateNV: AccumulateOuterProduct(); break;
      case spv::OpCooperativeVectorReduceSumAccumulateNV: AccumulateSum(); break;
      default: {
        const WordList operands = RemainingOperands();
        return e_.Op(opcode_, TypeId(e_, call_->type), operands);
      }
    }
    return 0;
  }

 private:
  const Expr* Next() { return std::exchange(rest_, rest_.subspan(1)).front(); }
  Place NextPlace() { return EmitPlace(e_, Next()); }

  // An array is given by its address.
  Id NextOperand() {
    const Expr* argument = Next();
    if (argument->kind == ExprKind::kFunctionName) return CallbackId(e_, *argument->function);
    const bool is_memory =
        argument->type->IsArray() && opcode_ != spv::OpCooperativeMatrixPerElementOpNV;
    return is_memory ? PointerTo(e_, EmitPlace(e_, argument)) : EmitValue(e_, argument);
  }

  WordList RemainingOperands(WordList operands = {}) {
    while (!rest_.empty()) operands.push_back(NextOperand());
    return operands;
  }

  Id Deliver(const Place& out, Words operands) {
    const Id result = e_.Op(opcode_, TypeId(e_, call_->operands[0]->type), operands);
    Store(e_, out, result);
    return result;
  }

  void Saturate() {
    const Place out = NextPlace();
    const Operand value{rest_[0]->type, NextOperand()};
    const Type* type = call_->operands[0]->type;
    const Id result = EmitConversion(e_, value, type);
    if (value.type->scalar != type->scalar)
      e_.builder.Decorate(result, spv::DecorationSaturatedToLargestFloat8NormalConversionEXT);
    Store(e_, out, result);
  }

  void AccessTensor(bool is_store) {
    e_.builder.RequireExtension(kMatrices2);
    const Place matrix = is_store ? Place::OfValue(rest_[0]->type, NextOperand()) : NextPlace();
    const Place array = NextPlace();
    const Place first = SelectElement(e_, array, NextOperand());
    const Id layout = NextOperand();
    constexpr uint32_t kDecodes = spv::TensorAddressingOperandsDecodeFuncMask;
    uint32_t mask = 0;
    for (const Expr* extra : rest_) {
      if (extra->kind != ExprKind::kFunctionName) {
        mask |= spv::TensorAddressingOperandsTensorViewMask;
      } else {
        mask |= (mask & kDecodes) == 0 ? kDecodes : recent::kDecodeVectorFuncMask;
      }
    }
    if ((mask & kDecodes) != 0) e_.builder.Require(spv::CapabilityCooperativeMatrixBlockLoadsNV);
    if ((mask & recent::kDecodeVectorFuncMask) != 0)
      e_.builder.Require(recent::kCapabilityDecodeVector);
    const WordList addressing = RemainingOperands({mask});
    WordList operands = {PointerTo(e_, first), Load(e_, matrix), layout};
    AddMemoryOperands(e_, first, is_store, operands);
    if (operands.size() == 3) operands.push_back(spv::MemoryAccessMaskNone);
    operands.Append(addressing);
    if (is_store) return e_.builder.Do(opcode_, operands);
    Deliver(matrix, operands);
  }

  void TransformMatrix() {
    e_.builder.RequireExtension(call_->builtin->function->name.ends_with("NV") ? kMatrices2
                                                                               : kMaintenance);
    const Place out = NextPlace();
    WordList operands = {NextOperand()};
    if (opcode_ == spv::OpCooperativeMatrixReduceNV) operands.push_back(Next()->values->bits);
    const Id result = Deliver(out, RemainingOperands(operands));
    if (opcode_ == spv::OpCooperativeMatrixConvertNV)
      e_.builder.Decorate(result, recent::kDecorationMatrixTranspose);
  }

  void LoadVector() {
    const Place out = NextPlace();
    const Place array = NextPlace();
    WordList operands = {PointerTo(e_, array), NextOperand()};
    AddMemoryOperands(e_, array, /*is_store=*/false, operands);
    Deliver(out, operands);
  }

  void StoreVector() {
    const Id vector = NextOperand();
    const Place array = NextPlace();
    WordList operands = {PointerTo(e_, array), NextOperand(), vector};
    AddMemoryOperands(e_, array, /*is_store=*/true, operands);
    e_.builder.Do(opcode_, operands);
  }

  void Multiply() {
    const Place out = NextPlace();
    uint32_t mask = 0;
    if (IsSigned(rest_[0]->type->scalar))
      mask |= spv::CooperativeMatrixOperandsMatrixBSignedComponentsKHRMask;
    if (IsSigned(out.type->scalar))
      mask |= spv::CooperativeMatrixOperandsMatrixResultSignedComponentsKHRMask;
    WordList operands = RemainingOperands();
    if (mask != 0) operands.push_back(mask);
    Deliver(out, operands);
  }

  void AccumulateOuterProduct() {
    const WordList in = RemainingOperands();
    enum { kA, kB, kArray, kOffset, kStride, kLayout, kInterpretation };
    e_.builder.Do(opcode_, {in[kArray], in[kOffset], in[kA], in[kB], in[kLayout],
                            in[kInterpretation], in[kStride]});
  }

  void AccumulateSum() {
    const Id vector = NextOperand();
    WordList operands = RemainingOperands();
    operands.push_back(vector);
    e_.builder.Do(opcode_, operands);
  }

  Emitter& e_;
  const Expr* call_;
  const spv::Op opcode_;
  std::span<const Expr* const> rest_;
};

}  // namespace

Id EmitOpenCall(Emitter& e, const Expr* call) { return OpenCallLowering(e, call).Emit(); }

Id ChangeMatrixUse(Emitter& e, Operand matrix, const Type* result) {
  const bool is_vendors =
      e.program.extensions.Has(Extension::kCooperativeMatrix2) &&
      e.program.target.spirv_minor >= 6 &&
      matrix.type->cooperative->use.value == spv::CooperativeMatrixUseMatrixAccumulatorKHR;
  e.builder.RequireExtension(is_vendors ? kMatrices2 : kMaintenance);
  e.builder.Require(is_vendors ? spv::CapabilityCooperativeMatrixConversionsNV
                               : recent::kCapabilityMatrixConversions);
  // A numeric conversion changes the use on its way, which a bitcast cannot.
  const Scalar from = matrix.type->scalar;
  const Scalar to = result->scalar;
  if (IsFloating(from) ? from != to : IsFloating(to) || WidthOf(from) != WidthOf(to)) return 0;
  const Id alike = EmitConversion(e, matrix, e.types.WithScalar(matrix.type, to));
  return e.Op(spv::OpCooperativeMatrixConvertNV, TypeId(e, result), {alike});
}

}  // namespace glslang_ext::spirv
