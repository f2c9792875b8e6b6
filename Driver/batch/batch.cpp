#include "Driver/batch/batch.h"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "Driver/batch/for_each_job.h"
#include "Driver/batch/header_tracker.h"
#include "Driver/batch/index.h"
#include "Driver/batch/kept_records.h"
#include "Driver/batch/output_folder.h"
#include "Driver/batch/output_guard.h"
#include "Driver/batch/pack_keys.h"
#include "Driver/batch/project_files.h"
#include "Driver/platform/file_status.h"
#include "Driver/platform/path.h"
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
    result_.files_read = WorkOn(AllJobs(plan_));
    result_.files_read.insert(options_.other_inputs.begin(), options_.other_inputs.end());
    if (!failure_) failure_ = guard_.CheckInputs(result_.files_read);
    return failure_ ? failure_ : Finish(/*may_have_stale=*/true);
  }

  // Fails wherever the folder is not as the earlier build has left it.
  std::optional<Failure> Rerun(const std::set<uint32_t>& sets) {
    is_rerun_ = true;
    if (folder_.DigestOf(state_name_) != result_.state_file) return Failure{"another has built"};
    const uint64_t state_size = platform::StatusOf(folder_.PathOf(state_name_)).size;
    if (auto failure = folder_.OpenLog(state_name_, state_size)) return failure;
    const bool may_have_stale = result_.has_failed_job();
    const size_t known_inputs = result_.files_read.size();
    on_disk_.resize(plan_.jobs().size());
    result_.files_read.merge(WorkOn(JobsOfSets(plan_, sets)));
    if (!failure_ && (may_have_stale || result_.files_read.size() != known_inputs))
      failure_ = guard_.CheckInputs(result_.files_read);
    if (failure_) return failure_;
    if (IsForeignIndex(folder_.PathOf(kIndexName))) return Failure{"the index is another's"};
    if (!pack_.path.empty()) pack_.on_disk = DigestOfFileAt(pack_.path);
    return Finish(may_have_stale);
  }

 private:
  // Returns the names of the files that were read.
  std::set<std::string> WorkOn(std::span<const Job* const> jobs) {
    std::set<std::string> files_read =
        ForEachJob(plan_, jobs, options_.threads, std::bind_front(&Batch::Work, this));
    // The new come first, since an earlier trace of the same digest may be damaged.
    state_.traces.swap(added_.traces);
    state_.traces.merge(added_.traces);
    state_.diagnostics.merge(added_.diagnostics);
    state_.diagnostics.merge(errors_);
    state_.summaries.merge(added_.summaries);
    return files_read;
  }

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

  // Fills `on_disk_` and `pack_`. Returns whether it found a file that no build is known to have
  // written.
  bool SurveyOutputs() {
    on_disk_.resize(plan_.jobs().size());
    std::atomic<size_t> next_job = 0;
    std::atomic<bool> has_foreign_file = false;
    std::atomic<bool> is_pack_due = !pack_.path.empty();
    platform::RunOnThreads(std::min(options_.threads, on_disk_.size() + 1), [&] {
      // First, since it takes as long as all the rest.
      if (is_pack_due.exchange(false)) pack_.on_disk = DigestOfFileAt(pack_.path);
      for (size_t index = 0; (index = next_job++) < on_disk_.size();) {
        if (SurveyOutputsOf(plan_.jobs()[index])) has_foreign_file = true;
      }
    });
    return has_foreign_file;
  }

  bool SurveyOutputsOf(const Job& job) {
    const auto records = state_.records.equal_range(job.module);
    bool has_foreign_file = false;
    for (const Product product : kProducts) {
      if (!plan_.wants(product)) continue;
      const Digest found = on_disk_[IndexOf(job)][product] =
          folder_.DigestOf(FileName(job.module, product));
      const auto wrote_it = [&](const auto& it) { return it.second.files[product] == found; };
      has_foreign_file |= found && std::none_of(records.first, records.second, wrote_it);
    }
    return has_foreign_file;
  }

  // Returns whether the build goes on.
  bool Work(const Job& job, Sources& sources) {
    JobResult& result = result_.jobs[IndexOf(job)];
    const Result<std::string> fall_back = Update(job, sources, result);
    const std::lock_guard lock(mutex_);
    if (!fall_back && !failure_) failure_ = fall_back.failure();
    if (fall_back && options_.on_done) options_.on_done(job, result.status, *fall_back);
    if (options_.is_interrupted && options_.is_interrupted()) failure_ = Failure{"interrupted"};
    return !failure_;
  }

  size_t IndexOf(const Job& job) const { return &job - plan_.jobs().data(); }

  // Returns what the native front end lacked, if it was asked.
  Result<std::string> Update(const Job& job, Sources& sources, JobResult& result) {
    const Digest key = KeyOfJob(plan_, job, options_.products, sources, options_.compiler);
    const auto is_current = [&](const Record& it) {
      return options_.compiler && it.key == key &&
             sources.IsUnchanged(state_.traces.at(it.trace), it.trace);
    };
    if (is_rerun_) {
      if (result.status != JobStatus::kFailed && is_current(result.record)) return std::string();
      if (SurveyOutputsOf(job)) return Failure{"an output is another's"};
    }
    if (const Record* fresh = FindOnDisk(job, is_current)) {
      result = {JobStatus::kUnchanged, *fresh};
      return std::string();
    }

    const JobOutput compiled = CompileJob(plan_, job, options_.products, sources, summarizer_);
    Record record{.is_by_glslang = compiled.is_by_glslang};
    for (const Diagnostic& it : compiled.diagnostics) record.diagnostics.push_back(DigestOf(it));
    if (!compiled.has_succeeded) {
      result = {JobStatus::kFailed, record, FindOnDisk(job, [](const Record&) { return true; })};
      const std::lock_guard lock(mutex_);
      for (const Diagnostic& it : compiled.diagnostics) errors_.try_emplace(DigestOf(it), it);
      return compiled.fall_back;
    }
    record.key = key;
    for (const SummaryKind kind : kSummaryKinds) {
      if (compiled.summaries[kind]) record.summaries[kind] = compiled.summaries[kind]->digest;
    }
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
    const std::lock_guard lock(mutex_);
    if (files[kModule]) result_.changed_modules.insert(job.module);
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
    for (const auto& it : compiled.summaries) {
      if (it && added_.summaries.try_emplace(it->digest, it->line).second) lines += it->line + '\n';
    }
    return folder_.AppendToLog(lines + record_line);
  }

  // In this order, the index never names a removed file, and the state forgets none that is there.
  std::optional<Failure> Finish(bool may_have_stale) {
    if (options_.products.tracks_headers) {
      const auto write_tracker = [&](const Sink& sink) { sink(TrackerText(plan_, result_.jobs)); };
      if (auto failure = folder_.Replace(std::string(kTrackerName), write_tracker)) return failure;
    }
    result_.pipelines = CheckPipelines(plan_, result_.jobs, state_);
    const auto write_index = [&](const Sink& sink) {
      WriteIndex(plan_, result_.jobs, result_.pipelines, sink);
    };
    if (auto failure = folder_.Replace(std::string(kIndexName), write_index)) return failure;
    if (platform::kNamesIgnoreCase && !is_rerun_) FollowChangesOfCase();
    // While a job fails, a stale file may be its last good module under an earlier name.
    if (may_have_stale && !result_.has_failed_job()) {
      RemoveStaleFiles([&](const std::string& name) { return !guard_.IsInput(name); });
    }
    if (auto failure = result_.has_errors() ? std::nullopt : UpdateProjectFiles()) return failure;
    const auto write_state = [&](const Sink& sink) {
      WriteState(plan_, result_, !pack_.path.empty(), sink);
    };
    if (auto failure = folder_.Replace(state_name_, write_state)) return failure;
    result_.state_file = folder_.DigestOf(state_name_);
    return std::nullopt;
  }

  std::optional<Failure> UpdateProjectFiles() {
    if (auto failure = pack_.path.empty() ? std::nullopt : CheckPackKeys(plan_, result_.findings))
      return failure;
    if (const std::string& path = options_.project_header; !path.empty()) {
      if (auto failure = UpdateProjectHeader(plan_, result_.jobs, state_, path, result_.findings))
        return failure;
    }
    if (pack_.path.empty()) return std::nullopt;
    return UpdatePack(plan_, result_.jobs, folder_, options_.compiler, options_.threads, pack_,
                      state_.pack);
  }

  // Such a file was not written again if its bytes are the same, yet other systems mind its name.
  void FollowChangesOfCase() {
    for (const auto& [module, record] : state_.records) {
      const Job* job = plan_.WriterOf(module);
      if (!job || job->module == module || platform::ComparePaths(job->module, module) != 0)
        continue;
      for (const Product product : kProducts) {
        if (!record.files[product]) continue;
        folder_.ChangeCase(FileName(module, product), FileName(job->module, product));
      }
    }
  }

  void RemoveStaleFiles(const std::function<bool(const std::string&)>& is_chosen) {
    for (const auto& [module, record] : state_.records) {
      for (const Product product : StaleProducts(plan_, module, record)) {
        const std::string name = FileName(module, product);
        if (is_chosen(name) && folder_.RemoveIfUnchanged(name, record.files[product]))
          result_.removed_files.insert(name);
      }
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
  PackFile pack_{options_.pack};
  Summarizer summarizer_;
  bool is_rerun_ = false;

  std::mutex mutex_;                     // Guards the rest, the log and `changed_modules`.
  State added_;                          // What this build has logged for its records to share.
  std::map<Digest, Diagnostic> errors_;  // Those of failed jobs, which are not logged.
  std::optional<Failure> failure_;
};

}  // namespace

bool BatchResult::has_failed_job() const {
  return std::any_of(jobs.begin(), jobs.end(),
                     [](const JobResult& it) { return it.status == JobStatus::kFailed; });
}

bool BatchResult::has_errors() const {
  const std::vector<bool>& failed = pipelines.has_failed;
  return has_failed_job() || std::find(failed.begin(), failed.end(), true) != failed.end();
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

BatchResult RerunBatch(const Plan& plan, const BatchOptions& options,
                       const std::set<uint32_t>& sets, BatchResult earlier) {
  OutputGuard guard(plan, options);
  if (!earlier.failure && !guard.has_foreign_later_output()) {
    const auto folder = OutputFolder::Open(options.folder, options.on_wait);
    earlier.failure =
        folder ? Batch(plan, options, guard, **folder, earlier).Rerun(sets) : folder.failure();
    if (!earlier.failure || (options.is_interrupted && options.is_interrupted())) return earlier;
  }
  // Only a whole build can tell what is safe to replace, and so only its failure counts.
  BatchResult result = RunBatch(plan, options);
  result.changed_modules.merge(earlier.changed_modules);
  result.removed_files.merge(earlier.removed_files);
  return result;
}

}  // namespace glslang_ext::batch
