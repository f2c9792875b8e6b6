#pragma once

#include <set>
#include <span>
#include <vector>

#include "Driver/batch/job_result.h"
#include "SPIRV/link/interface.h"

namespace glslang_ext::batch {

struct CheckedPipelines {
  static constexpr uint32_t kNoInterface = UINT32_MAX;

  // The positions of the interfaces of all the jobs of `sets`.
  std::set<uint32_t> InterfacesOf(const Plan& plan, std::span<const uint32_t> sets) const;

  std::vector<spirv::StageInterface> interfaces;  // Each once, in the order of the jobs.
  // For each job, the position of its own; kNoInterface if it has failed or is in no pipeline.
  // Empty if there is no pipeline.
  std::vector<uint32_t> interface_of_job;
  std::vector<bool> has_failed;  // For each pipeline: it has a mismatch, or a job of it has failed.
  std::vector<ProjectDiagnostic> findings;
};

// From the `kInterface` summaries. Leaves out the jobs that have failed, and reads a shader only to
// show where a mismatch is.
CheckedPipelines CheckPipelines(const Plan& plan, std::span<const JobResult> jobs,
                                const State& state);

}  // namespace glslang_ext::batch
