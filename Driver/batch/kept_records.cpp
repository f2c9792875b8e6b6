#include "Driver/batch/kept_records.h"

namespace glslang_ext::batch {
namespace {

bool IsKeptWhileAJobFails(const Plan& plan, const BatchResult& result, const std::string& module,
                          const Record& record) {
  const Job* job = plan.WriterOf(module);
  return (job && result.jobs[job - plan.jobs().data()].status == JobStatus::kFailed) ||
         !StaleProducts(plan, module, record).empty();
}

void ForgetWhatNoRecordNames(BatchResult& result) {
  std::set<Digest> named;
  const auto add = [&](const Record& record) {
    named.insert(record.trace);
    named.insert(record.diagnostics.begin(), record.diagnostics.end());
    named.insert(record.summaries.begin(), record.summaries.end());
  };
  for (const auto& [module, record] : result.state.records) add(record);
  for (const JobResult& job : result.jobs) add(job.record);
  const auto is_unnamed = [&](const auto& it) { return !named.contains(it.first); };
  std::erase_if(result.state.traces, is_unnamed);
  std::erase_if(result.state.diagnostics, is_unnamed);
  std::erase_if(result.state.summaries, is_unnamed);
}

}  // namespace

std::vector<Product> StaleProducts(const Plan& plan, const std::string& module,
                                   const Record& record) {
  std::vector<Product> stale;
  for (const Product product : kProducts) {
    if (record.files[product] && !plan.WriterOf(FileName(module, product)))
      stale.push_back(product);
  }
  return stale;
}

void WriteState(const Plan& plan, const BatchResult& result, bool has_pack, const Sink& sink) {
  const State& state = result.state;
  std::set<Digest> traces;
  std::set<Digest> diagnostics;
  std::set<Digest> summaries;
  const auto write = [&](const std::string& module, const Record& record) {
    if (traces.insert(record.trace).second)
      sink(TraceLine(record.trace, state.traces.at(record.trace)));
    for (const Digest& digest : record.diagnostics) {
      if (diagnostics.insert(digest).second) sink(DiagnosticLine(state.diagnostics.at(digest)));
    }
    for (const Digest& digest : record.summaries) {
      if (digest && summaries.insert(digest).second) sink(state.summaries.at(digest) + '\n');
    }
    sink(RecordLine(module, record));
  };
  sink(kStateHeading);
  if (has_pack && state.pack.file) sink(PackLine(state.pack));
  for (size_t i = 0; i < result.jobs.size(); ++i) {
    const JobResult& job = result.jobs[i];
    if (job.status != JobStatus::kFailed) write(plan.jobs()[i].module, job.record);
  }
  if (!result.has_failed_job()) return;
  for (const auto& [module, record] : state.records) {
    if (IsKeptWhileAJobFails(plan, result, module, record)) write(module, record);
  }
}

void PrepareRerun(const Plan& plan, BatchResult& result) {
  result.changed_modules.clear();
  result.removed_files.clear();
  result.findings.clear();
  if (result.failure) return;
  const bool has_failed_job = result.has_failed_job();
  std::erase_if(result.state.records, [&](const auto& it) {
    return !has_failed_job || !IsKeptWhileAJobFails(plan, result, it.first, it.second);
  });
  for (size_t i = 0; i < result.jobs.size(); ++i) {
    JobResult& job = result.jobs[i];
    if (job.status == JobStatus::kFailed) continue;
    job.status = JobStatus::kUnchanged;
    result.state.records.emplace(plan.jobs()[i].module, job.record);
  }
  ForgetWhatNoRecordNames(result);
}

}  // namespace glslang_ext::batch
