#include "glslang-ext/check/statements.h"

#include "glslang-ext/check/declarations.h"
#include "glslang-ext/check/expressions.h"
#include "glslang-ext/check/limits.h"

namespace glslang_ext {
namespace {

StageSet StagesOf(StmtKind jump) {
  switch (jump) {
    case StmtKind::kDiscard:
    case StmtKind::kDemote:
    case StmtKind::kTerminateInvocation: return kFragmentStage;
    case StmtKind::kIgnoreIntersection:
    case StmtKind::kTerminateRay: return Bit(Stage::kAnyHit);
    default: return kAllStages;
  }
}

const Expr* AsSelector(Checker& c, const Expr* expr) {
  if (!CheckValue(c, expr) || !CheckArithmetic(c, expr->type, expr->span)) return c.Failed();
  if (expr->type->IsScalarOf(kIntegers)) return expr;
  return c.Error(expr->span, "bad-selector", "a `switch` needs an integer, not `{}`", expr->type);
}

}  // namespace

const Expr* AsCondition(Checker& c, const Expr* expr) {
  return Coerce(c, expr, c.types.Bool(), "a condition");
}

// SPIR-V has every path through the end of a loop reach its back edge.
void CheckLoopGoesOn(Checker& c, const Expr* ending_call) {
  if (c.last_ending_call == ending_call) return;
  c.Error(c.last_ending_call->span, "misplaced-call",
          "`{}` never returns, so it cannot be in what a loop evaluates after its body",
          c.last_ending_call->builtin->function->name);
}

SwitchLabels::SwitchLabels(Checker& c, Stmt& statement, const Expr* selector)
    : c_(c), statement_(statement) {
  statement.expr = AsSelector(c, selector);
}

void SwitchLabels::Add(Stmt& label, const Expr* value) {
  if (value == nullptr) {
    if (std::exchange(has_default_, true))
      c_.Error(label.span, "duplicate-case", "this `switch` has a `default` already");
    return;
  }
  const Type* type = statement_.expr->type;
  if (value->IsError() || type->IsError()) return;
  const bool is_alike =
      CanConvertImplicitly(c_, value->type, type) || CanConvertImplicitly(c_, type, value->type);
  if (!value->IsConstant() || !value->type->IsScalarOf(kIntegers) || !is_alike) {
    c_.Error(value->span, "bad-case",
             "a `case` here must be a constant `{}`, and not a specialization constant", type);
    return;
  }
  label.expr = MakeConversion(c_, value, type->scalar);
  if (!values_.insert(label.expr->values->bits).second) {
    c_.Error(value->span, "duplicate-case", "this `switch` has a `case {}` already",
             label.expr->values->integer());
  }
}

void SwitchLabels::Finish(const Stmt* last_label) {
  // The versions that glslang holds to it; the others dropped the rule.
  const int version = c_.program.version.number;
  if (last_label != nullptr && (c_.IsEs() ? version >= 320 : version <= 430 || version >= 460))
    c_.Error(last_label->span, "empty-last-case", "the last label of a `switch` needs a statement");
  c_.WithinLimit(statement_.span, values_.size(), kMaxCases, "the number of cases");
}

void CheckReturn(Checker& c, Stmt& statement, const Expr* value) {
  CHECK(c.function != nullptr);
  const Function& function = *c.function;
  const bool is_void = function.result == c.types.Void();
  c.has_returned = true;
  c.has_returned_value |= value != nullptr;
  if (function.result->IsError() || (value != nullptr && value->IsError())) return;
  if (is_void != (value == nullptr)) {
    c.Error(statement.span, "bad-return", "`{}` returns `{}`, so this `return` {}", function.name,
            function.result, is_void ? "cannot have a value" : "needs a value");
  } else if (value != nullptr) {
    statement.expr = Coerce(c, value, function.result, "the result");
    if (function.result_qualifiers.Has(Qualifier::kPrecise))
      c.flows.push_back({nullptr, statement.expr});
  }
}

void CheckJump(Checker& c, const Stmt& statement, Name keyword) {
  const StmtKind kind = statement.kind;
  c.Require(statement.span, kAlways.In(StagesOf(kind)), keyword.text());
  if ((kind == StmtKind::kBreak && c.loop_depth + c.switch_depth == 0) ||
      (kind == StmtKind::kContinue && c.loop_depth == 0)) {
    c.Error(statement.span, "misplaced-jump", "`{}` is not inside a loop{}", keyword,
            kind == StmtKind::kBreak ? " or `switch`" : "");
  }
}

void BeginFunctionBody(Checker& c, Function& function) {
  for (Variable* parameter : function.parameters) {
    if (parameter->name)
      DeclareName(c, parameter->name, {.span = parameter->span, .variable = parameter});
  }
  c.function = &function;
  c.has_returned = c.has_returned_value = false;
}

void EndFunctionBody(Checker& c, const Stmt* body, bool has_errors) {
  CHECK(c.control_depth == 0);
  Function& function = *std::exchange(c.function, nullptr);
  function.body = body;
  if (!c.has_returned_value && function.result != c.types.Void() && !function.result->IsError() &&
      !has_errors)
    c.Error(function.span, "missing-return", "`{}` never returns a value", function.name);
}

}  // namespace glslang_ext
