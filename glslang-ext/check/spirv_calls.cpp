#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/spirv.hpp>

#include "glslang-ext/check/spirv_intrinsics.h"

namespace glslang_ext {
namespace {

using enum Qualifier;

// An opcode that is newer than our headers is taken at the prototype's word.
bool CheckOpcode(Checker& c, const Function& function) {
  const SpirvForm& form = *function.instruction;
  if (form.set || function.result->IsError()) return true;
  const auto opcode = static_cast<spv::Op>(form.number);
  const std::string_view spelling = spv::OpToString(opcode);
  bool has_result = false;
  bool has_type = false;
  spv::HasResultAndType(opcode, &has_result, &has_type);
  const bool returns = function.result != c.types.Void();
  if (spelling == "Unknown" || (has_result == returns && has_type == returns)) return true;
  if (has_result && !has_type) {
    return c.Error(form.span, "bad-spirv-instruction",
                   "`{}` gives no value, but declares something; for a type, use `spirv_type`",
                   spelling);
  }
  return c.Error(form.span, "bad-spirv-instruction", "`{}` has {} result, but `{}` returns `{}`",
                 spelling, has_result ? "a" : "no", function.name, function.result);
}

bool CheckLiteralParameter(Checker& c, const Function& function, const Variable& parameter) {
  if (function.instruction == nullptr) {
    return c.Error(parameter.span, "misplaced-qualifier",
                   "`spirv_literal` applies only to a parameter of a `spirv_instruction`");
  }
  if (parameter.type->IsScalar() && WidthOf(parameter.type->scalar) <= 32 &&
      !parameter.qualifiers.HasAny({kByReference, kOut, kInOut}))
    return true;
  return c.Error(parameter.span, "bad-spirv-literal",
                 "a `spirv_literal` must be a scalar of at most 32 bits that is passed by value");
}

bool SettleParameter(Checker& c, const Function& function, Variable& parameter) {
  const Type* type = parameter.type;
  QualifierSet& qualifiers = parameter.qualifiers.set;
  if (type->IsError()) return true;
  if (parameter.Has(kLiteral)) return CheckLiteralParameter(c, function, parameter);
  if (function.instruction == nullptr) {
    if (type->Innermost()->Is(TypeKind::kSpirv)) qualifiers.Add(kByReference);
    // An opaque argument is never copied anyway.
    if (type->Contains(kOpaques)) qualifiers = qualifiers - QualifierSet{kByReference};
    return true;
  }
  if (qualifiers.HasAny({kOut, kInOut}) || type->Contains(kOpaques & ~kDescriptors))
    qualifiers.Add(kByReference);
  if (!type->IsAggregate() || !type->Contains(kDescriptors)) return true;
  return c.Error(parameter.span, "type-not-allowed",
                 "an instruction cannot take `{}`, which holds descriptors", type);
}

}  // namespace

void CheckSpirvSignature(Checker& c, Function& function) {
  for (Variable* parameter : function.parameters) {
    if (!SettleParameter(c, function, *parameter)) parameter->type = c.types.Error();
  }
  if (function.instruction != nullptr && !CheckOpcode(c, function))
    function.result = c.types.Error();
}

bool CheckSpirvArgument(Checker& c, const Function& function, const Variable& parameter,
                        const Expr* argument) {
  if (argument->IsError()) return false;
  if (parameter.Has(kLiteral)) {
    return argument->IsConstant() ||
           c.Error(argument->span, "bad-spirv-literal",
                   "a `spirv_literal` needs a constant, and not a specialization constant");
  }
  if (parameter.qualifiers.HasAny({kOut, kInOut}) && !CheckWritable(c, argument)) return false;
  const Expr* root = RootOf(argument);
  const bool is_variable = root->kind == ExprKind::kVariable && root->values == nullptr;
  if (is_variable) {
    // Nothing says whether an instruction writes through a pointer. A function's writes to its
    // parameter are followed back to the argument at the end of the shader.
    Variable& variable = *root->variable;
    variable.needs_address = true;
    if (!variable.Has(kByReference)) variable.is_written = variable.is_written_twice = true;
  }
  const bool is_memory = is_variable || root->kind == ExprKind::kDereference;
  bool is_shuffle = false;
  for (const Expr* step = argument; step != root; step = step->operands[0])
    is_shuffle |= step->kind == ExprKind::kSwizzle && step->swizzle.count > 1;
  if (is_shuffle || (!is_memory && !argument->type->Innermost()->Is(TypeKind::kSpirv))) {
    return c.Error(argument->span, "bad-reference-argument",
                   "{} has no address to pass as `spirv_by_reference`", Describe(argument));
  }
  return function.instruction != nullptr || root->kind != ExprKind::kDereference ||
         c.Error(argument->span, "bad-reference-argument",
                 "only an instruction can take {}, which lies behind a buffer reference, as "
                 "`spirv_by_reference`; pass the buffer reference",
                 Describe(argument));
}

const Expr* MakeDecorated(Checker& c, const SpirvForm* decorations, const Expr* value, Span span) {
  if (!CheckValue(c, value) || !CheckArithmetic(c, value->type, span)) return c.Failed();
  Expr* expr = NewExpr(c, ExprKind::kDecorated, value->type, span, {value});
  expr->decorations = decorations;
  return expr;
}

}  // namespace glslang_ext
