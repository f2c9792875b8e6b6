#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "Driver/batch/job_result.h"

namespace glslang_ext::batch {

constexpr std::string_view kProjectHeaderStart =
    "// Written by glslang-ext build --project-header.";

struct ProjectHeader {
  std::string text;
  std::vector<ProjectDiagnostic> findings;  // Of the things that do not get their plain names.
};

// From the `kDeclarations` summaries, which all the jobs must have. It reads a shader only to show
// where a warning is about.
ProjectHeader MakeProjectHeader(const Plan& plan, std::span<const JobResult> jobs,
                                const State& state, std::string_view stem);

}  // namespace glslang_ext::batch
