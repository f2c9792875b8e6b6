#include "benchmark/workload.h"

#include <algorithm>
#include <stdexcept>

#include "Driver/batch/json.h"
#include "Driver/batch/plan.h"
#include "StandAlone/arguments.h"
#include "StandAlone/build_flags.h"
#include "StandAlone/build_paths.h"
#include "StandAlone/subcommand.h"
#include "glslang-ext/api/files.h"

namespace glslang_ext::benchmark {
namespace {

template <typename T>
T ValueOf(Result<T> result) {
  if (!result) throw std::runtime_error(result.failure().message);
  return std::move(*result);
}

// With absolute paths, and without a front end or `-O`, which are the benchmark's to choose.
Command PortableFlags(const Command& flags) {
  Command portable;
  for (size_t i = 0; i < flags.size(); ++i) {
    const std::string& flag = flags[i];
    if (flag == "--front-end") {
      ++i;
    } else if (flag.starts_with("-O")) {
      continue;
    } else if (flag.starts_with("-I")) {
      portable.push_back("-I" + AbsolutePath(flag.substr(2)));
    } else {
      portable.push_back(IsLimitsFile(flag) ? AbsolutePath(flag) : flag);
    }
  }
  return portable;
}

Case CaseOf(const batch::Plan& plan, const batch::Job& job) {
  const batch::ShaderSet& set = plan.sets()[job.set];
  Command flags = Command{"-V"} + PortableFlags(set.flags);
  const batch::Choice choice = plan.ChoiceOf(job);
  for (size_t i = 0; i < choice.size(); ++i) {
    const batch::Axis& axis = set.axes[i];
    if (const auto& value = axis.values[choice[i]].text) {
      flags.push_back("-D" + axis.macro + '=' + *value);
    }
  }
  const std::string path = AbsolutePath(set.source);
  std::vector<const char*> words = {"shader"};
  for (const std::string& flag : flags) words.push_back(flag.c_str());
  return {{path, ValueOf(ReadInput(path)), set.stage}, flags, ParseArguments(words).options};
}

}  // namespace

std::vector<Case> LoadCases(const std::string& input, const Command& flags, size_t most) {
  const batch::FlagList users_flags{"glslang-ext-benchmark", PortableFlags(flags)};
  const BuildPaths paths = ValueOf(BuildPaths::Enter(input));
  batch::Manifest manifest =
      ValueOf(paths.is_of_manifest()
                  ? batch::ParseManifest(ValueOf(ReadInput("./" + paths.manifest())), input)
                  : batch::ListShaders("", paths.shown_folder()));
  if (!paths.is_of_manifest()) manifest.flags.words = {"--target-env", "vulkan1.3"};
  const batch::Plan plan =
      ValueOf(batch::Plan::Make(ValueOf(ApplyFlags(manifest, users_flags)), {true}));

  std::vector<Case> cases;
  const size_t count = std::min(most, plan.jobs().size());
  for (size_t i = 0; i < count; ++i) {
    cases.push_back(CaseOf(plan, plan.jobs()[i * plan.jobs().size() / count]));
  }
  return cases;
}

std::string ManifestOf(const std::vector<Case>& cases, size_t copies) {
  std::string numbers = "0";
  for (size_t i = 1; i < copies; ++i) numbers += ", " + std::to_string(i);
  std::string text = R"({"version": 1, "shaders": [)";
  for (size_t i = 0; i < cases.size(); ++i) {
    text += (i == 0 ? "\n" : ",\n") + (R"({"source": )" + batch::QuoteJson(cases[i].shader.name));
    text += R"(, "output": ")" + std::to_string(i) + R"(.{BENCHMARK_COPY}.spv", "flags": [)";
    for (const std::string& flag : cases[i].flags) text += batch::QuoteJson(flag) + ',';
    text.back() = ']';
    text += R"(, "permutations": {"BENCHMARK_COPY": [)" + numbers + "]}}";
  }
  return text + "]}\n";
}

}  // namespace glslang_ext::benchmark
