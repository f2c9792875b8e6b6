#include <algorithm>
#include <set>

#include "Driver/batch/plan.h"
#include "StandAlone/arguments.h"
#include "StandAlone/build_flags.h"
#include "fuzz/targets.h"

namespace glslang_ext::fuzz {
namespace {

constexpr std::string_view kFileName = "manifest.json";

// A plan of millions of jobs is legal, and would only be slow.
constexpr uint64_t kMaxCombinations = 2000;

bool ReadsFile(const batch::FlagList& flags) {
  return std::any_of(flags.words.begin(), flags.words.end(), IsLimitsFile);
}

bool IsWorthPlanning(const batch::Manifest& manifest) {
  uint64_t total = 0;
  for (const auto& [set, flags] : manifest.shaders) {
    uint64_t combinations = 1;
    for (const batch::Axis& axis : set.axes) {
      combinations = std::min(combinations * axis.values.size(), kMaxCombinations + 1);
    }
    total += combinations;
    if (ReadsFile(flags)) return false;
  }
  return total <= kMaxCombinations && !ReadsFile(manifest.flags);
}

std::string FaultOf(const Failure& failure) {
  const std::string& message = failure.message;
  const bool has_place =
      message.starts_with(kFileName) && message.find(": error: ") != message.npos;
  return has_place ? "" : "this does not start with its place: " + message;
}

// Judged apart from the plan's own checks.
std::string FaultOf(const batch::Plan& plan) {
  std::set<std::string> names{std::string(batch::kIndexName), std::string(batch::kPrivateFolder)};
  for (const batch::Job& job : plan.jobs()) {
    for (const batch::Product product : batch::kProducts) {
      const std::string name = batch::FileName(job.module, product);
      for (const char* detour : {"//", "/./", "/../"}) {
        if (('/' + name + '/').find(detour) != name.npos) return '`' + name + "` is no plain path";
      }
      if (!names.insert(name).second) return '`' + name + "` is written twice";
      if (plan.WriterOf(name) != &job) return "the plan does not know who writes `" + name + '`';
    }
  }
  for (const std::string& name : names) {
    const auto inside = names.lower_bound(name + '/');
    if (inside != names.end() && inside->starts_with(name + '/')) {
      return '`' + name + "` is both a file and a folder";
    }
  }
  return "";
}

}  // namespace

std::string FuzzManifest(std::string_view input) {
  const Result<batch::Manifest> manifest = batch::ParseManifest(input, kFileName);
  if (!manifest) return FaultOf(manifest.failure());
  if (!IsWorthPlanning(*manifest)) return "";
  Result<std::vector<batch::ShaderSet>> sets = ApplyFlags(*manifest, {});
  if (!sets) return FaultOf(sets.failure());
  const Result<batch::Plan> plan =
      batch::Plan::Make(std::move(*sets), {true, true, true}, manifest->pipelines);
  return plan ? FaultOf(*plan) : FaultOf(plan.failure());
}

}  // namespace glslang_ext::fuzz
