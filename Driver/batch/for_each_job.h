#pragma once

#include <functional>
#include <set>
#include <string>

#include "Driver/batch/plan.h"
#include "Driver/batch/sources.h"

namespace glslang_ext::batch {

// Hands the jobs in order to at most `threads` threads, until `work` returns false. Returns the
// names of the files that were read.
std::set<std::string> ForEachJob(const Plan& plan, size_t threads,
                                 const std::function<bool(const Job&, Sources&)>& work);

}  // namespace glslang_ext::batch
