#include "Driver/batch/plan.h"

#include <algorithm>
#include <numeric>

#include "Driver/batch/digest.h"
#include "Driver/batch/json.h"
#include "Driver/platform/path.h"

namespace glslang_ext::batch {
namespace {

using platform::ComparePaths;
using Text = std::string_view;

constexpr PerProduct<Text> kSuffixes = {"", ".json", ".h"};

// Of a whole plan. A slip in a manifest should not take all memory, or hours.
constexpr uint64_t kMaxCombinations = 4'000'000;  // Before the exclusions.
constexpr uint64_t kMaxExclusionTests = 1'000'000'000;
constexpr uint64_t kMaxTextMebibytes = 512;  // What the names of the jobs are made from.

constexpr size_t kMaxPathBytes = 4096;
constexpr size_t kMaxPathParts = 64;
constexpr size_t kMaxNameBytes = 255;
// Leaves room for the longest suffix, ".spv.json".
constexpr size_t kMaxStemBytes = 240;

std::vector<Text> SplitPath(Text path) {
  std::vector<Text> parts;
  for (size_t start = 0; start <= path.size(); start += parts.back().size() + 1) {
    parts.push_back(path.substr(start, path.find('/', start) - start));
  }
  return parts;
}

// The source's path, less whatever leads out of the folder that it counts from.
std::string StemFor(Text source) {
  if (platform::IsAbsolutePath(source)) source.remove_prefix(source.rfind('/') + 1);
  std::string stem;
  for (const Text part : SplitPath(source)) {
    if (part == "..") {
      stem.erase(stem.find('/') == Text::npos ? 0 : stem.rfind('/'));
    } else if (!part.empty() && part != ".") {
      stem.append(stem.empty() ? "" : "/").append(part);
    }
  }
  return stem;
}

// A value as part of a name, which needs no quotes in a shell or a makefile.
std::string Spell(Text value) {
  std::string text(value);
  for (char& c : text) {
    const bool is_plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
                          (c >= '0' && c <= '9') || c == '.' || c == '-' || c == '+';
    if (!is_plain) c = '_';
  }
  return text == value ? text : text + '_' + DigestOf(value).Hex().substr(0, 8);
}

std::string DefaultName(const std::string& stem, const std::vector<Axis>& axes,
                        const Choice& choice) {
  std::string macros;
  for (size_t i = 0; i < axes.size(); ++i) {
    const std::optional<std::string>& value = axes[i].values[choice[i]].text;
    if (value) macros.append(".").append(axes[i].macro);
    if (value && !value->empty()) macros.append("-").append(Spell(*value));
  }
  if (!macros.empty() && stem.size() - (stem.rfind('/') + 1) + macros.size() > kMaxStemBytes) {
    macros = '.' + DigestOf(macros).Hex().substr(0, 16);
  }
  return stem + macros + ".spv";
}

Result<std::string> FillPattern(const ShaderSet& set, const Choice& choice) {
  std::string name;
  Text rest = set.output;
  while (rest.starts_with("./")) rest.remove_prefix(2);
  for (size_t open = 0; (open = rest.find('{')) != Text::npos;) {
    const size_t close = rest.find('}', open);
    if (close == Text::npos) return FailureAt(set.place, "a `{` in the output's name has no `}`");
    const std::string macro(rest.substr(open + 1, close - open - 1));
    const auto axis = std::find_if(set.axes.begin(), set.axes.end(),
                                   [&](const Axis& it) { return it.macro == macro; });
    if (axis == set.axes.end()) {
      return FailureAt(set.place,
                       "the output's name has `{" + macro + "}`, which is not in `permutations`");
    }
    name.append(rest.substr(0, open))
        .append(Spell(axis->values[choice[axis - set.axes.begin()]].text.value_or("")));
    if (name.size() > kMaxPathBytes) return FailureAt(set.place, "the output's name is too long");
    rest.remove_prefix(close + 1);
  }
  return name.append(rest);
}

bool IsExcluded(const Choice& choice, const std::vector<Exclusion>& exclusions) {
  return std::any_of(exclusions.begin(), exclusions.end(), [&](const Exclusion& exclusion) {
    return std::all_of(exclusion.begin(), exclusion.end(), [&](const Subset& meant) {
      return std::binary_search(meant.values.begin(), meant.values.end(), choice[meant.axis]);
    });
  });
}

// Past the limit, it is only some larger number.
uint64_t CountCombinations(const ShaderSet& set) {
  uint64_t count = 1;
  for (const Axis& axis : set.axes)
    count = std::min(count * axis.values.size(), kMaxCombinations + 1);
  return count;
}

std::optional<Failure> CheckCounts(const std::vector<ShaderSet>& sets) {
  uint64_t combinations = 0;
  uint64_t tests = 0;
  for (const ShaderSet& set : sets) {
    const uint64_t count = CountCombinations(set);
    combinations += count;
    for (const Exclusion& exclusion : set.exclusions) tests += count * exclusion.size();
    if (combinations > kMaxCombinations) {
      return FailureAt(set.place, "with this shader, the build passes the limit of " +
                                      std::to_string(kMaxCombinations) + " combinations of macros");
    }
    if (tests > kMaxExclusionTests) {
      return FailureAt(
          set.place,
          "with this shader, the combinations times the macros in `exclude` pass the limit of " +
              std::to_string(kMaxExclusionTests));
    }
  }
  return std::nullopt;
}

uint64_t TextBytesOf(const ShaderSet& set, const Choice& choice) {
  uint64_t bytes = set.source.size() + set.output.size();
  for (size_t i = 0; i < choice.size(); ++i) {
    const std::optional<std::string>& value = set.axes[i].values[choice[i]].text;
    if (value) bytes += set.axes[i].macro.size() + value->size();
  }
  return bytes;
}

}  // namespace

std::string FileName(Text module, Product product) {
  return std::string(module).append(kSuffixes[product]);
}

Text FaultOfName(Text name) {
  const std::vector<Text> parts = SplitPath(name);
  if (platform::IsAbsolutePath(name) ||
      std::find(parts.begin(), parts.end(), "..") != parts.end()) {
    return "would leave the output folder";
  }
  if (name.size() > kMaxPathBytes || parts.size() > kMaxPathParts) return "is too long for a path";
  if (ComparePaths(parts[0], kIndexName) == 0 || ComparePaths(parts[0], kPrivateFolder) == 0) {
    return "is kept for the build itself";
  }
  for (const Text part : parts) {
    if (part.empty() || part == ".") return "is not a file's name";
    if (part.size() > kMaxNameBytes) return "is too long for a file's name";
    if (!platform::IsAllowedFileName(part)) return "is not a name that Windows allows";
  }
  return "";
}

std::string DescribeMacro(const Axis& axis, uint32_t value) {
  const std::optional<std::string>& text = axis.values[value].text;
  return axis.macro + (text ? '=' + *text : " undefined");
}

Result<Plan> Plan::Make(std::vector<ShaderSet> sets, PerProduct<bool> wanted,
                        std::vector<Pipeline> pipelines) {
  if (auto failure = CheckCounts(sets)) return *failure;
  if (auto failure = FindStages(pipelines, sets)) return *failure;
  Plan plan;
  plan.is_in_pipeline_.resize(sets.size());
  for (const Pipeline& pipeline : pipelines) {
    for (const std::vector<uint32_t>& stage : pipeline.stages) {
      for (const uint32_t set : stage) plan.is_in_pipeline_[set] = true;
    }
  }
  plan.pipelines_ = std::move(pipelines);
  plan.sets_ = std::move(sets);
  plan.wanted_ = wanted;
  uint64_t text_bytes = 0;
  for (uint32_t set = 0; set < plan.sets_.size(); ++set) {
    if (auto failure = plan.AddJobs(set, text_bytes)) return *failure;
  }
  const std::vector<Job>& jobs = plan.jobs_;
  plan.by_module_.resize(jobs.size());
  std::iota(plan.by_module_.begin(), plan.by_module_.end(), 0);
  std::stable_sort(plan.by_module_.begin(), plan.by_module_.end(), [&](uint32_t a, uint32_t b) {
    return ComparePaths(jobs[a].module, jobs[b].module) < 0;
  });
  for (const Job& job : jobs) {
    if (auto failure = plan.CheckNames(job)) return *failure;
  }
  return plan;
}

std::optional<Failure> Plan::AddJobs(uint32_t set_index, uint64_t& text_bytes) {
  const ShaderSet& set = sets_[set_index];
  if (!IsUtf8(set.source) || !IsUtf8(set.output)) {
    const std::string& name = IsUtf8(set.source) ? set.output : set.source;
    return FailureAt(set.place, "the name " + QuoteJson(name) +
                                    " is not UTF-8, so index.json cannot hold it; rename it");
  }
  const uint64_t combinations = CountCombinations(set);
  const std::string stem = StemFor(set.source);
  const size_t earlier_jobs = jobs_.size();
  for (Job job{set_index, 0}; job.combination < combinations; ++job.combination) {
    const Choice choice = ChoiceOf(job);
    if (IsExcluded(choice, set.exclusions)) continue;
    const Result<std::string> name =
        set.output.empty() ? DefaultName(stem, set.axes, choice) : FillPattern(set, choice);
    if (!name) return name.failure();
    text_bytes += std::max<uint64_t>(TextBytesOf(set, choice), name->size());
    if (text_bytes > kMaxTextMebibytes << 20) {
      return FailureAt(set.place,
                       "with this shader, the names and macros of all jobs pass the limit of " +
                           std::to_string(kMaxTextMebibytes) + " MiB");
    }
    jobs_.push_back({job.set, job.combination, *name});
  }
  if (jobs_.size() > earlier_jobs) return std::nullopt;
  return FailureAt(set.place, "`exclude` leaves this shader no permutation");
}

std::optional<Failure> Plan::CheckNames(const Job& job) const {
  const auto clash = [&](const Job& other, Text name) {
    return FailureAt(sets_[job.set].place,
                     Describe(job) + " and " + Describe(other) + ", from " +
                         sets_[other.set].place + ", both need the name `" + std::string(name) +
                         (platform::kNamesIgnoreCase ? "`, as file names here ignore case" : "`") +
                         "; tell them apart with `output`");
  };
  for (const Product product : kProducts) {
    if (!wanted_[product]) continue;
    const std::string name = FileName(job.module, product);
    if (const Text fault = FaultOfName(name); !fault.empty()) {
      return FailureAt(sets_[job.set].place, "the output `" + name + "` " + std::string(fault));
    }
    const Job* other = FirstWithModule(name);
    if (other && other != &job) return clash(*other, name);
  }
  for (size_t slash = 0; (slash = job.module.find('/', slash + 1)) != Text::npos;) {
    const Text folder = Text(job.module).substr(0, slash);
    if (const Job* other = WriterOf(folder)) return clash(*other, folder);
  }
  return std::nullopt;
}

std::span<const Job> Plan::JobsOf(uint32_t set) const {
  const auto [first, end] =
      std::equal_range(jobs_.begin(), jobs_.end(), Job{set},
                       [](const Job& a, const Job& b) { return a.set < b.set; });
  return {first, end};
}

std::vector<std::span<const uint32_t>> Plan::SplitBySet(std::span<const uint32_t> jobs) const {
  std::vector<std::span<const uint32_t>> runs;
  for (; !jobs.empty(); jobs = jobs.subspan(runs.back().size())) {
    const auto is_of_other = [&](uint32_t job) { return jobs_[job].set != jobs_[jobs[0]].set; };
    runs.emplace_back(jobs.begin(), std::find_if(jobs.begin(), jobs.end(), is_of_other));
  }
  return runs;
}

Choice Plan::ChoiceOf(const Job& job) const {
  const std::vector<Axis>& axes = sets_[job.set].axes;
  Choice choice(axes.size());
  uint32_t rest = job.combination;
  for (size_t i = axes.size(); i-- > 0;) {
    const auto count = static_cast<uint32_t>(axes[i].values.size());
    choice[i] = rest % count;
    rest /= count;
  }
  return choice;
}

std::string Plan::DescribeMacros(const Job& job) const {
  const Choice choice = ChoiceOf(job);
  std::string text;
  for (size_t i = 0; i < choice.size(); ++i) {
    text.append(i == 0 ? "" : ", ").append(DescribeMacro(sets_[job.set].axes[i], choice[i]));
  }
  return text;
}

std::vector<size_t> Plan::SharedAxes(std::span<const uint32_t> jobs) const {
  const Job& first = jobs_[jobs.front()];
  const Choice model = ChoiceOf(first);
  std::vector<size_t> shared;
  for (size_t axis = 0; axis < model.size(); ++axis) {
    if (sets_[first.set].axes[axis].values.size() > 1) shared.push_back(axis);
  }
  for (const uint32_t job : jobs) {
    const Choice choice = ChoiceOf(jobs_[job]);
    std::erase_if(shared, [&](size_t axis) { return choice[axis] != model[axis]; });
  }
  return shared;
}

std::string Plan::DescribeSharedMacros(std::span<const uint32_t> jobs) const {
  const Job& first = jobs_[jobs.front()];
  const Choice model = ChoiceOf(first);
  std::string text;
  for (const size_t axis : SharedAxes(jobs)) {
    text.append(text.empty() ? "" : ", ")
        .append(DescribeMacro(sets_[first.set].axes[axis], model[axis]));
  }
  return text;
}

std::string Plan::Describe(const Job& job) const {
  const std::string macros = DescribeMacros(job);
  return '`' + sets_[job.set].source + (macros.empty() ? "`" : "` (" + macros + ')');
}

const Job* Plan::FirstWithModule(Text name) const {
  const auto found = std::partition_point(by_module_.begin(), by_module_.end(), [&](uint32_t job) {
    return ComparePaths(jobs_[job].module, name) < 0;
  });
  if (found == by_module_.end()) return nullptr;
  return ComparePaths(jobs_[*found].module, name) == 0 ? &jobs_[*found] : nullptr;
}

const Job* Plan::WriterOf(Text name) const {
  for (const Product product : kProducts) {
    if (!wanted_[product] || name.size() < kSuffixes[product].size()) continue;
    const Text module = name.substr(0, name.size() - kSuffixes[product].size());
    if (ComparePaths(name.substr(module.size()), kSuffixes[product]) != 0) continue;
    if (const Job* job = FirstWithModule(module)) return job;
  }
  return nullptr;
}

}  // namespace glslang_ext::batch
