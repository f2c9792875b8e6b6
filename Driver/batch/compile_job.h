#pragma once

#include <optional>
#include <string>
#include <vector>

#include "Driver/batch/plan.h"
#include "Driver/batch/sources.h"
#include "glslang-ext/api/module.h"

// One job, in memory.
namespace glslang_ext::batch {

struct Compiled {
  bool has_succeeded = false;
  PerProduct<std::optional<std::string>> files;
  Trace trace;
  std::vector<std::string> messages;
  bool is_by_glslang = false;
  std::string fall_back;  // What the native front end lacked.
};

Compiled CompileJob(const Plan& plan, const Job& job, const InspectOptions& descriptor_sizes,
                    Sources& sources);

// Of all that CompileJob depends on, but for the included files.
Digest KeyOfJob(const Plan& plan, const Job& job, const InspectOptions& descriptor_sizes,
                const Sources& sources, const Digest& compiler);

}  // namespace glslang_ext::batch
