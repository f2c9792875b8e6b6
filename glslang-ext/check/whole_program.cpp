#include <algorithm>

#include "glslang-ext/check/declarations.h"
#include "glslang-ext/check/expressions.h"

namespace glslang_ext {
namespace {

// The declaration whose decorations hold for `resource`: its last member, or else its variable.
Qualifiers& DeclarationOf(const Expr* resource) {
  while (resource->kind != ExprKind::kVariable && resource->kind != ExprKind::kMember)
    resource = resource->operands[0];
  return resource->kind == ExprKind::kVariable
             ? resource->variable->qualifiers
             : resource->operands[0]->type->members[resource->member].qualifiers;
}

// Walks the calls from the entry point and from the globals' initializers, callees first.
class CallWalk {
 public:
  explicit CallWalk(Checker& c)
      : c_(c),
        calls_from_(c.functions.size()),
        is_reached_(c.functions.size()),
        is_open_(c.functions.size()) {
    for (const CallSite& site : c.calls)
      (site.caller != nullptr ? calls_from_[site.caller->index] : calls_from_globals_)
          .push_back(site.call);
  }

  // Which functions are reached.
  std::vector<bool> Run() {
    std::vector<const Expr*>& from_entry = calls_from_[c_.program.entry_point->index];
    from_entry.insert(from_entry.end(), calls_from_globals_.begin(), calls_from_globals_.end());
    Walk(c_.program.entry_point);
    std::vector<bool> is_reached = is_reached_;
    is_live_ = false;
    // Recursion is an error even where nothing calls it.
    for (const Function* function : c_.functions) {
      if (!is_reached_[function->index]) Walk(function);
    }
    return is_reached;
  }

 private:
  void Walk(const Function* root) {
    Enter(root);
    while (!stack_.empty()) {
      auto& [function, next] = stack_.back();
      if (next == calls_from_[function->index].size()) {
        Leave(function);
        continue;
      }
      const Expr* call = calls_from_[function->index][next++];
      const Function* callee = call->function;
      if (is_open_[callee->index]) {
        c_.Error(call->span, "recursion",
                 "this call of `{}` is recursive, which GLSL does not allow", callee->name);
      } else if (!is_reached_[callee->index]) {
        if (is_live_ && !callee->is_defined)
          c_.Error(call->span, "undefined-function", "`{}` is called but never defined",
                   callee->name);
        Enter(callee);
      }
    }
  }

  void Enter(const Function* function) {
    is_reached_[function->index] = is_open_[function->index] = true;
    stack_.emplace_back(function, 0);
  }

  void PassNeedsToArgument(const Variable& parameter, const Expr* argument) {
    Variable* root = RootVariableOf(argument);
    if (root == nullptr) return;
    root->needs_address |= parameter.needs_address;
    // Without the Vulkan memory model an access has the decorations of the image's declaration.
    // Those of a parameter do not survive inlining, and more of them never harm.
    if (is_live_ && !c_.program.uses_vulkan_memory_model &&
        parameter.type->Contains(Bit(TypeKind::kStorageImage)))
      DeclarationOf(argument).set |= parameter.qualifiers.set & kAccessQualifiers;
  }

  void Leave(const Function* function) {
    for (const Expr* call : calls_from_[function->index]) {
      for (size_t i = 0; i < call->operands.size(); ++i) {
        const Variable* parameter = call->function->parameters[i];
        if (parameter->type->Contains(kOpaques)) PassNeedsToArgument(*parameter, call->operands[i]);
        if (parameter->is_written && parameter->Has(Qualifier::kByReference))
          CheckWritable(c_, call->operands[i]);
      }
    }
    is_open_[function->index] = false;
    stack_.pop_back();
  }

  Checker& c_;
  std::vector<std::vector<const Expr*>> calls_from_;
  std::vector<const Expr*> calls_from_globals_;
  std::vector<bool> is_reached_;
  std::vector<bool> is_open_;
  bool is_live_ = true;  // Whether the entry point leads to what is being walked.
  std::vector<std::pair<const Function*, size_t>> stack_;
};

const Function* FindEntryPoint(Checker& c) {
  const Function* function = c.FactsOf(c.names.Intern(c.options.source_entry_point)).overloads;
  return function != nullptr && function->is_defined ? function : nullptr;
}

}  // namespace

void FinishProgram(Checker& c, Span end) {
  // After an error, what is missing here may only be what the parser skipped.
  if (c.diagnostics.has_errors()) return;
  CHECK(c.symbols.at_global_scope() && c.function == nullptr);
  c.program.entry_point = FindEntryPoint(c);
  if (c.program.entry_point == nullptr) {
    c.Error(end, "missing-main", "the shader has no `void {}()`", c.options.source_entry_point);
    return;
  }
  CheckStageLayout(c, c.program.entry_point->span);
  if (c.diagnostics.has_errors()) return;
  if (c.program.uses_vulkan_memory_model) {
    c.PreferVulkan11();
    c.RequireFeature(c.program.entry_point->span, kAlways.FromSpirv(3), "the Vulkan memory model");
  }
  CheckBuiltinUses(c);
  ClaimDeferredInterface(c);
  if (c.interlock_begin.begin != 0) {
    if (c.interlock_end.begin == 0)
      c.Error(c.interlock_begin, "misplaced-call", "this interlock is never ended");
    c.program.input_layout.Inherit({.set = {Qualifier::kPixelInterlockOrdered}}, kInterlocks);
  }
  const std::vector<bool> is_function_reached = CallWalk(c).Run();
  std::erase_if(c.mentions, [&](const auto& mention) {
    return mention.first != nullptr && !is_function_reached[mention.first->index];
  });
  for (const auto& [function, variable] : c.mentions)
    variable->asks_for_sample_shading = variable->builtin != nullptr;
  MapBindings(c);
  if (c.options.auto_map_locations) MapLocations(c);
  if (c.program.extensions.Has(Extension::kShaderTileImage)) CheckTileImagesAgainstOutputs(c);
  SettleFeedbackStrides(c);
  PropagatePrecise(c);
  c.program.globals = c.arena.Copy(c.globals);
}

}  // namespace glslang_ext
