#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "Driver/batch/job_result.h"
#include "Driver/batch/output_folder.h"

// Brings the project header and the pack up to date. No job may have failed. Each file is replaced
// whole, and only if its bytes change. They may lie outside the output folder.
namespace glslang_ext::batch {

// What the header's names start with: "gen/shaders.h" gives "shaders".
std::string StemOfHeader(const std::string& path);

std::optional<Failure> UpdateProjectHeader(const Plan& plan, std::span<const JobResult> jobs,
                                           const State& state, const std::string& path,
                                           std::vector<ProjectDiagnostic>& findings);

struct PackFile {
  std::string path;
  Digest on_disk;  // Of what is there; empty if nothing.
};

// Reads no module if `known`, which is the state's, shows that the file is right. Keeps that and
// `file` true.
std::optional<Failure> UpdatePack(const Plan& plan, std::span<const JobResult> jobs,
                                  const OutputFolder& folder, const Digest& compiler,
                                  size_t threads, PackFile& file, PackRecord& known);

// Empty unless it is a regular file.
Digest DigestOfFileAt(const std::string& path);

}  // namespace glslang_ext::batch
