#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "Driver/batch/job_result.h"
#include "Driver/batch/output_folder.h"

// The format is in docs/pack.md, and its reader in glslang-ext/api/pack.h.
namespace glslang_ext::batch {

// Of all that the pack's bytes depend on. It reads no file.
Digest KeyOfPack(const Plan& plan, std::span<const JobResult> jobs, const Digest& compiler);

// Gives the pack to `sink` piece by piece. No job may have failed, and their modules are read from
// `folder`.
std::optional<Failure> WritePack(const Plan& plan, std::span<const JobResult> jobs,
                                 const OutputFolder& folder, size_t threads, const Sink& sink);

}  // namespace glslang_ext::batch
