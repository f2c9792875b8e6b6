#include "Driver/batch/batch.h"

#include <algorithm>
#include <mutex>

#include "Driver/batch/compile_job.h"
#include "Driver/batch/index.h"
#include "Driver/batch/output_folder.h"
#include "Driver/batch/threads.h"

namespace glslang_ext::batch {
namespace {

class Batch {
 public:
  Batch(const Plan& plan, const BatchOptions& options, OutputFolder& folder, BatchResult& result)
      : plan_(plan), options_(options), folder_(folder), result_(result), state_(result.state) {}

  std::optional<Failure> Run() {
    if (auto failure = Start()) return failure;
    RunOnThreads(std::min(options_.threads, plan_.jobs().size()), [this] { Work(); });
    // The new come first, since an earlier trace of the same digest may be damaged.
    state_.traces.swap(added_.traces);
    state_.traces.merge(added_.traces);
    state_.messages.merge(added_.messages);
    state_.messages.merge(errors_);
    return failure_ ? failure_ : Finish();
  }

 private:
  std::optional<Failure> Start() {
    state_ = ReadState(folder_.PathOf(state_name_));
    const bool is_new = state_.size == 0;
    if (is_new && IsForeignIndex(folder_.PathOf(kIndexName))) {
      return Failure{'`' + folder_.PathOf(kIndexName) +
                     "` is not from a build; move it, or choose another output folder"};
    }
    if (auto failure = folder_.OpenLog(state_name_, state_.size)) return failure;
    return folder_.AppendToLog(is_new ? kStateHeading : "");
  }

  void Work() {
    std::unique_lock lock(mutex_);
    while (next_job_ < plan_.jobs().size() && !failure_) {
      const size_t index = next_job_++;
      const Job& job = plan_.jobs()[index];
      // Only the sets that are being worked on have their files in memory.
      if (index == 0 || plan_.jobs()[index - 1].set != job.set) {
        latest_sources_ = std::make_shared<Sources>(plan_.sets()[job.set]);
      }
      const std::shared_ptr<Sources> sources = latest_sources_;
      if (next_job_ == plan_.jobs().size() || plan_.jobs()[next_job_].set != job.set) {
        latest_sources_.reset();
      }

      lock.unlock();
      JobResult& result = result_.jobs[index];
      const Result<std::string> fall_back = Update(job, *sources, result);
      lock.lock();

      if (sources.use_count() == 1) sources->AddNamesOfFilesRead(result_.files_read);
      if (!fall_back) {
        if (!failure_) failure_ = fall_back.failure();
      } else if (options_.on_done) {
        options_.on_done(job, result.status, *fall_back);
      }
    }
  }

  // Returns what the native front end lacked, if it was asked.
  Result<std::string> Update(const Job& job, Sources& sources, JobResult& result) {
    const Digest key = KeyOfJob(plan_, job, options_.descriptor_sizes, sources, options_.compiler);
    const Record* fresh = FindOnDisk(job, [&](const Record& it) {
      return it.key == key && sources.IsUnchanged(state_.traces.at(it.trace), it.trace);
    });
    if (fresh) {
      result = {JobStatus::kUnchanged, *fresh};
      return std::string();
    }

    const Compiled compiled = CompileJob(plan_, job, options_.descriptor_sizes, sources);
    Record record{.is_by_glslang = compiled.is_by_glslang};
    for (const std::string& text : compiled.messages) record.messages.push_back(DigestOf(text));
    if (!compiled.has_succeeded) {
      result = {JobStatus::kFailed, record, FindOnDisk(job, [](const Record&) { return true; })};
      const std::lock_guard lock(mutex_);
      for (const std::string& text : compiled.messages) errors_.try_emplace(DigestOf(text), text);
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
               folder_.DigestOf(FileName(job.module, product)) == record.files[product];
      };
      if (is_suitable(record) && std::all_of(kProducts, std::end(kProducts), is_intact)) {
        return &record;
      }
    }
    return nullptr;
  }

  // Takes all the room that the job needs before it replaces anything.
  std::optional<Failure> Write(const Job& job, const Compiled& compiled, Record& record) {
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
      if (auto failure = file ? folder_.Commit(*file) : std::nullopt) return failure;
    }
    return std::nullopt;
  }

  std::optional<Failure> Log(const Job& job, const Compiled& compiled, const Record& record) {
    const std::string record_line = RecordLine(job.module, record);
    std::string lines;
    const std::lock_guard lock(mutex_);
    if (added_.traces.try_emplace(record.trace, compiled.trace).second) {
      lines += TraceLine(record.trace, compiled.trace);
    }
    for (const std::string& text : compiled.messages) {
      if (added_.messages.try_emplace(DigestOf(text), text).second) lines += MessageLine(text);
    }
    return folder_.AppendToLog(lines + record_line);
  }

  // In this order, the index never names a removed file, and the state forgets none that is there.
  std::optional<Failure> Finish() {
    const auto write_index = [&](const Sink& sink) { WriteIndex(plan_, result_.jobs, sink); };
    if (auto failure = folder_.Replace(std::string(kIndexName), write_index)) return failure;
    // While a job fails, a stale file may be its last good module under an earlier name.
    const bool keeps_stale = result_.has_failed_job();
    if (!keeps_stale) RemoveStaleFiles();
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

  void RemoveStaleFiles() {
    for (const auto& [module, record] : state_.records) {
      for (const Product product : StaleProducts(module, record)) {
        result_.removed_count +=
            folder_.RemoveIfUnchanged(FileName(module, product), record.files[product]);
      }
    }
  }

  // Only the lines that still matter, in an order that does not depend on the threads.
  void WriteState(bool keeps_stale, const Sink& sink) const {
    std::set<Digest> traces;
    std::set<Digest> messages;
    const auto write = [&](const std::string& module, const Record& record) {
      if (traces.insert(record.trace).second) {
        sink(TraceLine(record.trace, state_.traces.at(record.trace)));
      }
      for (const Digest& message : record.messages) {
        if (messages.insert(message).second) sink(MessageLine(state_.messages.at(message)));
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
      const bool has_failed =
          job && result_.jobs[job - plan_.jobs().data()].status == JobStatus::kFailed;
      if (has_failed || !StaleProducts(module, record).empty()) write(module, record);
    }
  }

  const Plan& plan_;
  const BatchOptions& options_;
  OutputFolder& folder_;
  BatchResult& result_;  // Each job's part belongs to the thread that has the job.
  State& state_;         // From earlier builds. It is only read while the threads run.
  const std::string state_name_ = std::string(kPrivateFolder) + "/state";

  std::mutex mutex_;  // Guards the rest, the log, and the result's `files_read`.
  size_t next_job_ = 0;
  std::shared_ptr<Sources> latest_sources_;
  State added_;                           // The traces and messages that this build has logged.
  std::map<Digest, std::string> errors_;  // The messages of failed jobs, which are not logged.
  std::optional<Failure> failure_;
};

}  // namespace

bool BatchResult::has_failed_job() const {
  return std::any_of(jobs.begin(), jobs.end(),
                     [](const JobResult& it) { return it.status == JobStatus::kFailed; });
}

BatchResult RunBatch(const Plan& plan, const BatchOptions& options) {
  BatchResult result{.jobs = std::vector<JobResult>(plan.jobs().size())};
  const auto folder = OutputFolder::Open(options.folder, options.on_wait);
  result.failure = folder ? Batch(plan, options, **folder, result).Run() : folder.failure();
  return result;
}

}  // namespace glslang_ext::batch
