#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "Driver/batch/plan.h"
#include "Driver/batch/sources.h"

namespace glslang_ext::batch {

std::vector<const Job*> AllJobs(const Plan& plan);
std::vector<const Job*> JobsOfSets(const Plan& plan, const std::set<uint32_t>& sets);

// Hands the jobs in order to at most `threads` threads, until `work` returns false. Returns the
// names of the files that were read.
std::set<std::string> ForEachJob(const Plan& plan, std::span<const Job* const> jobs, size_t threads,
                                 const std::function<bool(const Job&, Sources&)>& work);

}  // namespace glslang_ext::batch
