#include "Driver/batch/compile_job.h"

#include "Driver/batch/messages.h"

namespace glslang_ext::batch {
namespace {

std::string PreambleOf(const Plan& plan, const Job& job) {
  const ShaderSet& set = plan.sets()[job.set];
  const Choice choice = plan.ChoiceOf(job);
  std::string preamble = set.options.preamble;
  for (size_t i = 0; i < choice.size(); ++i) preamble += set.axes[i].values[choice[i]].preamble;
  return preamble;
}

// As `inspect --header` names a module's.
std::string HeaderPrefix(std::string_view module) {
  module.remove_prefix(module.rfind('/') + 1);
  if (module.ends_with(".spv")) module.remove_suffix(4);
  return std::string(module);
}

void AddInspections(const Plan& plan, const Job& job, std::span<const uint32_t> words,
                    InspectOptions options, Compiled& compiled) {
  const std::string& source = plan.sets()[job.set].source;
  options.header_prefix = HeaderPrefix(job.module);
  for (const Product product : {kReflection, kHeader}) {
    if (!plan.wants(product)) continue;
    using Format = InspectOptions::Format;
    options.format = product == kHeader ? Format::kHeader : Format::kJson;
    Result<Inspection> inspection = InspectModule(words, options);
    if (!inspection) {
      compiled.has_succeeded = false;
      return compiled.messages.push_back(ErrorMessage(source, inspection.failure().message));
    }
    for (const std::string& warning : inspection->warnings) {
      compiled.messages.push_back(WarningMessage(source, warning));
    }
    compiled.files[product] = std::move(inspection->text);
  }
}

}  // namespace

Compiled CompileJob(const Plan& plan, const Job& job, const InspectOptions& descriptor_sizes,
                    Sources& sources) {
  const ShaderSet& set = plan.sets()[job.set];
  Compiled compiled;
  if (!sources.shader()) {
    compiled.messages = {ErrorMessage(set.source, sources.shader().failure().message)};
    return compiled;
  }
  CompileOptions options = set.options;
  options.preamble = PreambleOf(plan, job);
  options.include = sources.Tracing(compiled.trace);
  options.diagnostics_format = DiagnosticsFormat::kColoredText;
  const CompileResult result = Compile(*sources.shader(), options);

  compiled.has_succeeded = result.outcome == Outcome::kSuccess;
  compiled.messages = SplitIntoMessages(result.diagnostics);
  compiled.is_by_glslang = result.front_ends.front().front_end == FrontEnd::kGlslang;
  compiled.fall_back = result.front_ends.front().reason;
  if (compiled.has_succeeded) {
    compiled.files[kModule] = set.encode(result.module);
    AddInspections(plan, job, result.module, descriptor_sizes, compiled);
  }
  return compiled;
}

Digest KeyOfJob(const Plan& plan, const Job& job, const InspectOptions& descriptor_sizes,
                const Sources& sources, const Digest& compiler) {
  const ShaderSet& set = plan.sets()[job.set];
  Hasher hasher;
  hasher.Add(compiler);
  hasher.Add(set.source);
  hasher.Add(sources.shader_digest());
  hasher.Add(PreambleOf(plan, job));
  for (const Product product : kProducts) hasher.Add(plan.wants(product));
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
