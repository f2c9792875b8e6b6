#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "Driver/batch/compile_job.h"
#include "Driver/batch/plan.h"
#include "Driver/batch/state.h"

// Brings an output folder up to date with a Plan. Nothing here prints.
namespace glslang_ext::batch {

enum class JobStatus : uint8_t { kNotRun, kBuilt, kUnchanged, kFailed };

struct JobResult {
  JobStatus status = JobStatus::kNotRun;
  // Of a failed job, only `diagnostics` and `is_by_glslang` are set.
  Record record;
  const Record* last_good = nullptr;  // Of a failed job, if its files from before are still there.
};

// A file that the caller writes after the batch.
struct LaterOutput {
  std::string description;  // "the stamp `done`"
  std::string path;
  bool holds_other_content = false;  // Than an earlier run left there.
};

struct BatchOptions {
  std::string folder;
  size_t threads = 1;
  // Nothing that another one built counts as unchanged, and nothing at all if this is empty.
  Digest compiler;
  ProductOptions products;

  std::set<std::string> other_inputs;  // What the caller has read, such as the manifest.
  std::vector<LaterOutput> later_outputs;
  std::string shown_folder;  // Goes before the relative path of an input in a message.

  std::function<void()> on_wait;  // For another build in the same folder.
  // Called for one job at a time. `fall_back` is what the native front end lacked, if anything.
  std::function<void(const Job&, JobStatus, const std::string& fall_back)> on_done;
};

struct BatchResult {
  bool has_failed_job() const;

  std::vector<JobResult> jobs;       // One for each of the plan's.
  State state;                       // What `jobs` refer to.
  std::set<std::string> files_read;  // With the `other_inputs`.
  size_t removed_count = 0;
  // What stopped the build, such as a full disk. A shader's error stops nothing.
  std::optional<Failure> failure;
};

BatchResult RunBatch(const Plan& plan, const BatchOptions& options);

}  // namespace glslang_ext::batch
