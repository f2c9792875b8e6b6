#include "glslang-ext/check/checker.h"

#include <string>

#include "glslang-ext/check/limits.h"

namespace glslang_ext {
namespace {

// "GLSL 450 or `#extension GL_X : require`"
std::string DescribeNeed(const Availability& availability, bool is_es) {
  if (availability.removed != UINT16_MAX)
    return "a desktop version below " + std::to_string(availability.removed);
  std::string need;
  if (const int version = is_es ? availability.es : availability.desktop; version != 0) {
    need = "`#version " + std::to_string(version) + (is_es ? " es`" : "`");
  }
  if (!availability.extensions.empty()) {
    need.append(need.empty() ? "" : " or ").append("`#extension ");
    need.append(ToString(availability.extensions.First())).append(" : require`");
  }
  return need.empty() ? (is_es ? "desktop GLSL" : "ESSL") : need;
}

}  // namespace

Checker::Checker(Context& context, const LanguageOptions& parse_options, LanguageVersion version)
    : arena(context.arena),
      names(context.names),
      diagnostics(context.diagnostics),
      options(parse_options),
      program{.types = std::make_unique<TypeTable>(arena)},
      types(*program.types),
      symbols(arena),
      own_stages(Bit(options.stage)),
      error_expr(arena.New<Expr>(Expr{.type = types.Error()})),
      name_facts(names.size()) {
  program.stage = options.stage;
  program.version = version;
  program.target = options.target;
  uniform_defaults.set = {Qualifier::kStd140};
  buffer_defaults.set = shared_defaults.set = {Qualifier::kStd430};
}

void Checker::SetExtensions(const ExtensionSet& enabled) {
  extensions = enabled;
  program.extensions = program.extensions | enabled;
  own_stages = Bit(program.stage);
  if ((InStage(kWorkgroupStages) && enabled.Has(Extension::kComputeShaderDerivatives)) ||
      (program.stage == Stage::kCompute && enabled.Has(Extension::kNvComputeShaderDerivatives))) {
    own_stages |= kDerivativeStages & ~kFragmentStage;
  }
}

bool Checker::ReportUnavailable(Span span, const Availability& availability,
                                std::string_view what) {
  return RequireFeature(span, availability, std::string("`").append(what) + '`');
}

bool Checker::RequireFeature(Span span, const Availability& availability, std::string_view what) {
  if (!InStage(availability.stages)) {
    return Error(span, "wrong-stage", "{} is not available in the {} stage", what, program.stage);
  }
  if (!IsEnabled(availability)) {
    return Error(span, "not-enabled", "{} needs {}", what, DescribeNeed(availability, IsEs()));
  }
  if (program.target.spirv_minor < availability.spirv_minor) {
    const int vulkan_minor = availability.spirv_minor <= 3   ? 1
                             : availability.spirv_minor <= 5 ? 2
                                                             : 3;
    return Error(span, "target-too-low",
                 "{} needs SPIR-V 1.{}: pass `--target-env vulkan1.{}` or later", what,
                 int{availability.spirv_minor}, vulkan_minor);
  }
  return true;
}

int Checker::Limit(std::string_view name, int otherwise) const {
  for (const ResourceLimit& limit : options.limits) {
    if (limit.name == name) otherwise = limit.value;
  }
  return otherwise;
}

bool Checker::ReportLimit(Span span, uint64_t limit, std::string_view what) {
  return Error(span, "limit-exceeded", "{} exceeds the limit of {}", what, limit);
}

bool Checker::ExplainsAsDisabledWord(Span span, Name name) {
  const Availability* availability = FactsOf(name).word.availability;
  return availability != nullptr && !Require(span, *availability, name.text());
}

NameFacts& Checker::NewFacts(Name name) {
  if (name.index() >= name_facts.size()) name_facts.resize(names.size());
  return name_facts[name.index()] = {.is_classified = true, .word = Classify(name, types)};
}

Variable* Checker::NewVariable(Name name, const Type* type, Span span, Storage storage) {
  Variable* variable = arena.New<Variable>(name, type, span, storage);
  variable->index = program.variable_count++;
  WithinLimit(span, program.variable_count, kMaxVariables, "the number of variables");
  return variable;
}

}  // namespace glslang_ext
