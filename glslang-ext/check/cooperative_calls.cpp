// The calls of Form::kOpenSignature, whose parameters depend on their arguments.

#include <spirv/unified1/spirv.hpp>

#include "glslang-ext/base/recent_spirv.h"
#include "glslang-ext/check/declarations.h"
#include "glslang-ext/check/expressions.h"

namespace glslang_ext {
namespace {

using TypeList = SmallVector<const Type*, 4>;

constexpr Extent kUseB{spv::CooperativeMatrixUseMatrixBKHR};
constexpr Extent kAccumulator{spv::CooperativeMatrixUseMatrixAccumulatorKHR};

// What a specialization constant will be is not known.
bool MayEqual(Extent a, Extent b, uint32_t factor = 1) {
  return a.specialized != nullptr || b.specialized != nullptr || a.value * factor == b.value;
}

bool TakesValues(const Function& function, const TypeList& types) {
  return std::ranges::equal(function.parameters, types, [](const Variable* it, const Type* type) {
    return it->type == type && it->Has(Qualifier::kConst) && !it->Has(Qualifier::kByReference);
  });
}

// Takes the arguments one by one. After the first fault the rest is taken without a word.
class OpenCall {
 public:
  OpenCall(Checker& c, const BuiltinFunction& function, Operands arguments, Span span)
      : c_(c), function_(function), operands_(c.arena.Copy(arguments)), span_(span) {}

  const Expr* Make() {
    const Type* result = TakeArguments();
    if (Peek() != nullptr) Refuse(Peek()->span, "no further argument");
    if (has_failed_) return c_.Failed();
    Expr* call = NewExpr(c_, ExprKind::kBuiltinCall, result, span_, operands_);
    call->builtin = c_.arena.New<Signature>(Signature{.function = &function_, .result = result});
    call->has_side_effects |= result->Is(TypeKind::kVoid);
    call->precision = Precision::kHigh;
    call->is_nonuniform = false;
    if (writes_first_) c_.flows.push_back({operands_[0], call});
    return call;
  }

 private:
  // Gives the type of the result.
  const Type* TakeArguments() {
    switch (const uint32_t opcode = function_.lowering.opcodes[0]) {
      case spv::OpFConvert: Saturate(); break;
      case spv::OpCreateTensorLayoutNV: return Create(MakeTensorLayoutType(c_, operands_, span_));
      case spv::OpCreateTensorViewNV: return Create(MakeTensorViewType(c_, operands_, span_));
      case spv::OpTensorLayoutSetClampValueNV: return Adjust(TypeKind::kTensorLayout, 0, 1);
      case spv::OpTensorLayoutSliceNV: return Adjust(TypeKind::kTensorLayout, 2, 0);
      case spv::OpTensorLayoutSetBlockSizeNV:
      case spv::OpTensorLayoutSetDimensionNV:
      case spv::OpTensorLayoutSetStrideNV: return Adjust(TypeKind::kTensorLayout, 1, 0);
      case spv::OpTensorViewSetClipNV: return Adjust(TypeKind::kTensorView, 0, 4);
      case spv::OpTensorViewSetDimensionNV:
      case spv::OpTensorViewSetStrideNV: return Adjust(TypeKind::kTensorView, 1, 0);
      case spv::OpCooperativeMatrixLoadTensorNV: AccessTensor(Passing::kInOut); break;
      case spv::OpCooperativeMatrixStoreTensorNV: AccessTensor(Passing::kIn); break;
      case spv::OpCooperativeMatrixReduceNV: Reduce(); break;
      case spv::OpCooperativeMatrixPerElementOpNV: MapElements(); break;
      case spv::OpCooperativeMatrixTransposeNV: Transpose(/*may_give_a=*/false); break;
      case spv::OpCooperativeMatrixConvertNV: Transpose(/*may_give_a=*/true); break;
      case recent::kOpMatrixGetCoordinate:
        Matrix(Passing::kIn);
        Number(Scalar::kUint);
        return c_.types.Basic(Scalar::kUint, 2);
      case spv::OpCooperativeVectorLoadNV: AccessVector(Passing::kOut); break;
      case spv::OpCooperativeVectorStoreNV: AccessVector(Passing::kIn); break;
      case spv::OpCooperativeVectorOuterProductAccumulateNV: AccumulateOuterProduct(); break;
      case spv::OpCooperativeVectorReduceSumAccumulateNV:
        Vector(Passing::kIn);
        FlatMemory(Qualifier::kReadOnly, /*may_be_shared=*/false);
        break;
      default: Multiply(opcode == spv::OpCooperativeVectorMatrixMulAddNV);
    }
    return c_.types.Void();
  }

  const Expr* Peek() const {
    return !has_failed_ && next_ < operands_.size() ? operands_[next_] : nullptr;
  }
  bool NextIs(TypeKind kind) const { return Peek() != nullptr && Peek()->type->Is(kind); }

  void Refuse(Span span, std::string_view wanted) {
    if (!std::exchange(has_failed_, true))
      c_.Error(span, "bad-cooperative-argument", "`{}` needs {}", function_.name, wanted);
  }

  // Whether the next argument is there and `fits`.
  bool Expect(bool fits, std::string_view wanted) {
    if (Peek() == nullptr || !fits)
      Refuse(Peek() != nullptr ? Peek()->span : span_,
             std::string(wanted) + " as argument " + std::to_string(next_ + 1));
    return !has_failed_;
  }

  const Type* Pass(const Type* type, Passing passing) {
    const Expr*& operand = operands_[next_++];
    operand = PassArgument(c_, operand, {type, passing});
    has_failed_ = operand->IsError();
    writes_first_ |= passing == Passing::kOut || passing == Passing::kInOut;
    return has_failed_ ? nullptr : type;
  }

  // These give null after a fault.
  const Type* Take(Contents what, Passing passing, std::string_view wanted) {
    const Type* type = Peek() != nullptr ? Peek()->type : nullptr;
    return Expect(type != nullptr && !type->IsAggregate() && type->Contains(what), wanted)
               ? Pass(type, passing)
               : nullptr;
  }
  const Type* Matrix(Passing passing) {
    return Take(Bit(TypeKind::kCooperativeMatrix), passing, "a `coopmat`");
  }
  const Type* Vector(Passing passing) {
    return Take(kCooperativeVectorBit, passing, "a `coopvecNV`");
  }
  const Type* Tensor(TypeKind kind) {
    return Take(Bit(kind), Passing::kIn,
                kind == TypeKind::kTensorLayout ? "a `tensorLayoutNV`" : "a `tensorViewNV`");
  }

  void Number(Scalar scalar) {
    const Type* type = c_.types.Basic(scalar);
    if (Expect(true, "a `" + ToString(type) + '`')) Pass(type, Passing::kIn);
  }
  const Expr* Constant(Scalar scalar) {
    if (Expect(Peek() != nullptr && Peek()->values != nullptr, "a constant expression"))
      Number(scalar);
    return has_failed_ ? nullptr : operands_[next_ - 1];
  }

  // An array, and an offset into it.
  void Memory(Qualifier forbidden, bool may_be_shared) {
    const Expr* array = Peek();
    const bool fits =
        array != nullptr && array->type->IsArray() && !array->type->Contains(kOpaques) &&
        array->type->Innermost()->block == nullptr &&
        (MemoryOf(array) == Storage::kBuffer ||
         (may_be_shared && MemoryOf(array) == Storage::kShared && !array->type->Contains(kBools)));
    if (!Expect(fits,
                may_be_shared ? "an array in buffer or shared memory" : "an array in a buffer") ||
        !Expect(!QualifiersAlong(array).Has(forbidden),
                forbidden == Qualifier::kReadOnly ? "a writable array" : "a readable array")) {
      return;
    }
    ++next_;
    const bool is_wide = Peek() != nullptr && Peek()->type->IsScalarOf(kLongs) &&
                         c_.extensions.Has(Extension::kShader64bitIndexing);
    Number(is_wide ? Scalar::kUint64 : Scalar::kUint);
  }

  // The name of a function, of which the overload that `fits` is meant.
  template <typename Predicate>
  void Callback(std::string_view wanted, Predicate fits) {
    Function* function = NextIs(TypeKind::kFunction) ? Peek()->function : nullptr;
    while (function != nullptr && !fits(*function)) function = function->next_overload;
    if (!Expect(function != nullptr, std::string(wanted) + ", with `const` parameters,")) return;
    Expr* name = NewExpr(c_, ExprKind::kFunctionName, Peek()->type, Peek()->span);
    name->function = function;
    c_.calls.push_back({c_.function, name});
    operands_[next_++] = name;
  }

  void Saturate() {
    const Type* to =
        Take(Bit(Scalar::kFloatE5m2) | Bit(Scalar::kFloatE4m3), Passing::kOut, "8-bit floats");
    const Type* from =
        Take(kNumbers | (kEncodedFloats & ~kMicroscalingFloats), Passing::kIn, "numbers");
    if (has_failed_) return;
    const bool fits = to->Is(TypeKind::kCooperativeMatrix) ? CanConvertCooperative(c_, from, to)
                                                           : HaveOneShape(from, to);
    if (!fits) Refuse(span_, "two arguments of one shape");
    has_failed_ = has_failed_ || !CheckUseChange(c_, from, to, span_);
  }

  const Type* Create(const Type* type) {
    has_failed_ = type->IsError();
    operands_ = {};
    return type;
  }

  const Type* Adjust(TypeKind kind, uint32_t numbers_per_dimension, uint32_t other_numbers) {
    const Type* type = Tensor(kind);
    if (has_failed_) return nullptr;
    const uint32_t count = other_numbers + numbers_per_dimension * type->tensor->dimensions.value;
    for (uint32_t i = 0; i < count && !has_failed_; ++i) Number(Scalar::kUint);
    return type;
  }

  void AccessTensor(Passing passing) {
    const bool is_load = passing != Passing::kIn;
    const Type* matrix = Matrix(passing);
    const Expr* array = Peek();
    Memory(is_load ? Qualifier::kWriteOnly : Qualifier::kReadOnly, /*may_be_shared=*/true);
    const Type* layout = Tensor(TypeKind::kTensorLayout);
    if (NextIs(TypeKind::kTensorView)) Tensor(TypeKind::kTensorView);
    if (!is_load || Peek() == nullptr) return;
    if (MemoryOf(array) != Storage::kBuffer) return Refuse(array->span, "a buffer to decode from");
    const Type* coordinates = c_.types.Array(c_.types.Uint(), {layout->tensor->dimensions.value});
    const auto decodes = [&](const Function& function) {
      const Type* block = function.parameters.empty() ? coordinates : function.parameters[0]->type;
      return block->Is(TypeKind::kReference) &&
             TakesValues(function, {block, coordinates, coordinates});
    };
    Callback("a function from a buffer reference and two arrays of coordinates to a component",
             [&](const Function& it) { return it.result == matrix->element && decodes(it); });
    if (Peek() == nullptr) return;
    has_failed_ = !c_.RequireFeature(Peek()->span, Under(Extension::kCooperativeMatrixDecodeVector),
                                     "a second decoding function");
    Callback("a function like the one before, which gives 2, 4 or 8 components",
             [&](const Function& it) {
               const uint32_t length = it.result->rows;
               return (length == 2 || length == 4 || length == 8) &&
                      it.result == c_.types.Vector(matrix->scalar, {length}) && decodes(it);
             });
  }

  void Reduce() {
    const Type* to = Matrix(Passing::kOut);
    const Type* from = Matrix(Passing::kIn);
    const Expr* mask = Constant(Scalar::kInt);
    Callback("a function that combines two components", [&](const Function& it) {
      return it.result == from->element && TakesValues(it, {it.result, it.result});
    });
    if (has_failed_) return;
    constexpr uint32_t k2x2 = spv::CooperativeMatrixReduce2x2Mask;
    const uint64_t how = mask->values->bits;
    if (!mask->IsConstant() || how == 0 || how > k2x2)
      return Refuse(mask->span, "one of the constants `gl_CooperativeMatrixReduce*`");
    const CooperativeShape& a = *to->cooperative;
    const CooperativeShape& b = *from->cooperative;
    const uint32_t factor = how == k2x2 ? 2 : 1;
    const bool keeps_rows = (how & spv::CooperativeMatrixReduceColumnMask) == 0;
    const bool keeps_columns = (how & spv::CooperativeMatrixReduceRowMask) == 0;
    if (to->scalar != from->scalar || a.use != kAccumulator || b.use != kAccumulator ||
        !MayEqual(a.scope, b.scope) || (keeps_rows && !MayEqual(a.rows, b.rows, factor)) ||
        (keeps_columns && !MayEqual(a.columns, b.columns, factor))) {
      Refuse(span_, "two accumulators of one scalar and scope, whose sizes suit the reduction");
    }
  }

  void MapElements() {
    const Type* to = Matrix(Passing::kOut);
    if (Expect(Peek() != nullptr && Peek()->type == to, "a matrix of the result's type"))
      Matrix(Passing::kIn);
    if (has_failed_) return;
    TypeList parameters = {c_.types.Uint(), c_.types.Uint(), to->element};
    for (const Expr* extra : operands_.subspan(std::min(next_ + 1, operands_.size())))
      parameters.push_back(extra->type == to ? to->element : extra->type);
    Callback(
        "a function from a row, a column, a component and each further argument to a component",
        [&](const Function& it) {
          return it.result == to->element && TakesValues(it, parameters);
        });
    while (Peek() != nullptr) {
      const Type* type = Peek()->type;
      if (Expect(type == to || !type->Contains(kOpaques | Bit(TypeKind::kCooperativeMatrix)),
                 "a value, or a matrix of the result's type,"))
        Pass(type, Passing::kIn);
    }
  }

  void Transpose(bool may_give_a) {
    const Type* to = Matrix(Passing::kOut);
    const Type* from = Matrix(Passing::kIn);
    if (has_failed_) return;
    const CooperativeShape& a = *to->cooperative;
    const CooperativeShape& b = *from->cooperative;
    if (to->scalar != from->scalar || b.use != kAccumulator || a.use == kAccumulator ||
        (a.use != kUseB && !may_give_a) || !MayEqual(a.scope, b.scope) ||
        !MayEqual(a.rows, b.columns) || !MayEqual(a.columns, b.rows)) {
      Refuse(span_, std::string("an NxM matrix ") + (may_give_a ? "A or B" : "B") +
                        " and an MxN accumulator, of one scalar and scope");
    }
  }

  void FlatMemory(Qualifier forbidden, bool may_be_shared) {
    const bool is_nested = NextIs(TypeKind::kArray) && !Peek()->type->element->IsScalarOrVector();
    if (Expect(!is_nested, "an array of scalars or vectors")) Memory(forbidden, may_be_shared);
  }

  void AccessVector(Passing passing) {
    Vector(passing);
    FlatMemory(passing == Passing::kOut ? Qualifier::kWriteOnly : Qualifier::kReadOnly,
               /*may_be_shared=*/true);
  }

  void Multiply(bool adds_bias) {
    const Type* result = Vector(Passing::kOut);
    const Type* input = Vector(Passing::kIn);
    const Expr* interpretation = Constant(Scalar::kInt);
    for (int arrays = adds_bias ? 2 : 1; arrays > 0; --arrays) {
      FlatMemory(Qualifier::kWriteOnly, /*may_be_shared=*/false);
      Constant(Scalar::kInt);
    }
    const Expr* rows = Constant(Scalar::kUint);
    const Expr* columns = Constant(Scalar::kUint);
    Constant(Scalar::kInt);
    Constant(Scalar::kBool);
    Number(Scalar::kUint);
    if (has_failed_) return;
    if (!result->Contains(kHalves | kSingles | kInts))
      Refuse(operands_[0]->span, "a result of `float16_t`, `float`, `int` or `uint`");
    if (rows->IsConstant() && result->length.specialized == nullptr &&
        rows->values->bits != result->rows)
      Refuse(rows->span, "M to be the length of the result");
    if (!interpretation->IsConstant()) return;
    const bool is_packed = interpretation->values->bits == spv::ComponentTypeSignedInt8PackedNV ||
                           interpretation->values->bits == spv::ComponentTypeUnsignedInt8PackedNV;
    if (is_packed && !input->Contains(kInts))
      Refuse(operands_[1]->span, "32-bit integers to unpack");
    if (!columns->IsConstant() || input->length.specialized != nullptr) return;
    const uint64_t count = columns->values->bits;
    if (is_packed ? count > uint64_t{4} * input->rows : count != input->rows)
      Refuse(columns->span, "K to be the number of values in the input");
  }

  void AccumulateOuterProduct() {
    const Type* first = Vector(Passing::kIn);
    if (Expect(Peek() != nullptr && Peek()->type->element == first->element,
               "a vector of the same scalar"))
      Vector(Passing::kIn);
    FlatMemory(Qualifier::kReadOnly, /*may_be_shared=*/false);
    Number(Scalar::kUint);
    Constant(Scalar::kInt);
    Constant(Scalar::kInt);
  }

  Checker& c_;
  const BuiltinFunction& function_;
  std::span<const Expr*> operands_;
  Span span_;
  size_t next_ = 0;
  bool has_failed_ = false;
  bool writes_first_ = false;
};

}  // namespace

const Expr* MakeOpenCall(Checker& c, const BuiltinFunction& function, Operands arguments,
                         Span span) {
  if (!c.Require(span, function.availability, function.name)) return c.Failed();
  return OpenCall(c, function, arguments, span).Make();
}

}  // namespace glslang_ext
