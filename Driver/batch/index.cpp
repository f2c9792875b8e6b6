#include "Driver/batch/index.h"

#include "Driver/batch/json.h"
#include "Driver/batch/pipeline_layout.h"
#include "Driver/platform/file_status.h"
#include "SPIRV/inspect/emulation.h"
#include "glslang-ext/api/files.h"

namespace glslang_ext::batch {
namespace {

constexpr std::string_view kGenerator = R"("generator": "glslang-ext )";
constexpr PerProduct<std::string_view> kKeys = {"module", "reflection", "header"};

void AddItem(std::string_view key, std::string_view text, std::string& line) {
  line.append(", \"").append(key).append("\": ").append(QuoteJson(text));
}

void AddMacros(const std::vector<Axis>& axes, const Choice& choice, std::string& line) {
  line += R"(, "macros": {)";
  for (size_t i = 0; i < axes.size(); ++i) {
    const std::optional<std::string>& value = axes[i].values[choice[i]].text;
    line.append(i == 0 ? "\"" : ", \"").append(axes[i].macro).append("\": ");
    line += value ? QuoteJson(*value) : "null";
  }
  line += '}';
}

void AddFiles(const Plan& plan, const Job& job, const Record& record, std::string& line) {
  for (const Product product : kProducts) {
    if (plan.wants(product) && record.files[product]) {
      AddItem(kKeys[product], FileName(job.module, product), line);
    }
  }
  AddItem("hash", record.files[kModule].Hex(), line);
  AddItem("front_end", record.is_by_glslang ? "glslang" : "native", line);
  // Names reach the other files though not the module, and the index is to change when any does.
  if (plan.sets()[job.set].options.debug != DebugLevel::kNone) return;
  for (const Product product : {kReflection, kHeader}) {
    if (plan.wants(product) && record.files[product]) {
      AddItem(std::string(kKeys[product]) + "_hash", record.files[product].Hex(), line);
    }
  }
}

}  // namespace

void WriteIndex(const Plan& plan, std::span<const JobResult> results,
                const CheckedPipelines& pipelines, const Sink& sink) {
  std::string line = "{\n  \"version\": 1,\n  ";
  sink(line.append(kGenerator).append(Version()).append("\",\n  \"shaders\": [\n"));
  for (size_t i = 0; i < results.size(); ++i) {
    const Job& job = plan.jobs()[i];
    const ShaderSet& set = plan.sets()[job.set];
    line.assign(R"(    {"source": )").append(QuoteJson(set.source));
    AddItem("stage", StageSuffix(set.stage), line);
    AddMacros(set.axes, plan.ChoiceOf(job), line);
    if (const HeapEmulation& emulation = set.options.heap_emulation; emulation.is_on())
      AddItem("emulate_heaps", spirv::ToString(emulation.form), line);
    const bool has_failed = results[i].status == JobStatus::kFailed;
    if (const Record* record = has_failed ? results[i].last_good : &results[i].record) {
      AddFiles(plan, job, *record, line);
    }
    if (plan.IsInPipeline(job.set) && !has_failed)
      line.append(R"(, "interface": )").append(std::to_string(pipelines.interface_of_job[i]));
    if (has_failed) line += R"(, "failed": true)";
    sink(line.append(i + 1 < results.size() ? "},\n" : "}\n"));
  }
  for (size_t i = 0; i < plan.pipelines().size(); ++i) {
    sink(i == 0 ? "  ],\n  \"pipelines\": [\n" : ",\n");
    sink(PipelineAsJson(plan, pipelines, i));
  }
  sink(plan.pipelines().empty() ? "  ]\n}\n" : "\n  ]\n}\n");
}

bool IsForeignIndex(const std::string& path) {
  if (platform::IsPipe(path)) return true;
  const std::optional<IncludedFile> file = ReadSourceFile(path);
  return file && file->text.find(kGenerator) == std::string::npos;
}

}  // namespace glslang_ext::batch
