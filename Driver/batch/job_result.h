#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "Driver/batch/state.h"

namespace glslang_ext::batch {

enum class JobStatus : uint8_t { kNotRun, kBuilt, kUnchanged, kFailed };

struct JobResult {
  JobStatus status = JobStatus::kNotRun;
  // Of a failed job, only `diagnostics` and `is_by_glslang` are set.
  Record record;
  const Record* last_good = nullptr;  // Of a failed job, if its files from before are still there.
};

// A diagnostic about several jobs together. It is worked out anew by each build.
struct ProjectDiagnostic {
  Diagnostic diagnostic;
  std::string pipeline;        // If it is about one.
  std::vector<uint32_t> jobs;  // In which it occurs. Those of one set lie together, in order.
};

}  // namespace glslang_ext::batch
