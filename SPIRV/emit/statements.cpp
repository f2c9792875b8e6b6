#include "SPIRV/emit/emitter.h"
#include "SPIRV/emit/emulated_heaps.h"

namespace glslang_ext::spirv {
namespace {

// SPIR-V allows 1,023 levels of nesting, and the statements around a chain may need half of them.
constexpr size_t kMostNestedLinks = 64;
constexpr uint32_t kMostChainDepth = 192;

// Does nothing if control cannot get here.
void Jump(Emitter& e, JumpTarget& target) {
  if (e.builder.block() == 0) return;
  e.builder.EndBlock(spv::OpBranch, {target.label});
  target.is_reached = true;
}

// A construct names its merge block even if nothing reaches it.
void BeginMerge(Emitter& e, const JumpTarget& merge, const Stmt& construct) {
  // What runs here runs after every branch, and so belongs to none of them.
  if (e.debug) e.debug->MoveTo(construct.span.begin);
  e.builder.BeginBlock(merge.label);
  if (!merge.is_reached) e.builder.EndBlock(spv::OpUnreachable);
}

void EmitSelectionMerge(Emitter& e, Id merge, ControlHints hints) {
  const uint32_t control = hints.flatten        ? spv::SelectionControlFlattenMask
                           : hints.dont_flatten ? spv::SelectionControlDontFlattenMask
                                                : spv::SelectionControlMaskNone;
  e.builder.Do(spv::OpSelectionMerge, {merge, control});
}

bool IsLoneIf(const Stmt* stmt) {
  return stmt != nullptr && stmt->kind == StmtKind::kIf && stmt->next == nullptr;
}

// Nests up to `most` links of a chain of `else if`, and gives the first that is left, if any. A
// link that is taken clears `is_undecided`, if there is one.
const Stmt* EmitLinks(Emitter& e, const Stmt* stmt, size_t most, const Place* is_undecided) {
  Builder& builder = e.builder;
  const Stmt& first = *stmt;
  SmallVector<JumpTarget, 4> merges;
  for (; merges.empty() || (IsLoneIf(stmt) && merges.size() < most); stmt = stmt->otherwise) {
    if (e.debug) e.debug->MoveTo(stmt->span.begin);
    const Id condition = EmitValue(e, stmt->expr);
    const Id yes = builder.NewId();
    merges.push_back({builder.NewId(), stmt->otherwise == nullptr});
    JumpTarget& merge = merges.back();
    const Id no = stmt->otherwise != nullptr ? builder.NewId() : merge.label;
    EmitSelectionMerge(e, merge.label, stmt->hints);
    builder.EndBlock(spv::OpBranchConditional, {condition, yes, no});
    builder.BeginBlock(yes);
    ++e.chain_depth;
    EmitStatements(e, stmt->body);
    if (builder.block() != 0 && is_undecided != nullptr)
      Store(e, *is_undecided, SplatId(e, e.types.Bool(), Value::Bool(false)));
    Jump(e, merge);
    if (stmt->otherwise != nullptr) builder.BeginBlock(no);
  }
  if (!IsLoneIf(stmt)) EmitStatements(e, std::exchange(stmt, nullptr));
  for (; !merges.empty(); merges.pop_back()) {
    Jump(e, merges.back());
    BeginMerge(e, merges.back(), first);
    --e.chain_depth;
  }
  return stmt;
}

// A long chain becomes a sequence of short ones, each under a flag that no earlier link was taken.
void EmitIf(Emitter& e, const Stmt* stmt) {
  Builder& builder = e.builder;
  const size_t most = e.chain_depth < kMostChainDepth ? kMostNestedLinks : 1;
  size_t links = 1;
  for (const Stmt* link = stmt->otherwise; IsLoneIf(link) && links <= most; link = link->otherwise)
    ++links;
  if (links <= most) {
    EmitLinks(e, stmt, most, nullptr);
    return;
  }
  const Place is_undecided = NewTemporary(e, e.types.Bool());
  Store(e, is_undecided, SplatId(e, is_undecided.type, Value::Bool(true)));
  while (stmt != nullptr) {
    const Id condition = Load(e, is_undecided);
    const Id next = builder.NewId();
    JumpTarget merge{builder.NewId(), true};
    EmitSelectionMerge(e, merge.label, {});
    builder.EndBlock(spv::OpBranchConditional, {condition, next, merge.label});
    builder.BeginBlock(next);
    const Stmt& first = *std::exchange(stmt, EmitLinks(e, stmt, most, &is_undecided));
    Jump(e, merge);
    BeginMerge(e, merge, first);
  }
}

void EmitStatement(Emitter& e, const Stmt& stmt);

void EmitSwitch(Emitter& e, const Stmt& stmt) {
  Builder& builder = e.builder;
  const bool is_wide = WidthOf(stmt.expr->type->scalar) == 64;
  JumpTarget merge{builder.NewId(), true};
  WordList operands = {EmitValue(e, stmt.expr), merge.label};
  // Labels that follow each other share a block.
  std::vector<JumpTarget> blocks;
  const Stmt* previous = nullptr;
  for (const Stmt* part = stmt.body; part != nullptr; previous = std::exchange(part, part->next)) {
    if (part->kind != StmtKind::kCase) continue;
    if (previous == nullptr || previous->kind != StmtKind::kCase)
      blocks.push_back({builder.NewId()});
    if (part->expr == nullptr) {
      operands[1] = blocks.back().label;
      merge.is_reached = false;
      continue;
    }
    operands.push_back(part->expr->values->bits);
    if (is_wide) operands.push_back(part->expr->values->bits >> 32);
    operands.push_back(blocks.back().label);
  }
  EmitSelectionMerge(e, merge.label, stmt.hints);
  builder.EndBlock(spv::OpSwitch, operands);

  JumpTarget* const outer = std::exchange(e.break_target, &merge);
  auto block = blocks.begin();
  previous = nullptr;
  for (const Stmt* part = stmt.body; part != nullptr; previous = std::exchange(part, part->next)) {
    if (part->kind != StmtKind::kCase) {
      if (builder.block() != 0) EmitStatement(e, *part);
    } else if (previous == nullptr || previous->kind != StmtKind::kCase) {
      Jump(e, *block);
      builder.BeginBlock(block++->label);
    }
  }
  e.break_target = outer;
  Jump(e, merge);
  BeginMerge(e, merge, stmt);
}

// A hint is dropped if this version of SPIR-V lacks it, or forbids it beside another.
bool CanSay(const Emitter& e, LoopCount count, ControlHints hints) {
  if (count == LoopCount::kDependencyLength) return e.AtLeast(1) && !hints.dependency_infinite;
  return e.AtLeast(4) && (count < LoopCount::kPeelCount || hints.unroll || !hints.dont_unroll);
}

void EmitLoopMerge(Emitter& e, Id merge, Id next, ControlHints hints) {
  WordList operands = {merge, next,
                       hints.unroll        ? spv::LoopControlUnrollMask
                       : hints.dont_unroll ? spv::LoopControlDontUnrollMask
                                           : spv::LoopControlMaskNone};
  if (e.AtLeast(1) && hints.dependency_infinite)
    operands[2] |= spv::LoopControlDependencyInfiniteMask;
  for (size_t i = 0; hints.counts != nullptr && i < hints.counts->size(); ++i) {
    if ((*hints.counts)[i] == 0 || !CanSay(e, static_cast<LoopCount>(i), hints)) continue;
    operands[2] |= spv::LoopControlDependencyLengthMask << i;
    operands.push_back((*hints.counts)[i]);
  }
  e.builder.Do(spv::OpLoopMerge, operands);
}

void EmitLoop(Emitter& e, const Stmt& stmt) {
  Builder& builder = e.builder;
  const Id header = builder.NewId();
  const Id first = builder.NewId();
  JumpTarget next{builder.NewId()};
  JumpTarget merge{builder.NewId()};
  const auto leave_unless_true = [&](Id if_true) {
    if (e.debug) e.debug->MoveTo(stmt.expr->span.begin);
    const Id condition = EmitValue(e, stmt.expr);
    builder.EndBlock(spv::OpBranchConditional, {condition, if_true, merge.label});
    merge.is_reached = true;
  };
  builder.EndBlock(spv::OpBranch, {header});
  builder.BeginBlock(header);
  EmitLoopMerge(e, merge.label, next.label, stmt.hints);
  builder.EndBlock(spv::OpBranch, {first});
  builder.BeginBlock(first);
  if (stmt.kind == StmtKind::kLoop && stmt.expr != nullptr) {
    const Id body = builder.NewId();
    EmitStatements(e, stmt.prelude);
    leave_unless_true(body);
    builder.BeginBlock(body);
  }

  JumpTarget* const outer_break = std::exchange(e.break_target, &merge);
  JumpTarget* const outer_continue = std::exchange(e.continue_target, &next);
  EmitStatements(e, stmt.body);
  e.break_target = outer_break;
  e.continue_target = outer_continue;
  Jump(e, next);

  builder.BeginBlock(next.label);
  if (e.debug) e.debug->MoveTo((stmt.step != nullptr ? stmt.step->span : stmt.span).begin);
  if (next.is_reached && stmt.step != nullptr) EmitEffects(e, stmt.step);
  if (next.is_reached && stmt.kind == StmtKind::kDoWhile) {
    leave_unless_true(header);
  } else {
    builder.EndBlock(spv::OpBranch, {header});
  }
  BeginMerge(e, merge, stmt);
}

void EmitBlock(Emitter& e, const Stmt& stmt) {
  if (e.debug) e.debug->BeginScope(stmt.span);
  EmitStatements(e, stmt.body);
  if (e.debug) e.debug->EndScope(stmt.span);
}

void EmitDeclaration(Emitter& e, const Variable& variable) {
  if (e.debug && e.debug->has_variables() && variable.storage == Storage::kLocal &&
      !variable.type->Contains(kOpaques)) {
    e.debug->DescribeLocal(variable, PlaceOf(e, variable).base, 0);
  }
  if (variable.initializer != nullptr) EmitInitializer(e, variable);
  if (e.debug && variable.storage == Storage::kConstant) e.debug->DescribeLocalConstant(variable);
}

void EmitStatement(Emitter& e, const Stmt& stmt) {
  Builder& builder = e.builder;
  if (e.debug && stmt.kind != StmtKind::kBlock) e.debug->MoveTo(stmt.span.begin);
  switch (stmt.kind) {
    case StmtKind::kBlock: return EmitBlock(e, stmt);
    case StmtKind::kExpression: return EmitEffects(e, stmt.expr);
    case StmtKind::kDeclaration:
      if (e.emulates_heaps) NoteUniformity(e, stmt);
      return EmitDeclaration(e, *stmt.variable);
    case StmtKind::kIf: return EmitIf(e, &stmt);
    case StmtKind::kSwitch: return EmitSwitch(e, stmt);
    case StmtKind::kCase: return;
    case StmtKind::kLoop:
    case StmtKind::kDoWhile: return EmitLoop(e, stmt);
    case StmtKind::kBreak: CHECK(e.break_target != nullptr); return Jump(e, *e.break_target);
    case StmtKind::kContinue:
      CHECK(e.continue_target != nullptr);
      return Jump(e, *e.continue_target);
    case StmtKind::kReturn:
      return EmitReturn(e, stmt.expr != nullptr ? EmitValue(e, stmt.expr) : 0);
    case StmtKind::kDiscard:
      return builder.EndBlock(e.AtLeast(6) ? spv::OpTerminateInvocation : spv::OpKill);
    case StmtKind::kDemote:
      builder.Require(spv::CapabilityDemoteToHelperInvocation);
      return builder.Do(spv::OpDemoteToHelperInvocation);
    case StmtKind::kTerminateInvocation:
      if (!e.AtLeast(6)) builder.RequireExtension("SPV_KHR_terminate_invocation");
      return builder.EndBlock(spv::OpTerminateInvocation);
    case StmtKind::kIgnoreIntersection: return builder.EndBlock(spv::OpIgnoreIntersectionKHR);
    case StmtKind::kTerminateRay: return builder.EndBlock(spv::OpTerminateRayKHR);
  }
}

}  // namespace

void EmitStatements(Emitter& e, const Stmt* list) {
  for (; list != nullptr && e.builder.block() != 0; list = list->next) EmitStatement(e, *list);
}

void EmitReturn(Emitter& e, Id value) {
  if (e.function == e.program.entry_point && !e.InStage(kGeometryStage)) InvertPosition(e);
  CHECK((value == 0) == e.function->result->Is(TypeKind::kVoid));
  if (value == 0) return e.builder.EndBlock(spv::OpReturn);
  e.builder.EndBlock(spv::OpReturnValue, {value});
}

void EmitInitializer(Emitter& e, const Variable& variable) {
  if (variable.storage != Storage::kConstant) {
    if (e.debug) e.debug->MoveTo(variable.span.begin);
    const Id value = EmitValue(e, variable.initializer);
    Store(e, PlaceOf(e, variable), value);
  } else if (variable.Has(Qualifier::kConstantId) || !variable.initializer->IsConstant()) {
    // Now and not at its first use, so that a long chain of these costs no stack.
    SpecializationId(e, variable);
  }
}

}  // namespace glslang_ext::spirv
