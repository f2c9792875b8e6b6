#pragma once

#include <optional>
#include <string>
#include <vector>

#include "Driver/batch/job_result.h"

// What the modules of a pack are found by.
namespace glslang_ext::batch {

struct PackKey {
  // The source, and then each "NAME=VALUE" in the order of their bytes. A null character ends each.
  std::string text;
  uint32_t job;
};

// No two have the same text. If the plan passes CheckPackKeys, each job has at least one, unless an
// equal job has it.
std::vector<PackKey> PackKeysOf(const Plan& plan);

// Warns of the jobs that no source and macros tell from others, and which go by their module's
// name. Fails if such a name is a source's too, as a search for it could mean either.
std::optional<Failure> CheckPackKeys(const Plan& plan, std::vector<ProjectDiagnostic>& findings);

}  // namespace glslang_ext::batch
