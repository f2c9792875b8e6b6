#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <spirv/unified1/spirv.hpp>

#include "glslang-ext/builtins/image_formats.h"
#include "glslang-ext/check/expressions.h"
#include "glslang-ext/check/limits.h"
#include "glslang-ext/check/memory_semantics.h"

namespace glslang_ext {
namespace {

// The rules of a built-in function that its signature does not express.
class CallRules {
 public:
  CallRules(Checker& c, const Signature& signature, std::span<const Expr*> operands, Span span)
      : c_(c),
        signature_(signature),
        name_(signature.function->name),
        lowering_(signature.function->lowering),
        opcode_(lowering_.OpcodeFor(signature.scalar)),
        operands_(operands),
        span_(span) {}

  bool Check() {
    for (size_t i = 0; i < operands_.size(); ++i) {
      const Parameter& parameter = signature_.parameters[i];
      const bool may_vary =
          parameter.role == Role::kOffset && c_.extensions.Has(Extension::kTextureOffsetNonConst);
      if ((!may_vary && !CheckPassing(parameter.passing, operands_[i])) ||
          !CheckRole(parameter.role, operands_[i]))
        return false;
    }
    switch (lowering_.form) {
      case Form::kInstruction:
        return opcode_ == spv::OpSetMeshOutputsEXT ? CheckMeshCounts() : CheckInterlock();
      case Form::kSubgroup: return CheckSubgroup();
      case Form::kControlBarrier:
        return lowering_.detail != spv::ScopeWorkgroup || !c_.InStage(kControlStage) ||
               CheckAtTopOfMain();
      case Form::kScopedBarrier:
      case Form::kAtomic: return CheckMemorySemantics(c_, signature_, operands_);
      case Form::kRayCall: return opcode_ != spv::OpTraceRayKHR || CheckRayFlags(operands_[1]);
      case Form::kHitObject: return CheckHitObjectFlags();
      case Form::kRayQuery:
        return opcode_ != spv::OpRayQueryInitializeKHR || CheckRayFlags(operands_[2]);
      case Form::kCooperativeMultiply: return CheckCooperativeProduct();
      case Form::kCooperativeLoad:
      case Form::kCooperativeStore: return CheckCooperativeLayout(operands_[4]);
      case Form::kImageRead: return CheckTexels(Qualifier::kWriteOnly);
      case Form::kImageWrite: return CheckTexels(Qualifier::kReadOnly);
      case Form::kImageAtomic: return CheckImageAtomic();
      default: return true;
    }
  }

 private:
  bool CheckConstant(const Expr* operand) {
    return operand->values != nullptr ||
           c_.Error(operand->span, "argument-not-constant",
                    "this argument of `{}` must be a constant expression", name_);
  }

  bool CheckRange(const Expr* operand, int64_t low, int64_t high, std::string_view what) {
    for (const Value value : std::span(operand->values, operand->type->flat_size)) {
      if (value.integer() < low || value.integer() > high) {
        return c_.Error(operand->span, "argument-out-of-range", "{} of `{}` must be from {} to {}",
                        what, name_, low, high);
      }
    }
    return true;
  }

  bool CheckPassing(Passing passing, const Expr* operand) {
    if (passing == Passing::kConstant) return CheckConstant(operand);
    if (passing == Passing::kInterpolant &&
        (MemoryOf(operand) != Storage::kInput || RootVariableOf(operand)->builtin != nullptr ||
         QualifiersAlong(operand).Has(Qualifier::kPerVertex))) {
      return c_.Error(operand->span, "not-an-interpolant",
                      "`{}` needs an interpolated input, which {} is not", name_,
                      Describe(operand));
    }
    if (passing == Passing::kInterpolant && c_.IsEs()) return CheckEsInterpolant(operand);
    if (passing != Passing::kMemory) return true;
    const Storage memory = MemoryOf(operand);
    if (memory != Storage::kBuffer && memory != Storage::kShared &&
        (memory != Storage::kTaskPayload || lowering_.form != Form::kAtomic)) {
      return c_.Error(operand->span, "not-shared-memory",
                      "`{}` needs buffer or shared memory, which {} is not", name_,
                      Describe(operand));
    }
    const bool is_load = lowering_.form == Form::kCooperativeLoad || opcode_ == spv::OpAtomicLoad;
    if (lowering_.form == Form::kAtomic) {
      if (!is_load) TolerateRead(c_, operand);
      return (is_load || CheckWritable(c_, operand)) &&
             (opcode_ == spv::OpAtomicStore || CheckReadable(c_, operand));
    }
    return CheckLacks(operand, is_load ? Qualifier::kWriteOnly : Qualifier::kReadOnly);
  }

  // ESSL 3.20, section 8.14.2. glslang takes the member of a block with a name too.
  bool CheckEsInterpolant(const Expr* operand) {
    for (; operand->IsAccess(); operand = operand->operands[0]) {
      const Type* whole = operand->operands[0]->type;
      if (whole->IsScalarOrVector() || (whole->IsStruct() && whole->block == nullptr)) {
        return c_.Error(operand->span, "not-an-interpolant",
                        "in ESSL, `{}` cannot take a component or a struct's member", name_);
      }
    }
    return true;
  }

  bool CheckRole(Role role, const Expr*& operand) {
    if (IsLocation(role)) return ResolveLocation(role, operand);
    if (role == Role::kComponent) return CheckRange(operand, 0, 3, "the component");
    if (role != Role::kOffset) return true;
    if (lowering_.form != Form::kGather)
      return operand->values == nullptr ||
             CheckRange(operand, c_.Limit("MinProgramTexelOffset", -8),
                        c_.Limit("MaxProgramTexelOffset", 7), "the offset");
    return operand->values != nullptr ||
           c_.RequireFeature(operand->span, kGpuShader5, "a variable offset");
  }

  bool CheckLacks(const Expr* operand, Qualifier qualifier) {
    return !QualifiersAlong(operand).Has(qualifier) ||
           c_.Error(operand->span, "access-forbidden", "`{}` cannot take {}, which is `{}`", name_,
                    Describe(operand), qualifier);
  }

  bool CheckTexels(Qualifier forbidden) { return CheckLacks(operands_[0], forbidden); }

  bool CheckImageAtomic() {
    if (opcode_ != spv::OpAtomicLoad && !CheckTexels(Qualifier::kReadOnly)) return false;
    if (opcode_ != spv::OpAtomicStore && !CheckTexels(Qualifier::kWriteOnly)) return false;
    const std::string_view format = kImageFormats[FormatOf(operands_[0])].name;
    if (const Type* data = signature_.result; data->IsVector()) {
      const std::string_view needed = data->rows == 2 ? "rg16f" : "rgba16f";
      if (format != needed) {
        return c_.Error(operands_[0]->span, "atomic-image-format",
                        "with `{}`, `{}` needs an `{}` image", data, name_, needed);
      }
    } else if (!format.starts_with("r32") && !format.starts_with("r64")) {
      return c_.Error(operands_[0]->span, "atomic-image-format",
                      "`{}` needs an image of one 32- or 64-bit component, such as `r32ui`", name_);
    }
    Variable* image = RootVariableOf(operands_[0]);
    CHECK(image != nullptr);
    image->needs_address = true;
    return CheckMemorySemantics(c_, signature_, operands_);
  }

  bool CheckSubgroup() {
    const bool is_broadcast = opcode_ == spv::OpGroupNonUniformBroadcast ||
                              opcode_ == spv::OpGroupNonUniformQuadBroadcast;
    if (is_broadcast && c_.program.target.spirv_minor < 5) return CheckConstant(operands_[1]);
    if (operands_.empty() ||
        signature_.parameters[operands_.size() - 1].passing != Passing::kConstant)
      return true;
    const Expr* size = operands_.back();
    return std::has_single_bit(size->values->bits) || !size->IsConstant() ||
           c_.Error(size->span, "bad-cluster-size",
                    "the cluster size of `{}` must be a power of two", name_);
  }

  bool CheckAtTopOfMain() {
    if (c_.function != nullptr && c_.IsEntryPoint(c_.function->name) && c_.control_depth == 0 &&
        !c_.has_returned)
      return true;
    return c_.Error(span_, "misplaced-call",
                    "`{}` must be in `main`, outside flow control and before any `return`", name_);
  }

  bool CheckMeshCounts() {
    const auto check = [&](const Expr* count, Qualifier bound) {
      const Qualifiers& layout = c_.program.output_layout;
      return !count->IsConstant() || !layout.Has(bound) ||
             CheckRange(count, 0, layout.Get(bound), "this count");
    };
    return check(operands_[0], Qualifier::kMaxVertices) &&
           check(operands_[1], Qualifier::kMaxPrimitives);
  }

  // The higher bits belong to extensions that this front end lacks.
  bool CheckRayFlags(const Expr* flags) {
    if (!flags->IsConstant()) return true;
    constexpr uint32_t kTwoStates = spv::RayFlagsForceOpacityMicromap2StateEXTMask;
    const bool has_micromaps = c_.extensions.Has(Extension::kOpacityMicromap);
    c_.program.uses_micromap_flag |= (flags->values->bits & kTwoStates) != 0;
    return CheckRange(flags, 0, (has_micromaps ? 2 : 1) * kTwoStates - 1, "the flags");
  }

  bool CheckHitObjectFlags() {
    if (opcode_ == spv::OpHitObjectRecordMissEXT) return CheckRayFlags(operands_[1]);
    return !name_.starts_with("hitObjectTrace") || CheckRayFlags(operands_[2]);
  }

  bool CheckInterlock() {
    const bool begins = opcode_ == spv::OpBeginInvocationInterlockEXT;
    if (!begins && opcode_ != spv::OpEndInvocationInterlockEXT) return true;
    if (!CheckAtTopOfMain()) return false;
    Span& seen = begins ? c_.interlock_begin : c_.interlock_end;
    if (seen.begin != 0 || (!begins && c_.interlock_begin.begin == 0)) {
      return c_.Error(span_, "misplaced-call",
                      "`{}` is out of order: an interlock begins once, then ends once", name_);
    }
    seen = span_;
    return true;
  }

  // Replaces the location with the variable that it names.
  bool ResolveLocation(Role role, const Expr*& location) {
    using Kind = std::pair<Storage, Qualifier>;
    const auto [storage, qualifier] =
        role == Role::kPayload        ? Kind{Storage::kRayPayload, Qualifier::kRayPayload}
        : role == Role::kCallableData ? Kind{Storage::kCallableData, Qualifier::kCallableData}
        : operands_[0]->type->Is(TypeKind::kHitObject)
            ? Kind{Storage::kHitObjectAttribute, Qualifier::kHitObjectAttribute}
            : Kind{Storage::kNvHitObjectAttribute, Qualifier::kNvHitObjectAttribute};
    for (Variable* variable : c_.globals) {
      if (OutgoingOf(variable->storage) == storage && variable->Has(Qualifier::kLocation) &&
          variable->qualifiers.Get(Qualifier::kLocation) == location->values->bits) {
        location = MakeVariableUse(c_, variable, location->span);
        return !location->IsError();
      }
    }
    return c_.Error(location->span, "no-such-payload", "no `{}` is declared with `location = {}`",
                    qualifier, location->values->integer());
  }

  bool CheckCooperativeLayout(const Expr* layout) {
    const uint64_t value = layout->values->bits;
    const bool is_interleaved = value == spv::CooperativeMatrixLayoutRowBlockedInterleavedARM ||
                                value == spv::CooperativeMatrixLayoutColumnBlockedInterleavedARM;
    if (is_interleaved && operands_[3]->IsConstant() &&
        (operands_[3]->values->bits > 4 || !std::has_single_bit(operands_[3]->values->bits))) {
      return c_.Error(operands_[3]->span, "argument-out-of-range",
                      "with this layout, the stride of `{}` must be 1, 2 or 4", name_);
    }
    return !layout->IsConstant() || is_interleaved || CheckRange(layout, 0, 1, "the layout");
  }

  bool CheckCooperativeProduct() {
    const CooperativeShape& a = *operands_[0]->type->cooperative;
    const CooperativeShape& b = *operands_[1]->type->cooperative;
    const CooperativeShape& sum = *operands_[2]->type->cooperative;
    const auto agree = [](Extent x, Extent y) {
      return x.specialized != nullptr || y.specialized != nullptr || x == y;
    };
    if (agree(a.use, {0}) && agree(b.use, {1}) && agree(sum.use, {2}) && agree(a.rows, sum.rows) &&
        agree(a.columns, b.rows) && agree(b.columns, sum.columns) && agree(a.scope, b.scope) &&
        agree(a.scope, sum.scope)) {
      return operands_.size() == 3 || operands_[3]->IsConstant() ||
             c_.Error(operands_[3]->span, "argument-not-constant",
                      "this argument of `{}` must be a constant expression", name_);
    }
    return c_.Error(
        span_, "bad-cooperative-product",
        "`{}` needs an MxK matrix A, a KxN matrix B and an MxN accumulator of one scope", name_);
  }

  Checker& c_;
  const Signature& signature_;
  std::string_view name_;
  const Lowering& lowering_;
  uint32_t opcode_;
  std::span<const Expr*> operands_;
  Span span_;
};

// ESSL 3.20, section 4.7.3. In doubt it is high, which is never wrong.
Precision PrecisionOfCall(const Signature& signature, const Expr* call) {
  const Lowering& lowering = signature.function->lowering;
  const Form form = lowering.form;
  if (call->type->Contains(kBools)) return Precision::kNone;
  if (form == Form::kSample || form == Form::kFetch || form == Form::kGather ||
      form == Form::kImageRead) {
    return (lowering.detail & kSparse) != 0 ? Precision::kHigh : call->operands[0]->precision;
  }
  if (form == Form::kAttachmentRead && call->type->IsVector()) return call->operands[0]->precision;
  const bool follows_operands =
      signature.scalar == Scalar::kFloat && signature.function->result.element == Pattern::kSame &&
      (form == Form::kInstruction || form == Form::kDerivative || form == Form::kSelect ||
       form == Form::kTrinary ||
       (form == Form::kExtended && lowering.opcodes[0] != GLSLstd450Ldexp));
  return follows_operands ? call->precision : Precision::kHigh;
}

bool HasSideEffects(const Signature& signature) {
  const Form form = signature.function->lowering.form;
  const auto writes = [](const Parameter& parameter) { return parameter.passing == Passing::kOut; };
  return signature.result->Is(TypeKind::kVoid) || form == Form::kAtomic ||
         form == Form::kImageAtomic || form == Form::kRayQuery || form == Form::kHitObject ||
         signature.function->lowering.opcodes[0] == spv::OpReportIntersectionKHR ||
         std::any_of(signature.parameters.begin(), signature.parameters.begin() + signature.count,
                     writes);
}

// `acos(-1.0)` keeps its digits as a literal does, should it become a double.
void FoldUnsuffixed(Checker& c, Signature signature, Operands arguments, Expr* call) {
  const Type* wide = c.types.Basic(Scalar::kDouble);
  std::array<Value, 4> values;
  std::array<Constant, 4> constants;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const std::optional<Value> value = UnsuffixedValue(arguments[i]);
    if (!value || signature.parameters[i].type != call->type) return;
    values[i] = *value;
    constants[i] = {wide, &values[i]};
  }
  signature.scalar = Scalar::kDouble;
  signature.result = wide;
  Value result;
  if (FoldBuiltin(signature, std::span(constants).first(arguments.size()), {&result, 1}))
    KeepUnsuffixedValue(c, call, result);
}

// The message of `abortEXT` has an explicit layout, with the same shape as its value.
bool CheckMessagePart(Checker& c, const Expr* argument) {
  const Type* type = argument->type;
  const Contents forbidden =
      kWithoutLayout | kSpecializedArrays | (type->IsAggregate() ? kBools : 0);
  return (!type->Contains(forbidden) ||
          c.Error(argument->span, "type-not-allowed", "`{}` cannot be part of a message", type)) &&
         CheckArithmetic(c, type, argument->span);
}

}  // namespace

const Expr* MakeBuiltinCall(Checker& c, const Signature& signature, Operands arguments, Span span) {
  const BuiltinFunction& function = *signature.function;
  if (!c.Require(span, function.availability, function.name)) return c.Failed();
  if (!c.Has(signature.extra)) {
    c.RequireFeature(span, signature.extra,
                     std::string("this overload of `").append(function.name) + '`');
    return c.Failed();
  }
  const bool is_generic = function.scalars != kSingles;
  if (is_generic && !CheckArithmetic(c, c.types.Basic(signature.scalar), span)) return c.Failed();
  CHECK(arguments.size() == signature.count);
  const std::span operands = c.arena.Copy(arguments);
  for (size_t i = 0; i < operands.size(); ++i) {
    if (signature.parameters[i].passing == Passing::kIn) TolerateRead(c, arguments[i]);
    operands[i] = PassArgument(c, arguments[i], signature.parameters[i]);
  }
  if (AnyIsError(operands) || !CallRules(c, signature, operands, span).Check()) return c.Failed();

  Expr* expr = NewExpr(c, ExprKind::kBuiltinCall, signature.result, span, operands);
  expr->builtin = c.arena.New<Signature>(signature);
  expr->precision = PrecisionOfCall(signature, expr);
  expr->has_side_effects |= HasSideEffects(signature);
  expr->is_nonuniform = false;
  if (function.lowering.form == Form::kEmitMeshTasks) c.last_ending_call = expr;
  for (size_t i = 0; i < operands.size() && expr->has_side_effects; ++i) {
    if (signature.parameters[i].passing == Passing::kOut) c.flows.push_back({operands[i], expr});
  }
  if (expr->has_side_effects || operands.size() > 4 || !CanFold(expr)) return expr;
  std::array<Constant, 4> constants;
  for (size_t i = 0; i < operands.size(); ++i) constants[i] = operands[i]->constant();
  const std::span values = c.arena.NewArray<Value>(expr->type->flat_size);
  if (!FoldBuiltin(signature, std::span(constants).first(operands.size()), values)) return expr;
  Folded(expr, values.data(), false);
  if (expr->type == c.types.Float()) FoldUnsuffixed(c, signature, arguments, expr);
  return expr;
}

const Expr* MakePrintf(Checker& c, const BuiltinFunction& function, Operands arguments, Span span) {
  if (!c.Require(span, function.availability, function.name) ||
      !c.WithinLimit(span, arguments.size(), kMaxParameters, "the number of arguments"))
    return c.Failed();
  const bool aborts = function.lowering.form == Form::kAbort;
  if (arguments.empty() ? !aborts : arguments[0]->kind != ExprKind::kString) {
    return c.Error(span, "missing-format", "the first argument of `{}` must be a string",
                   function.name);
  }
  for (const Expr* argument : arguments.subspan(arguments.empty() ? 0 : 1)) {
    if (!CheckValue(c, argument) || (aborts && !CheckMessagePart(c, argument))) return c.Failed();
  }
  Expr* expr = NewExpr(c, ExprKind::kBuiltinCall, c.types.Void(), span, arguments);
  expr->builtin = c.arena.New<Signature>(Signature{.function = &function, .result = expr->type});
  expr->has_side_effects = true;
  if (aborts) c.last_ending_call = expr;
  return expr;
}

}  // namespace glslang_ext
