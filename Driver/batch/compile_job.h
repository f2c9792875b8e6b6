#pragma once

#include <optional>
#include <string>
#include <vector>

#include "Driver/batch/plan.h"
#include "Driver/batch/sources.h"
#include "Driver/batch/summary.h"
#include "glslang-ext/api/module.h"

namespace glslang_ext {
struct ParsedShader;
}  // namespace glslang_ext

// One job, in memory.
namespace glslang_ext::batch {

struct ProductOptions {
  InspectOptions descriptor_sizes;
  bool tracks_headers = false;  // See header_tracker.h.
  std::optional<std::string> project_header_stem;
};

struct JobOutput {
  bool has_succeeded = false;
  PerProduct<std::optional<std::string>> files;
  Summaries summaries;
  Trace trace;
  std::vector<Diagnostic> diagnostics;
  bool is_by_glslang = false;
  std::string fall_back;  // What the native front end lacked.
};

JobOutput CompileJob(const Plan& plan, const Job& job, const ProductOptions& products,
                     Sources& sources, Summarizer& summarizer);

// Reads the job's files anew, for ParseForPlaces.
void ParseJobForPlaces(const Plan& plan, const Job& job, bool wants_tree, ParsedShader& parsed);

// Lets `sources` read all that CompileJob would, and makes nothing.
void ReadIncludesOfJob(const Plan& plan, const Job& job, Sources& sources);

// Of all that CompileJob depends on, but for the included files.
Digest KeyOfJob(const Plan& plan, const Job& job, const ProductOptions& products,
                const Sources& sources, const Digest& compiler);

}  // namespace glslang_ext::batch
