#pragma once

#include <optional>
#include <string>
#include <vector>

#include "Driver/batch/plan.h"
#include "Driver/batch/sources.h"
#include "glslang-ext/api/module.h"

// One job, in memory.
namespace glslang_ext::batch {

struct ProductOptions {
  InspectOptions descriptor_sizes;
  bool tracks_headers = false;  // See header_tracker.h.
};

struct JobOutput {
  bool has_succeeded = false;
  PerProduct<std::optional<std::string>> files;
  Trace trace;
  std::vector<Diagnostic> diagnostics;
  bool is_by_glslang = false;
  std::string fall_back;  // What the native front end lacked.
};

JobOutput CompileJob(const Plan& plan, const Job& job, const ProductOptions& products,
                     Sources& sources);

// Lets `sources` read all that CompileJob would, and makes nothing.
void ReadIncludesOfJob(const Plan& plan, const Job& job, Sources& sources);

// Of all that CompileJob depends on, but for the included files.
Digest KeyOfJob(const Plan& plan, const Job& job, const ProductOptions& products,
                const Sources& sources, const Digest& compiler);

}  // namespace glslang_ext::batch
