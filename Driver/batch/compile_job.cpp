#include "Driver/batch/compile_job.h"

#include "Driver/batch/header_tracker.h"
#include "Driver/parsed_shader.h"
#include "SPIRV/module/words.h"

namespace glslang_ext::batch {
namespace {

std::string PreambleOf(const Plan& plan, const Job& job) {
  const ShaderSet& set = plan.sets()[job.set];
  const Choice choice = plan.ChoiceOf(job);
  std::string preamble = set.options.preamble;
  for (size_t i = 0; i < choice.size(); ++i) preamble += set.axes[i].values[choice[i]].preamble;
  return preamble;
}

CompileOptions OptionsOf(const Plan& plan, const Job& job, Sources& sources, Trace& trace) {
  CompileOptions options = plan.sets()[job.set].options;
  options.preamble = PreambleOf(plan, job);
  options.include = sources.Tracing(trace);
  options.keep_real_heap_module = plan.wants(kReflection) || plan.wants(kHeader);
  return options;
}

// As `inspect --header` names a module's.
std::string HeaderPrefix(std::string_view module) {
  module.remove_prefix(module.rfind('/') + 1);
  if (module.ends_with(".spv")) module.remove_suffix(4);
  return std::string(module);
}

void AddInspections(const Plan& plan, const Job& job, const CompileResult& result,
                    InspectOptions options, JobOutput& compiled) {
  const std::string& source = plan.sets()[job.set].source;
  options.header_prefix = HeaderPrefix(job.module);
  for (const Product product : {kReflection, kHeader}) {
    if (!plan.wants(product)) continue;
    using Format = InspectOptions::Format;
    options.format = product == kHeader ? Format::kHeader : Format::kJson;
    Result<Inspection> inspection =
        InspectEmulatedModule(result.module, result.real_heap_module,
                              plan.sets()[job.set].options.heap_emulation, options);
    if (!inspection) {
      compiled.has_succeeded = false;
      return compiled.diagnostics.push_back(
          {Severity::kError, "", inspection.failure().message, source});
    }
    for (const std::string& warning : inspection->warnings) {
      compiled.diagnostics.push_back({Severity::kWarning, "", warning, source});
    }
    compiled.files[product] = std::move(inspection->text);
  }
}

// The stripped module must be what a single compile gives, so it is not made from this one.
void AddInspectionsWithNames(const Plan& plan, const Job& job, const InspectOptions& sizes,
                             Sources& sources, JobOutput& compiled) {
  Trace repeated;
  CompileOptions options = OptionsOf(plan, job, sources, repeated);
  options.debug = DebugLevel::kNames;
  const CompileResult named = Compile(*sources.shader(), options);
  if (named.outcome == Outcome::kSuccess) return AddInspections(plan, job, named, sizes, compiled);
  compiled.has_succeeded = false;
  compiled.diagnostics = named.diagnostic_list;
}

PerSummary<bool> WantedSummaries(const Plan& plan, const Job& job, const ProductOptions& products) {
  return {plan.IsInPipeline(job.set), products.project_header_stem.has_value()};
}

// Gives `compiled` its summaries. They are of the module before it is optimised or stripped, so
// that neither changes a pipeline's verdict or the project header.
CompileResult CompileAndSummarize(const Shader& shader, CompileOptions options,
                                  SummaryRequest request, Summarizer& summarizer,
                                  JobOutput& compiled) {
  options.keep_real_heap_module |= request.wanted[kDeclarations];
  PlainModule plain;
  CompileResult result = CompileAndKeepPlain(shader, options, plain);
  if (result.outcome != Outcome::kSuccess) return result;
  const bool is_by_glslang = result.front_ends.front().front_end == FrontEnd::kGlslang;
  if (options.debug == DebugLevel::kNone && is_by_glslang) {
    options.debug = DebugLevel::kNames;
    options.optimization = Optimization::kNone;
    CompileResult named = CompileAndKeepPlain(shader, options, plain);
    if (named.outcome != Outcome::kSuccess) return named;
  }
  if (request.wanted[kDeclarations] && is_by_glslang && options.warnings != Warnings::kHidden &&
      spirv::DeclaresCapability(result.module, spv::CapabilityDescriptorHeapEXT)) {
    result.diagnostic_list.push_back(
        {Severity::kWarning, "heap-names-lost",
         "this shader goes to glslang, whose modules do not name the members of heap blocks, so "
         "the project header cannot describe them or compare them with other shaders'",
         shader.name});
  }
  request.module = &plain;
  request.real_heap_module = result.real_heap_module;
  Result<Summaries> summaries = summarizer.Summarize(request);
  if (summaries) {
    compiled.summaries = std::move(*summaries);
  } else {
    result.outcome = Outcome::kError;
    result.diagnostic_list.push_back(
        {Severity::kError, "", summaries.failure().message, shader.name});
  }
  return result;
}

}  // namespace

JobOutput CompileJob(const Plan& plan, const Job& job, const ProductOptions& products,
                     Sources& sources, Summarizer& summarizer) {
  const ShaderSet& set = plan.sets()[job.set];
  JobOutput compiled;
  if (!sources.shader()) {
    compiled.diagnostics = {{Severity::kError, "", sources.shader().failure().message, set.source}};
    return compiled;
  }
  const CompileOptions options = OptionsOf(plan, job, sources, compiled.trace);
  const PerSummary<bool> wanted = WantedSummaries(plan, job, products);
  const std::string stem = products.project_header_stem.value_or("");
  const CompileResult result =
      wanted == PerSummary<bool>{}
          ? Compile(*sources.shader(), options)
          : CompileAndSummarize(*sources.shader(), options,
                                {wanted, stem, set.stage, options.heap_emulation}, summarizer,
                                compiled);

  compiled.has_succeeded = result.outcome == Outcome::kSuccess;
  compiled.diagnostics = result.diagnostic_list;
  compiled.is_by_glslang = result.front_ends.front().front_end == FrontEnd::kGlslang;
  compiled.fall_back = result.front_ends.front().reason;
  if (!compiled.has_succeeded) return compiled;

  compiled.files[kModule] = set.encode(result.module);
  if (options.debug == DebugLevel::kNone && (plan.wants(kReflection) || plan.wants(kHeader))) {
    AddInspectionsWithNames(plan, job, products.descriptor_sizes, sources, compiled);
  } else {
    AddInspections(plan, job, result, products.descriptor_sizes, compiled);
  }
  for (const Product product : kProducts) {
    std::optional<std::string>& file = compiled.files[product];
    if (file && products.tracks_headers && IsHeader(set, product)) *file += IncludeOfTracker(job);
  }
  return compiled;
}

void ParseJobForPlaces(const Plan& plan, const Job& job, bool wants_tree, ParsedShader& parsed) {
  Sources sources(plan.sets()[job.set]);
  if (!sources.shader()) return;
  Trace trace;
  ParseForPlaces(*sources.shader(), OptionsOf(plan, job, sources, trace), wants_tree, parsed);
}

void ReadIncludesOfJob(const Plan& plan, const Job& job, Sources& sources) {
  if (!sources.shader()) return;
  Trace trace;
  CompileOptions options = OptionsOf(plan, job, sources, trace);
  options.optimization = Optimization::kNone;
  options.validate = false;
  // Only a compile tells which front end, and so which preprocessor, takes the shader.
  Compile(*sources.shader(), options);
}

Digest KeyOfJob(const Plan& plan, const Job& job, const ProductOptions& products,
                const Sources& sources, const Digest& compiler) {
  const ShaderSet& set = plan.sets()[job.set];
  Hasher hasher;
  hasher.Add(compiler);
  hasher.Add(set.source);
  hasher.Add(sources.shader_digest());
  hasher.Add(PreambleOf(plan, job));
  for (const Product product : kProducts) hasher.Add(plan.wants(product));
  hasher.Add(products.tracks_headers);
  for (const bool is_wanted : WantedSummaries(plan, job, products)) hasher.Add(is_wanted);
  if (products.project_header_stem) hasher.Add(*products.project_header_stem);
  const InspectOptions& descriptor_sizes = products.descriptor_sizes;
  for (const std::optional<uint32_t>& size :
       {descriptor_sizes.buffer_size, descriptor_sizes.image_size, descriptor_sizes.sampler_size,
        descriptor_sizes.tensor_size}) {
    hasher.Add(size.value_or(0));
  }
  hasher.Add(set.flags.size());
  for (const std::string& flag : set.flags) hasher.Add(flag);
  // The flags have only the names of the files that these come from.
  for (const Limit& limit : set.options.limits) {
    hasher.Add(limit.name);
    hasher.Add(limit.value);
  }
  return hasher.digest();
}

}  // namespace glslang_ext::batch
