#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "Driver/batch/compile_job.h"
#include "Driver/batch/job_result.h"
#include "Driver/batch/pipeline_check.h"
#include "Driver/batch/plan.h"

// Brings an output folder up to date with a Plan. Nothing here prints.
namespace glslang_ext::batch {

// A file that is written after the jobs, and need not lie in the output folder.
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
  // Their paths, which are also among the `later_outputs`; empty for none.
  std::string project_header;
  std::string pack;

  std::set<std::string> other_inputs;  // What the caller has read, such as the manifest.
  std::vector<LaterOutput> later_outputs;
  std::string shown_folder;  // Goes before the relative path of an input in a message.

  std::function<void()> on_wait;  // For another build in the same folder.
  // Called for one job at a time. `fall_back` is what the native front end lacked, if anything.
  std::function<void(const Job&, JobStatus, const std::string& fall_back)> on_done;
  // Asked after each job. If so, the build stops there, with a failure.
  std::function<bool()> is_interrupted;
};

struct BatchResult {
  bool has_failed_job() const;
  // A job or a pipeline has failed. The project header and the pack are then left as they were.
  bool has_errors() const;

  std::vector<JobResult> jobs;       // One for each of the plan's.
  State state;                       // What `jobs` refer to.
  std::set<std::string> files_read;  // With the `other_inputs`.
  CheckedPipelines pipelines;
  std::vector<ProjectDiagnostic> findings;  // Of the project header and the pack.
  std::set<std::string> changed_modules;    // Whose files have other bytes now, or are new.
  std::set<std::string> removed_files;
  Digest state_file;  // As the build has left it.
  // What stopped the build, such as a full disk. A shader's error stops nothing.
  std::optional<Failure> failure;
};

BatchResult RunBatch(const Plan& plan, const BatchOptions& options);

// Gives what RunBatch would, if only the files of `sets` have changed since `earlier`, which is of
// the same plan and has been through PrepareRerun. It looks at no other job before it has written
// their modules.
BatchResult RerunBatch(const Plan& plan, const BatchOptions& options,
                       const std::set<uint32_t>& sets, BatchResult earlier);

}  // namespace glslang_ext::batch
