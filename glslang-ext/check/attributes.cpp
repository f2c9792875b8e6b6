#include "glslang-ext/check/statements.h"

namespace glslang_ext {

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
  } else if (name == "dependency_length" && argument != nullptr && argument->IsConstant() &&
             argument->type->IsScalarOf(kInts) && argument->values->integer() > 0) {
    hints.dependency_length = argument->values->bits;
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

void ApplyFunctionAttributes(Checker& c, Name function, const Attributes& attributes) {
  if (!c.IsEntryPoint(function)) return;
  c.program.wants_maximal_reconvergence |= attributes.maximally_reconverges;
  c.program.wants_subgroup_uniform_control_flow |= attributes.subgroup_uniform_control_flow;
}

void ApplyPragma(Checker& c, std::string_view words, Span span) {
  Program& program = c.program;
  if (words == "use_vulkan_memory_model") program.uses_vulkan_memory_model = true;
  if (words == "use_storage_buffer") program.uses_storage_buffer_class = true;
  if (words == "use_variable_pointers")
    program.uses_variable_pointers = c.Require(span, kAlways.FromSpirv(3), words);
  if (words == "STDGL invariant all") program.has_invariant_outputs = true;
}

}  // namespace glslang_ext
