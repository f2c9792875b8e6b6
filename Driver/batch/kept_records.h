#pragma once

#include <vector>

#include "Driver/batch/batch.h"
#include "Driver/batch/output_folder.h"

// Which records outlast a build: those of its jobs, and, while any job fails, the earlier ones of
// the failed jobs and of stale files.
namespace glslang_ext::batch {

// The files of a record that no job writes any more.
std::vector<Product> StaleProducts(const Plan& plan, const std::string& module,
                                   const Record& record);

// Only the lines that still matter, in an order that does not depend on the threads.
void WriteState(const Plan& plan, const BatchResult& result, bool has_pack, const Sink& sink);

// Makes `result.state` what the next build would read, and `result` that of a build with nothing
// to do. It takes a while, and so is apart from RerunBatch: call it before waiting for an edit.
void PrepareRerun(const Plan& plan, BatchResult& result);

}  // namespace glslang_ext::batch
