// Which values all invocations are sure to share, so that an index into an emulated heap needs no
// NonUniform. A wrong "no" costs a driver a loop over the lanes; a wrong "yes" is a miscompile.

#include "SPIRV/emit/emulated_heaps.h"

namespace glslang_ext::spirv {
namespace {

// The assignment to `variable` that `step` makes whenever it runs; null if there is none.
const Expr* AssignmentIn(const Expr* step, const Variable& variable) {
  const std::span<const Expr* const> parts =
      step->kind == ExprKind::kSequence ? step->operands : std::span(&step, 1);
  for (const Expr* part : parts) {
    if (part->kind != ExprKind::kAssign && part->kind != ExprKind::kPostfixAssign) continue;
    const Expr* target = part->operands[0];
    if (target->kind == ExprKind::kVariable && target->variable == &variable) return part;
  }
  return nullptr;
}

// A driver may run the code before such an exit after the loop, for all iterations at once.
bool CanLeaveEarly(const Stmt& loop) {
  for (SmallVector<const Stmt*, 8> pending = {loop.body}; !pending.empty();) {
    const Stmt* list = pending.back();
    pending.pop_back();
    for (const Stmt* stmt = list; stmt != nullptr; stmt = stmt->next) {
      if (stmt->kind >= StmtKind::kBreak && stmt->kind != StmtKind::kContinue) return true;
      if (stmt->body != nullptr) pending.push_back(stmt->body);
      if (stmt->otherwise != nullptr) pending.push_back(stmt->otherwise);
    }
  }
  return false;
}

// The loop that `declaration` initialises, if nothing can name the variable after that loop, where
// invocations that left it in different iterations meet again.
const Stmt* LoopOf(const Stmt& declaration) {
  constexpr int kMostCounters = 8;  // Keeps a long run of declarations linear.
  const Stmt* next = declaration.next;
  for (int i = 1; i < kMostCounters && next != nullptr && next->kind == StmtKind::kDeclaration; ++i)
    next = next->next;
  const bool is_last_loop = next != nullptr && next->kind == StmtKind::kLoop && !next->next;
  return is_last_loop && next->step != nullptr ? next : nullptr;
}

}  // namespace

bool IsProvablyUniform(const Emitter& e, const Expr* expr) {
  for (SmallVector<const Expr*, 8> pending = {expr}; !pending.empty();) {
    const Expr* part = pending.back();
    pending.pop_back();
    if (part->values != nullptr) continue;
    switch (part->kind) {
      case ExprKind::kVariable:
        if (part->variable->storage != Storage::kPushConstant &&
            !e.uniform_locals[part->variable->index])
          return false;
        break;
      case ExprKind::kBuiltinCall:
        // The forms up to this one depend on nothing but their arguments.
        if (part->builtin->function->lowering.form > Form::kIntegerDot) return false;
        break;
      case ExprKind::kIndex:
      case ExprKind::kMember:
      case ExprKind::kSwizzle:
      case ExprKind::kUnary:
      case ExprKind::kBinary:
      case ExprKind::kConditional:
      case ExprKind::kConvert:
      case ExprKind::kConstruct: break;
      default: return false;
    }
    for (const Expr* operand : part->operands) pending.push_back(operand);
  }
  return true;
}

void NoteUniformity(Emitter& e, const Stmt& declaration) {
  const Variable& variable = *declaration.variable;
  if (variable.initializer == nullptr || variable.is_written_twice ||
      variable.Has(Qualifier::kNonUniform) || !IsProvablyUniform(e, variable.initializer))
    return;
  const Stmt* loop = variable.is_written ? LoopOf(declaration) : nullptr;
  const Expr* step = loop != nullptr ? AssignmentIn(loop->step, variable) : nullptr;
  if (variable.is_written && (step == nullptr || CanLeaveEarly(*loop))) return;
  // By induction over the iterations, so the step may read the counter.
  e.uniform_locals[variable.index] = true;
  if (step != nullptr) e.uniform_locals[variable.index] = IsProvablyUniform(e, step->operands[1]);
}

}  // namespace glslang_ext::spirv
