#include "Driver/batch/batch.h"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "Driver/batch/for_each_job.h"
#include "Driver/batch/header_tracker.h"
#include "Driver/batch/index.h"
#include "Driver/batch/output_folder.h"
#include "Driver/batch/output_guard.h"
#include "Driver/platform/file_status.h"
#include "Driver/platform/threads.h"

namespace glslang_ext::batch {
namespace {

class Batch {
 public:
  Batch(const Plan& plan, const BatchOptions& options, OutputGuard& guard, OutputFolder& folder,
        BatchResult& result)
      : plan_(plan),
        options_(options),
        guard_(guard),
        folder_(folder),
        result_(result),
        state_(result.state) {}

  std::optional<Failure> Run() {
    if (auto failure = Start()) return failure;
    result_.files_read = ForEachJob(plan_, options_.threads, std::bind_front(&Batch::Work, this));
    result_.files_read.insert(options_.other_inputs.begin(), options_.other_inputs.end());
    // The new come first, since an earlier trace of the same digest may be damaged.
    state_.traces.swap(added_.traces);
    state_.traces.merge(added_.traces);
    state_.diagnostics.merge(added_.diagnostics);
    state_.diagnostics.merge(errors_);
    if (!failure_) failure_ = guard_.CheckInputs(result_.files_read);
    return failure_ ? failure_ : Finish();
  }

 private:
  std::optional<Failure> Start() {
    const std::string state_path = folder_.PathOf(state_name_);
    if (platform::IsPipe(state_path)) return Failure{'`' + state_path + "` is a pipe; remove it"};
    state_ = ReadState(state_path);
    const bool is_new = state_.size == 0;
    const bool has_foreign_index = IsForeignIndex(folder_.PathOf(kIndexName));
    if (SurveyOutputs() || has_foreign_index || guard_.has_foreign_later_output()) {
      if (auto failure = guard_.RehearseAndCheckInputs()) return failure;
    }
    if (is_new && has_foreign_index) {
      return Failure{'`' + folder_.PathOf(kIndexName) +
                     "` is not from a build; move it, or choose another output folder"};
    }
    if (auto failure = folder_.OpenLog(state_name_, state_.size)) return failure;
    return folder_.AppendToLog(is_new ? kStateHeading : "");
  }

  // Fills `on_disk_`. Returns whether it found a file that no build is known to have written.
  bool SurveyOutputs() {
    on_disk_.resize(plan_.jobs().size());
    std::atomic<size_t> next_job = 0;
    std::atomic<bool> has_foreign_file = false;
    platform::RunOnThreads(std::min(options_.threads, on_disk_.size()), [&] {
      for (size_t index = 0; (index = next_job++) < on_disk_.size();) {
        const std::string& module = plan_.jobs()[index].module;
        const auto records = state_.records.equal_range(module);
        for (const Product product : kProducts) {
          if (!plan_.wants(product)) continue;
          const Digest found = on_disk_[index][product] =
              folder_.DigestOf(FileName(module, product));
          const auto wrote_it = [&](const auto& it) { return it.second.files[product] == found; };
          if (found && std::none_of(records.first, records.second, wrote_it))
            has_foreign_file = true;
        }
      }
    });
    return has_foreign_file;
  }

  // Returns whether the build goes on.
  bool Work(const Job& job, Sources& sources) {
    JobResult& result = result_.jobs[IndexOf(job)];
    const Result<std::string> fall_back = Update(job, sources, result);
    const std::lock_guard lock(mutex_);
    if (!fall_back && !failure_) failure_ = fall_back.failure();
    if (fall_back && options_.on_done) options_.on_done(job, result.status, *fall_back);
    return !failure_;
  }

  size_t IndexOf(const Job& job) const { return &job - plan_.jobs().data(); }

  // Returns what the native front end lacked, if it was asked.
  Result<std::string> Update(const Job& job, Sources& sources, JobResult& result) {
    const Digest key = KeyOfJob(plan_, job, options_.products, sources, options_.compiler);
    const Record* fresh = FindOnDisk(job, [&](const Record& it) {
      return options_.compiler && it.key == key &&
             sources.IsUnchanged(state_.traces.at(it.trace), it.trace);
    });
    if (fresh) {
      result = {JobStatus::kUnchanged, *fresh};
      return std::string();
    }

    const JobOutput compiled = CompileJob(plan_, job, options_.products, sources);
    Record record{.is_by_glslang = compiled.is_by_glslang};
    for (const Diagnostic& it : compiled.diagnostics) record.diagnostics.push_back(DigestOf(it));
    if (!compiled.has_succeeded) {
      result = {JobStatus::kFailed, record, FindOnDisk(job, [](const Record&) { return true; })};
      const std::lock_guard lock(mutex_);
      for (const Diagnostic& it : compiled.diagnostics) errors_.try_emplace(DigestOf(it), it);
      return compiled.fall_back;
    }
    record.key = key;
    record.trace = sources.DigestOfTrace(compiled.trace);
    if (auto failure = Write(job, compiled, record)) return *failure;
    result = {JobStatus::kBuilt, std::move(record)};
    return compiled.fall_back;
  }

  // An earlier record of the job that `is_suitable`, and whose files are as it says.
  const Record* FindOnDisk(const Job& job,
                           const std::function<bool(const Record&)>& is_suitable) const {
    for (auto [it, end] = state_.records.equal_range(job.module); it != end; ++it) {
      const Record& record = it->second;
      const auto is_intact = [&](Product product) {
        return !record.files[product] || !plan_.wants(product) ||
               on_disk_[IndexOf(job)][product] == record.files[product];
      };
      if (is_suitable(record) && std::all_of(kProducts, std::end(kProducts), is_intact)) {
        return &record;
      }
    }
    return nullptr;
  }

  // Takes all the room that the job needs before it replaces anything.
  std::optional<Failure> Write(const Job& job, const JobOutput& compiled, Record& record) {
    PerProduct<std::optional<StagedFile>> files;
    for (const Product product : kProducts) {
      const std::optional<std::string>& bytes = compiled.files[product];
      if (!bytes) continue;
      record.files[product] = DigestOf(*bytes);
      auto staged = folder_.Stage(FileName(job.module, product), record.files[product],
                                  [&](const Sink& to) { to(*bytes); });
      if (!staged) return staged.failure();
      files[product] = std::move(*staged);
    }
    if (auto failure = Log(job, compiled, record)) return failure;
    for (const std::optional<StagedFile>& file : files) {
      if (!file) continue;
      if (auto failure = folder_.Commit(*file, [&] { MakeWayFor(file->name); })) return failure;
    }
    return std::nullopt;
  }

  // Removes the stale files that have the name of one of its folders, or lie in a folder of its
  // name.
  void MakeWayFor(const std::string& name) {
    const std::string inside = name + '/';
    const auto is_in_the_way = [&](const std::string& stale) {
      return stale.starts_with(inside) || name.starts_with(stale + '/');
    };
    RemoveStaleFiles(is_in_the_way);
  }

  std::optional<Failure> Log(const Job& job, const JobOutput& compiled, const Record& record) {
    const std::string record_line = RecordLine(job.module, record);
    std::string lines;
    const std::lock_guard lock(mutex_);
    if (added_.traces.try_emplace(record.trace, compiled.trace).second) {
      lines += TraceLine(record.trace, compiled.trace);
    }
    for (const Diagnostic& it : compiled.diagnostics) {
      if (added_.diagnostics.try_emplace(DigestOf(it), it).second) lines += DiagnosticLine(it);
    }
    return folder_.AppendToLog(lines + record_line);
  }

  // In this order, the index never names a removed file, and the state forgets none that is there.
  std::optional<Failure> Finish() {
    if (options_.products.tracks_headers) {
      const auto write_tracker = [&](const Sink& sink) { sink(TrackerText(plan_, result_.jobs)); };
      if (auto failure = folder_.Replace(std::string(kTrackerName), write_tracker)) return failure;
    }
    const auto write_index = [&](const Sink& sink) { WriteIndex(plan_, result_.jobs, sink); };
    if (auto failure = folder_.Replace(std::string(kIndexName), write_index)) return failure;
    // While a job fails, a stale file may be its last good module under an earlier name.
    const bool keeps_stale = result_.has_failed_job();
    if (!keeps_stale) {
      RemoveStaleFiles([&](const std::string& name) { return !guard_.IsInput(name); });
    }
    return folder_.Replace(state_name_, [&](const Sink& sink) { WriteState(keeps_stale, sink); });
  }

  std::vector<Product> StaleProducts(const std::string& module, const Record& record) const {
    std::vector<Product> stale;
    for (const Product product : kProducts) {
      if (record.files[product] && !plan_.WriterOf(FileName(module, product))) {
        stale.push_back(product);
      }
    }
    return stale;
  }

  void RemoveStaleFiles(const std::function<bool(const std::string&)>& is_chosen) {
    for (const auto& [module, record] : state_.records) {
      for (const Product product : StaleProducts(module, record)) {
        const std::string name = FileName(module, product);
        result_.removed_count +=
            is_chosen(name) && folder_.RemoveIfUnchanged(name, record.files[product]);
      }
    }
  }

  // Only the lines that still matter, in an order that does not depend on the threads.
  void WriteState(bool keeps_stale, const Sink& sink) const {
    std::set<Digest> traces;
    std::set<Digest> diagnostics;
    const auto write = [&](const std::string& module, const Record& record) {
      if (traces.insert(record.trace).second) {
        sink(TraceLine(record.trace, state_.traces.at(record.trace)));
      }
      for (const Digest& digest : record.diagnostics) {
        if (diagnostics.insert(digest).second) sink(DiagnosticLine(state_.diagnostics.at(digest)));
      }
      sink(RecordLine(module, record));
    };
    sink(kStateHeading);
    for (size_t i = 0; i < result_.jobs.size(); ++i) {
      const JobResult& result = result_.jobs[i];
      if (result.status != JobStatus::kFailed) write(plan_.jobs()[i].module, result.record);
    }
    if (!keeps_stale) return;
    for (const auto& [module, record] : state_.records) {
      const Job* job = plan_.WriterOf(module);
      const bool has_failed = job && result_.jobs[IndexOf(*job)].status == JobStatus::kFailed;
      if (has_failed || !StaleProducts(module, record).empty()) write(module, record);
    }
  }

  const Plan& plan_;
  const BatchOptions& options_;
  OutputGuard& guard_;
  OutputFolder& folder_;
  BatchResult& result_;  // Each job's part belongs to the thread that has the job.
  State& state_;         // From earlier builds. It is only read while the threads run.
  const std::string state_name_{kStateName};
  std::vector<PerProduct<Digest>> on_disk_;  // For each job, as the build found its files.

  std::mutex mutex_;                     // Guards the rest, and the log.
  State added_;                          // The traces and diagnostics that this build has logged.
  std::map<Digest, Diagnostic> errors_;  // Those of failed jobs, which are not logged.
  std::optional<Failure> failure_;
};

}  // namespace

bool BatchResult::has_failed_job() const {
  return std::any_of(jobs.begin(), jobs.end(),
                     [](const JobResult& it) { return it.status == JobStatus::kFailed; });
}

BatchResult RunBatch(const Plan& plan, const BatchOptions& options) {
  BatchResult result{.jobs = std::vector<JobResult>(plan.jobs().size())};
  OutputGuard guard(plan, options);
  result.failure = guard.CheckBeforeOpening();
  if (result.failure) return result;
  const auto folder = OutputFolder::Open(options.folder, options.on_wait);
  result.failure = folder ? Batch(plan, options, guard, **folder, result).Run() : folder.failure();
  return result;
}

}  // namespace glslang_ext::batch
