#include <algorithm>
#include <vector>

#include "glslang-ext/builtins/image_formats.h"
#include "glslang-ext/check/expressions.h"
#include "glslang-ext/check/spirv_intrinsics.h"
#include "glslang-ext/check/suggestions.h"

namespace glslang_ext {
namespace {

struct Candidate {
  std::span<const Parameter> parameters;
  Function* function = nullptr;
  const Signature* builtin = nullptr;
};

Parameter ParameterOf(const Variable* variable) {
  if (variable->Has(Qualifier::kByReference)) return {variable->type, Passing::kMemory};
  return {variable->type, variable->Has(Qualifier::kInOut) ? Passing::kInOut
                          : variable->Has(Qualifier::kOut) ? Passing::kOut
                                                           : Passing::kIn};
}

bool Accepts(const Checker& c, const Parameter& parameter, const Type* argument) {
  switch (parameter.passing) {
    case Passing::kIn:
    case Passing::kConstant: return CanConvertImplicitly(c, argument, parameter.type);
    case Passing::kOut: return CanConvertImplicitly(c, parameter.type, argument);
    default: return argument == parameter.type;
  }
}

// GLSL 4.60, section 6.1: whether `a` is a better match for an argument than `b`.
bool IsBetter(const Type* argument, const Type* a, const Type* b) {
  if (a == b || b == argument) return false;
  if (a == argument) return true;
  if (IsFloating(a->scalar) && IsFloating(b->scalar))
    return WidthOf(a->scalar) < WidthOf(b->scalar);
  return WidthOf(argument->scalar) < 32 && a->scalar == Scalar::kInt;  // An integral promotion.
}

bool IsBetter(Operands arguments, const Candidate& a, const Candidate& b) {
  bool wins_once = false;
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (IsBetter(arguments[i]->type, b.parameters[i].type, a.parameters[i].type)) return false;
    wins_once =
        wins_once || IsBetter(arguments[i]->type, a.parameters[i].type, b.parameters[i].type);
  }
  return wins_once;
}

template <typename T, typename TypeOf>
std::string Spell(Name name, std::span<T> items, TypeOf type_of) {
  std::string call = std::string(name.text()) + '(';
  for (const T& item : items)
    call.append(&item == items.data() ? "" : ", ").append(ToString(type_of(item)));
  return call + ')';
}

std::string Spell(Name name, Operands arguments) {
  return Spell(name, arguments, [](const Expr* argument) { return argument->type; });
}

// GLSL 4.60, section 4.10: a callee may add memory qualifiers, but drop only `restrict`.
bool CheckKeepsQualifiers(Checker& c, const Expr* argument, QualifierSet held,
                          const Variable& parameter) {
  const QualifierSet dropped =
      (held & kMemoryQualifiers) - parameter.qualifiers.set - QualifierSet{Qualifier::kRestrict};
  return dropped.empty() ||
         c.Error(argument->span, "memory-qualifier-dropped", "{} is `{}`, but the parameter is not",
                 Describe(argument), dropped.First());
}

bool CheckReferenceArgument(Checker& c, const Expr* argument, const Variable& parameter) {
  QualifierSet held = QualifiersThrough(argument) | PromisesOfReference(argument);
  // What the block says of itself cannot be dropped.
  const Type* block = argument->type->Innermost()->element;
  if (block != nullptr && block->block != nullptr) held = held - block->block->set;
  return CheckKeepsQualifiers(c, argument, held, parameter);
}

bool CheckOpaqueArgument(Checker& c, const Expr* argument, const Variable& parameter) {
  if (RootOf(argument)->kind == ExprKind::kConstruct) {
    return c.Error(argument->span, "sampler-constructor-as-argument",
                   "a constructed `{}` can be passed only to a built-in function", argument->type);
  }
  if (!argument->type->Contains(Bit(TypeKind::kStorageImage) | Bit(TypeKind::kBuffer))) return true;
  if (!CheckKeepsQualifiers(c, argument, QualifiersAlong(argument), parameter)) return false;
  const uint32_t format = parameter.qualifiers.Get(Qualifier::kFormat);
  if (format != 0 && format != FormatOf(argument)) {
    return c.Error(argument->span, "image-format-mismatch", "the parameter is `{}`, but {} is not",
                   kImageFormats[format].name, Describe(argument));
  }
  return true;
}

const Expr* MakeFunctionCall(Checker& c, Function* function, Operands arguments, Span span) {
  CHECK(arguments.size() == function->parameters.size());
  const std::span operands = c.arena.Copy(arguments);
  for (size_t i = 0; i < operands.size(); ++i) {
    const Variable* parameter = function->parameters[i];
    operands[i] = PassArgument(c, arguments[i], ParameterOf(parameter));
    if (parameter->qualifiers.HasAny({Qualifier::kByReference, Qualifier::kLiteral}) &&
        !CheckSpirvArgument(c, *function, *parameter, operands[i]))
      return c.Failed();
    if (function->instruction != nullptr) continue;
    if (operands[i]->type->Contains(kOpaques) && !CheckOpaqueArgument(c, operands[i], *parameter))
      return c.Failed();
    if (operands[i]->type->Innermost()->Is(TypeKind::kReference) &&
        !CheckReferenceArgument(c, operands[i], *parameter))
      return c.Failed();
  }
  if (AnyIsError(operands) || function->result->IsError()) return c.Failed();
  Expr* expr = NewExpr(c, ExprKind::kCall, function->result, span, operands);
  expr->function = function;
  expr->precision = PrecisionOf(function->result_qualifiers);
  expr->is_nonuniform = function->result_qualifiers.Has(Qualifier::kNonUniform);
  expr->has_side_effects = true;
  if (function->instruction == nullptr) c.calls.push_back({c.function, expr});
  for (size_t i = 0; i < operands.size(); ++i) {
    if (function->parameters[i]->qualifiers.HasAny(
            {Qualifier::kOut, Qualifier::kInOut, Qualifier::kByReference}))
      c.flows.push_back({operands[i], expr});
  }
  return expr;
}

// Finds the one overload that a call means.
class Resolution {
 public:
  Resolution(Checker& c, Name name, Operands arguments, Span span, Function* functions)
      : c_(c), name_(name), arguments_(arguments), span_(span), functions_(functions) {}

  const Expr* Resolve() {
    for (Function* function = functions_; function != nullptr; function = function->next_overload) {
      if (IsExact(function->parameters,
                  [](const Variable* parameter) { return parameter->type; })) {
        return MakeFunctionCall(c_, function, arguments_, span_);
      }
    }
    rows_ = FindBuiltinFunction(name_);
    if (rows_.empty() && functions_ == nullptr) return ReportUndeclared();
    if (!rows_.empty() &&
        (rows_[0].lowering.form == Form::kPrintf || rows_[0].lowering.form == Form::kAbort))
      return MakePrintf(c_, rows_[0], arguments_, span_);
    if (!rows_.empty() && rows_[0].lowering.form == Form::kOpenSignature) {
      if (functions_ == nullptr || c_.Has(rows_[0].availability))
        return MakeOpenCall(c_, rows_[0], arguments_, span_);
      rows_ = {};
    }

    // Nearly every call of a built-in is exact, and then only its own scalars can be generic.
    ScalarSet present = 0;
    for (const Expr* argument : arguments_)
      present |= argument->type->contents & (kAllScalars | kEncodedFloats);
    ListBuiltins(present);
    for (const Signature& signature : c_.overloads) {
      const bool is_exact = IsExact(std::span(signature.parameters).first(signature.count),
                                    [](const Parameter& p) { return p.type; });
      if (is_exact && (functions_ == nullptr || IsAvailable(signature)))
        return MakeBuiltinCall(c_, signature, arguments_, span_);
    }
    return ResolveWithConversions();
  }

 private:
  template <typename T, typename TypeOf>
  bool IsExact(std::span<T> parameters, TypeOf type_of) const {
    return std::equal(parameters.begin(), parameters.end(), arguments_.begin(), arguments_.end(),
                      [&](const T& parameter, const Expr* argument) {
                        return type_of(parameter) == argument->type;
                      });
  }

  bool IsAvailable(const Signature& signature) const {
    return c_.Has(signature.function->availability) && c_.Has(signature.extra);
  }

  void ListBuiltins(ScalarSet scalars) {
    c_.overloads.clear();
    std::array<const Type*, kMaxBuiltinParameters> types{};
    if (arguments_.size() > types.size()) return;
    for (size_t i = 0; i < arguments_.size(); ++i) types[i] = arguments_[i]->type;
    for (const BuiltinFunction& row : rows_)
      AddOverloads(row, std::span(types).first(arguments_.size()), scalars, c_.types, c_.overloads);
  }

  bool IsViable(std::span<const Parameter> parameters) const {
    return std::equal(parameters.begin(), parameters.end(), arguments_.begin(), arguments_.end(),
                      [&](const Parameter& parameter, const Expr* argument) {
                        return Accepts(c_, parameter, argument->type);
                      });
  }

  const Expr* ResolveWithConversions() {
    std::vector<Candidate> viable;
    for (Function* function = functions_; function != nullptr; function = function->next_overload) {
      const std::span parameters = c_.arena.NewArray<Parameter>(function->parameters.size());
      std::transform(function->parameters.begin(), function->parameters.end(), parameters.begin(),
                     ParameterOf);
      if (IsViable(parameters)) viable.push_back({parameters, function});
    }
    ScalarSet enabled = 0;
    for (const ScalarRow& row : kScalarRows)
      enabled |= c_.IsEnabled(row.arithmetic) ? Bit(row.scalar) : 0;
    ListBuiltins(enabled);
    const Signature* unavailable = nullptr;
    for (const Signature& signature : c_.overloads) {
      const std::span parameters = std::span(signature.parameters).first(signature.count);
      if (!IsViable(parameters) || IsRedefined(viable, parameters)) continue;
      if (IsAvailable(signature)) viable.push_back({parameters, nullptr, &signature});
      if (unavailable == nullptr) unavailable = &signature;
    }
    if (viable.empty())
      return unavailable != nullptr ? MakeBuiltinCall(c_, *unavailable, arguments_, span_)
                                    : ReportNoMatch();

    const Candidate* best = &viable.front();
    for (const Candidate& other : viable) {
      if (IsBetter(arguments_, other, *best)) best = &other;
    }
    for (const Candidate& other : viable) {
      // Among built-ins a tie goes to the narrowest scalar, which comes first.
      if (&other != best && !IsBetter(arguments_, *best, other) &&
          (best->function != nullptr || other.function != nullptr)) {
        return c_.Error(span_, "ambiguous-call", "several overloads match `{}` equally well",
                        Spell(name_, arguments_));
      }
    }
    return best->function != nullptr ? MakeFunctionCall(c_, best->function, arguments_, span_)
                                     : MakeBuiltinCall(c_, *best->builtin, arguments_, span_);
  }

  static bool IsRedefined(const std::vector<Candidate>& viable,
                          std::span<const Parameter> parameters) {
    return std::any_of(viable.begin(), viable.end(), [&](const Candidate& known) {
      return std::equal(parameters.begin(), parameters.end(), known.parameters.begin(),
                        [](const Parameter& a, const Parameter& b) { return a.type == b.type; });
    });
  }

  Reported ReportUndeclared() {
    if (std::exchange(c_.FactsOf(name_).is_reported, true) ||
        c_.ExplainsAsDisabledWord(span_, name_))
      return c_.Failed();
    c_.Error(span_, "undeclared-function", "no function `{}` is declared", name_);
    return SuggestDeclared(c_, name_, span_, Symbol::kFunction);
  }

  Reported ReportNoMatch() {
    for (const Expr* argument : arguments_) {
      if (!CheckReadable(c_, argument)) return c_.Failed();
    }
    if (c_.FactsOf(name_).is_reported) return c_.Failed();
    c_.Error(span_, "no-matching-overload", "no overload matches `{}`", Spell(name_, arguments_));
    for (const Function* function = functions_; function != nullptr;
         function = function->next_overload) {
      c_.diagnostics.Note(function->span, "a candidate is `{}`",
                          Spell(name_, function->parameters,
                                [](const Variable* parameter) { return parameter->type; }));
    }
    constexpr size_t kMostListed = 6;
    for (const Signature& signature :
         std::span(c_.overloads).first(std::min(c_.overloads.size(), kMostListed))) {
      c_.diagnostics.Note({}, "a built-in candidate is `{}`",
                          Spell(name_, std::span(signature.parameters).first(signature.count),
                                [](const Parameter& p) { return p.type; }));
    }
    return c_.Failed();
  }

  Checker& c_;
  Name name_;
  Operands arguments_;
  Span span_;
  Function* functions_;
  std::span<const BuiltinFunction> rows_;
};

}  // namespace

const Expr* PassArgument(Checker& c, const Expr* argument, const Parameter& parameter) {
  switch (parameter.passing) {
    case Passing::kOut: return CheckWritable(c, argument) ? argument : c.Failed();
    case Passing::kInOut:
      return CheckWritable(c, argument) && CheckReadable(c, argument) ? argument : c.Failed();
    case Passing::kMemory:
    case Passing::kInterpolant: return argument;
    default:
      if (argument->type->Contains(kOpaques))
        return CheckReadable(c, argument) ? argument : c.Failed();
      return Coerce(c, argument, parameter.type, "the argument");
  }
}

const Expr* MakeCall(Checker& c, Name name, Operands arguments, Span span) {
  if (AnyIsError(arguments)) return c.Failed();
  const Symbol* symbol = c.symbols.Find(name);
  if (symbol != nullptr && symbol->kind != Symbol::kFunction) {
    if (symbol->variable->type->IsError()) return c.Failed();
    return c.Error(span, "not-a-function", "`{}` is a variable here, not a function", name);
  }
  return Resolution(c, name, arguments, span,
                    symbol != nullptr ? c.FactsOf(name).overloads : nullptr)
      .Resolve();
}

}  // namespace glslang_ext
