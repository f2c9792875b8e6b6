#include <algorithm>

#include "glslang-ext/check/declarations.h"
#include "glslang-ext/check/expressions.h"
#include "glslang-ext/check/limits.h"
#include "glslang-ext/check/spirv_intrinsics.h"

namespace glslang_ext {
namespace {

using enum Qualifier;

bool CheckParameter(Checker& c, const WrittenQualifiers& written, const Declarator& declarator) {
  const Type* innermost = declarator.type->Innermost();
  QualifierSet allowed =
      kPrecisions | QualifierSet{kIn, kPrecise, kNonUniform, kByReference, kLiteral};
  if (!written.HasAny({kOut, kInOut})) allowed.Add(kConst);
  if (!innermost->Contains(kOpaques) || (Bit(innermost->kind) & kRayStates) != 0)
    allowed |= {kOut, kInOut};
  if (innermost->Is(TypeKind::kStorageImage)) allowed.Add(kFormat);
  if (innermost->Contains(Bit(TypeKind::kStorageImage) | Bit(TypeKind::kBuffer) |
                          Bit(TypeKind::kReference)))
    allowed |= kMemoryQualifiers;
  if (!CheckQualifiers(c, written, allowed, "this parameter",
                       innermost->Contains(kOpaques) ? QualifierSet{} : kInertMemory))
    return false;
  if (innermost->Is(TypeKind::kVoid))
    return c.Error(declarator.span, "void-variable", "a parameter cannot be `void`");
  if (innermost->Contains(kHitObjectTypes | Bit(TypeKind::kAttachment)) &&
      !c.Require(declarator.span,
                 kAlways.In(innermost->Is(TypeKind::kAttachment) ? kFragmentStage : kTracingStages),
                 ToString(innermost)))
    return false;
  if (innermost->Is(TypeKind::kBuffer)) {
    return c.Error(declarator.span, "buffer-type-parameter",
                   "`{}` is a `buffer_type`, which cannot be a parameter", innermost);
  }
  return CheckSizes(c, declarator, false) && CheckImageQualifiers(c, written, declarator, true) &&
         (innermost->Contains(kDescriptors) || CheckArithmetic(c, innermost, declarator.span));
}

bool CheckResult(Checker& c, const WrittenQualifiers& written, const Declarator& declarator,
                 bool is_instruction) {
  const Type* type = declarator.type;
  QualifierSet allowed = kPrecisions | QualifierSet{kPrecise, kNonUniform};
  if (type->Contains(Bit(TypeKind::kReference))) allowed |= kMemoryQualifiers;
  if (is_instruction && type->Is(TypeKind::kStorageImage)) {
    c.diagnostics.Unsupported(declarator.span, "an instruction that returns a storage image");
    return false;
  }
  const bool makes_handle = is_instruction && type->Contains(kDescriptors) &&
                            !type->IsAggregate() && !type->Is(TypeKind::kBuffer);
  if ((type->Contains(kOpaques) && !makes_handle) ||
      (type->IsArray() && type->Contains(Bit(TypeKind::kVoid)))) {
    return c.Error(declarator.span, "type-not-allowed", "`{}` cannot return `{}`", declarator.name,
                   type);
  }
  return CheckQualifiers(c, written, allowed, "a function", kInertOutsideInterface) &&
         CheckSizes(c, declarator, false) && CheckArithmetic(c, type, declarator.span);
}

bool HaveSameTypes(std::span<Variable* const> a, std::span<Variable* const> b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](const Variable* x, const Variable* y) { return x->type == y->type; });
}

bool Agrees(const Function& earlier, const Function& later) {
  constexpr QualifierSet kContract =
      kMemoryQualifiers | QualifierSet{kOut, kInOut, kFormat, kByReference, kLiteral};
  const auto agree = [&](const Variable* x, const Variable* y) {
    return (x->qualifiers.set & kContract) == (y->qualifiers.set & kContract) &&
           x->qualifiers.Get(kFormat) == y->qualifiers.Get(kFormat);
  };
  const SpirvForm* a = earlier.instruction;
  const SpirvForm* b = later.instruction;
  return earlier.result == later.result &&
         (a == nullptr || b == nullptr ? a == b : a->number == b->number && a->set == b->set) &&
         std::equal(earlier.parameters.begin(), earlier.parameters.end(), later.parameters.begin(),
                    agree);
}

// The function that `declared` is: an earlier one of its signature, or itself.
Function* Merge(Checker& c, Function*& overloads, Function* declared) {
  Function* earlier = overloads;
  uint32_t count = 1;
  for (; earlier != nullptr && !HaveSameTypes(earlier->parameters, declared->parameters); ++count)
    earlier = earlier->next_overload;
  if (earlier == nullptr) {
    if (!c.WithinLimit(declared->span, count, kMaxOverloads, "the number of overloads"))
      return declared;
    declared->next_overload = std::exchange(overloads, declared);
    return declared;
  }
  if (earlier->is_defined && declared->is_defined) {
    c.Error(declared->span, "redefinition", "`{}` is defined already with these parameters",
            declared->name);
  } else if (!Agrees(*earlier, *declared)) {
    c.Error(declared->span, "prototype-mismatch",
            "`{}` differs from its earlier declaration in its result or in qualifiers",
            declared->name);
  } else {
    if (declared->is_defined) {
      earlier->parameters = declared->parameters;
      earlier->result_qualifiers |= declared->result_qualifiers - kPrecisions;
      earlier->is_defined = true;
      if (declared->result_forms != nullptr) earlier->result_forms = declared->result_forms;
    }
    return earlier;
  }
  c.diagnostics.Note(earlier->span, "`{}` was declared here", earlier->name);
  earlier->result = c.types.Error();  // A call may mean either.
  return declared;
}

}  // namespace

Variable* MakeParameter(Checker& c, WrittenQualifiers written, const Declarator& declarator) {
  const bool is_sound = !declarator.type->IsError() && CheckParameter(c, written, declarator);
  Variable* parameter = c.NewVariable(declarator.name, is_sound ? declarator.type : c.types.Error(),
                                      declarator.span, Storage::kParameter);
  // A ray query or hit object is passed as itself, whatever the direction.
  if (parameter->type->Contains(kOpaques)) written.set = written.set - QualifierSet{kOut, kInOut};
  parameter->qualifiers = written;
  SettlePrecision(c, parameter->qualifiers, parameter->type, parameter->span);
  return parameter;
}

Function* DeclareFunction(Checker& c, WrittenQualifiers written, const Declarator& declarator,
                          std::span<Variable* const> parameters, bool is_definition,
                          const SpirvForm* instruction) {
  const Name name = declarator.name;
  const Span span = declarator.span;
  const Type* result =
      !declarator.type->IsError() && CheckResult(c, written, declarator, instruction != nullptr)
          ? declarator.type
          : c.types.Error();
  SettlePrecision(c, written, result, span);
  auto* function =
      c.arena.New<Function>(Function{.name = name,
                                     .span = span,
                                     .result = result,
                                     .result_qualifiers = written.set,
                                     .parameters = c.arena.Copy(parameters),
                                     .is_defined = is_definition,
                                     .index = static_cast<uint32_t>(c.functions.size()),
                                     .instruction = instruction,
                                     .result_forms = written.spirv});
  c.functions.push_back(function);
  if (c.program.extensions.Has(Extension::kSpirvIntrinsics)) CheckSpirvSignature(c, *function);
  c.WithinLimit(span, parameters.size(), kMaxParameters, "the number of parameters");
  if (std::any_of(parameters.begin(), parameters.end(),
                  [](const Variable* parameter) { return parameter->type->IsError(); })) {
    c.FactsOf(name).is_reported = true;
  }
  if (c.IsEntryPoint(name) &&
      (!parameters.empty() || (result != c.types.Void() && !result->IsError()))) {
    c.Error(span, "bad-main", "the entry point must be `void {}()`", name);
  }
  if (c.IsEs()) {
    const std::span rows = FindBuiltinFunction(name);
    if (!rows.empty() && c.Has(rows[0].availability))
      c.Error(span, "builtin-redefined",
              "in ESSL, the built-in `{}` cannot be redeclared or overloaded", name);
    if (!c.symbols.at_global_scope())
      c.Error(span, "local-prototype", "in ESSL, `{}` can be declared only at global scope", name);
  }

  const Symbol* symbol = c.symbols.FindInThisScope(name);
  if (symbol == nullptr || symbol->kind != Symbol::kFunction)
    DeclareName(c, name, {.kind = Symbol::kFunction, .span = span});
  return Merge(c, c.FactsOf(name).overloads, function);
}

}  // namespace glslang_ext
