#include <algorithm>

#include "glslang-ext/check/statements.h"

namespace glslang_ext {
namespace {

// In the order of LoopCount.
constexpr std::string_view kLoopCountNames[] = {"dependency_length", "min_iterations",
                                                "max_iterations",    "iteration_multiple",
                                                "peel_count",        "partial_count"};

bool IsPositiveConstant(const Expr* argument) {
  return argument != nullptr && argument->IsConstant() && argument->type->IsScalarOf(kInts) &&
         argument->values->integer() > 0;
}

// False if `name` is no such attribute, or is only ignored in this form.
bool AddLoopCount(Checker& c, ControlHints& hints, std::string_view name, Span span,
                  const Expr* argument) {
  const auto* found = std::find(std::begin(kLoopCountNames), std::end(kLoopCountNames), name);
  if (found == std::end(kLoopCountNames)) return false;
  const size_t count = found - std::begin(kLoopCountNames);
  if (IsPositiveConstant(argument)) {
    // glslang takes them all under the first extension.
    c.Require(span, Under(Extension::kControlFlowAttributes), name);
    if (hints.counts == nullptr) hints.counts = c.arena.New<LoopCounts>();
    (*hints.counts)[count] = argument->values->bits;
  } else if (static_cast<LoopCount>(count) == LoopCount::kDependencyLength ||
             !c.extensions.Has(Extension::kControlFlowAttributes2)) {
    return false;
  } else if (argument == nullptr || !argument->IsError()) {
    c.Error(span, "bad-loop-count",
            "`{}` needs a constant `int` or `uint` above 0, and not a specialization constant",
            name);
  }
  return true;
}

}  // namespace

void AddAttribute(Checker& c, Attributes& attributes, std::string_view name, Span span,
                  const Expr* argument) {
  ControlHints& hints = attributes.hints;
  Extension extension = Extension::kControlFlowAttributes;
  if (name == "unroll") {
    hints.unroll = true;
  } else if (name == "dont_unroll" || name == "loop") {
    hints.dont_unroll = true;
  } else if (name == "flatten") {
    hints.flatten = true;
  } else if (name == "dont_flatten" || name == "branch") {
    hints.dont_flatten = true;
  } else if (name == "dependency_infinite") {
    hints.dependency_infinite = true;
  } else if (AddLoopCount(c, hints, name, span, argument)) {
    return;
  } else if (name == "inline" || name == "noinline") {
    (name == "inline" ? attributes.wants_inlining : attributes.forbids_inlining) = true;
    extension = Extension::kFunctionControlAttributes;
  } else if (name == "maximally_reconverges") {
    attributes.maximally_reconverges = true;
    extension = Extension::kMaximalReconvergence;
  } else if (name == "subgroup_uniform_control_flow") {
    attributes.subgroup_uniform_control_flow = true;
    extension = Extension::kSubgroupUniformControlFlow;
  } else {
    c.diagnostics.Warning(span, "unknown-attribute",
                          "the attribute `{}` is unknown in this form, and is ignored", name);
    return;
  }
  c.Require(span, Under(extension), name);
}

void ApplyFunctionAttributes(Checker& c, Function& function, const Attributes& attributes,
                             Span span) {
  function.wants_inlining |= attributes.wants_inlining;
  function.forbids_inlining |= attributes.forbids_inlining;
  if (function.wants_inlining && function.forbids_inlining) {
    c.Error(span, "conflicting-attributes", "`{}` cannot be both `inline` and `noinline`",
            function.name);
    function.wants_inlining = false;
  }
  if (!c.IsEntryPoint(function.name)) return;
  c.program.wants_maximal_reconvergence |= attributes.maximally_reconverges;
  c.program.wants_subgroup_uniform_control_flow |= attributes.subgroup_uniform_control_flow;
}

void ApplyPragma(Checker& c, std::string_view words, Span span) {
  Program& program = c.program;
  if (words == "use_vulkan_memory_model") program.uses_vulkan_memory_model = true;
  if (words == "use_storage_buffer") program.uses_storage_buffer_class = true;
  if (words == "use_variable_pointers")
    program.uses_variable_pointers = c.Require(span, kAlways.FromSpirv(3), words);
  if (words == "shader_64bit_indexing") program.wants_64bit_indexing = true;
  if (words == "promote_uint32_indices") c.promotes_indices = true;
  if (words == "STDGL invariant all") program.has_invariant_outputs = true;
}

}  // namespace glslang_ext
