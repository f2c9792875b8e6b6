#pragma once

#include <span>
#include <string>

#include "Driver/batch/batch.h"
#include "Driver/batch/output_folder.h"

namespace glslang_ext::batch {

// index.json, with one line for each job. It tells nothing of when, where or in what order they
// ran.
void WriteIndex(const Plan& plan, std::span<const JobResult> results,
                const CheckedPipelines& pipelines, const Sink& sink);

// Whether there is a file at `path` that WriteIndex did not write.
bool IsForeignIndex(const std::string& path);

}  // namespace glslang_ext::batch
