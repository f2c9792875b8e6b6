#include <algorithm>

#include "glslang-ext/check/statements.h"

namespace glslang_ext {
namespace {

// An attribute without a value.
struct Switch {
  std::string_view name;
  void (*set)(Attributes&);
  Extension extension = Extension::kControlFlowAttributes;
};

constexpr Switch kSwitches[] = {
    {"unroll", [](Attributes& it) { it.hints.unroll = true; }},
    {"dont_unroll", [](Attributes& it) { it.hints.dont_unroll = true; }},
    {"loop", [](Attributes& it) { it.hints.dont_unroll = true; }},
    {"flatten", [](Attributes& it) { it.hints.flatten = true; }},
    {"dont_flatten", [](Attributes& it) { it.hints.dont_flatten = true; }},
    {"branch", [](Attributes& it) { it.hints.dont_flatten = true; }},
    {"dependency_infinite", [](Attributes& it) { it.hints.dependency_infinite = true; }},
    {"inline", [](Attributes& it) { it.wants_inlining = true; },
     Extension::kFunctionControlAttributes},
    {"noinline", [](Attributes& it) { it.forbids_inlining = true; },
     Extension::kFunctionControlAttributes},
    {"maximally_reconverges", [](Attributes& it) { it.maximally_reconverges = true; },
     Extension::kMaximalReconvergence},
    {"subgroup_uniform_control_flow",
     [](Attributes& it) { it.subgroup_uniform_control_flow = true; },
     Extension::kSubgroupUniformControlFlow},
};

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
  for (const Switch& row : kSwitches) {
    if (row.name != name) continue;
    row.set(attributes);
    c.Require(span, Under(row.extension), name);
    return;
  }
  if (AddLoopCount(c, attributes.hints, name, span, argument)) return;
  c.diagnostics.Warning(span, "unknown-attribute",
                        "the attribute `{}` is unknown in this form, and is ignored", name);
}

std::vector<std::string_view> AttributeNames(const Checker& c) {
  std::vector<std::string_view> names;
  for (const Switch& row : kSwitches) {
    if (c.Has(Under(row.extension))) names.push_back(row.name);
  }
  if (c.Has(Under(Extension::kControlFlowAttributes)))
    names.insert(names.end(), std::begin(kLoopCountNames), std::end(kLoopCountNames));
  return names;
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
