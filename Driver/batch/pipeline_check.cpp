#include "Driver/batch/pipeline_check.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "Driver/batch/combinations.h"
#include "Driver/batch/compile_job.h"
#include "Driver/batch/interface_summary.h"
#include "Driver/parsed_shader.h"
#include "Driver/stage_checks.h"
#include "SPIRV/link/matching.h"

namespace glslang_ext::batch {
namespace {

using spirv::Compared;
using Jobs = std::vector<uint32_t>;

constexpr uint32_t kNoInterface = CheckedPipelines::kNoInterface;
// Of one pipeline. Each costs a reading of two shaders.
constexpr size_t kMaxShownMismatches = 50;

// One fault, which several pairs of interfaces may have.
struct Mismatch {
  uint32_t earlier_job;  // With `later_job`, an example.
  uint32_t later_job;
  size_t position;  // Among the diagnostics of those two.
  std::set<uint32_t> earlier_jobs;
  std::set<uint32_t> later_jobs;
};

using Binding = std::pair<uint32_t, uint32_t>;  // With its set.

// The bindings that several stages use, and not all as one type. `stages` has the positions of each
// stage's interfaces.
std::set<Binding> FindDisputedBindings(std::span<const std::set<uint32_t>> stages,
                                       std::span<const spirv::StageInterface> interfaces) {
  struct Uses {
    std::set<size_t> stages;
    std::set<spirv::ResourceKind> types;
  };
  std::map<Binding, Uses> all;
  std::set<Binding> disputed;
  for (size_t stage = 0; stage < stages.size(); ++stage) {
    for (const uint32_t number : stages[stage]) {
      for (const spirv::BoundDescriptor& it : interfaces[number].descriptors) {
        Uses& uses = all[{it.set, it.binding}];
        uses.stages.insert(stage);
        uses.types.insert(spirv::WidestTypeFor(it.kind));
        if (uses.stages.size() > 1 && uses.types.size() > 1) disputed.emplace(it.set, it.binding);
      }
    }
  }
  return disputed;
}

// For each interface, the first that is the same in all that could mismatch in this pipeline. Ten
// optional vertex attributes and ten optional textures then make one pair, and not a million.
std::map<uint32_t, uint32_t> FindStandIns(std::span<const std::set<uint32_t>> stages,
                                          std::span<const spirv::StageInterface> interfaces) {
  const std::set<Binding> disputed = FindDisputedBindings(stages, interfaces);
  std::map<uint32_t, uint32_t> stand_ins{{kNoInterface, kNoInterface}};
  std::map<spirv::StageInterface, uint32_t> firsts;
  for (size_t stage = 0; stage < stages.size(); ++stage) {
    for (const uint32_t number : stages[stage]) {
      const spirv::StageInterface& whole = interfaces[number];
      spirv::StageInterface shared{whole.stage};
      if (stage != 0) shared.inputs = whole.inputs;
      if (stage + 1 != stages.size()) shared.outputs = whole.outputs;
      for (const spirv::BoundDescriptor& it : whole.descriptors) {
        if (disputed.contains({it.set, it.binding})) shared.descriptors.push_back(it);
      }
      stand_ins[number] = firsts.emplace(std::move(shared), number).first->second;
    }
  }
  return stand_ins;
}

// The optimiser removes such inputs, and then the pipeline is valid.
bool WarnsOfUnreadInputs(const ShaderSet& set) {
  return set.options.optimization == Optimization::kNone &&
         set.options.warnings != Warnings::kHidden;
}

class PipelineChecker {
 public:
  PipelineChecker(const Plan& plan, CheckedPipelines& checked) : plan_(plan), checked_(checked) {}

  // Returns whether it has failed.
  bool Check(const Pipeline& pipeline) {
    std::vector<Stage> present;
    std::vector<std::set<uint32_t>> numbers;
    bool has_failed_job = false;
    for (const std::vector<uint32_t>& sets : pipeline.stages) {
      present.push_back(plan_.sets()[sets.front()].stage);
      numbers.push_back(checked_.InterfacesOf(plan_, sets));
      has_failed_job |= numbers.back().erase(kNoInterface) != 0;
    }
    const std::map<uint32_t, uint32_t> stand_ins = FindStandIns(numbers, checked_.interfaces);
    Combinations combinations(plan_, pipeline, [&](uint32_t job) {
      return stand_ins.at(checked_.interface_of_job[job]);
    });
    if (!combinations.HasAny()) WarnOfNoCombination(pipeline);
    size_t error_count = 0;
    size_t warning_count = 0;
    for (size_t later = 0; later < present.size(); ++later) {
      for (size_t earlier = 0; earlier < later; ++earlier) {
        const bool feeds = spirv::Feeds(present[earlier], present[later], present);
        const Compared compared = feeds ? Compared::kBindingsAndReadInputs : Compared::kBindings;
        for (const Mismatch& mismatch : FindMismatches(combinations, earlier, later, compared)) {
          if (++error_count <= kMaxShownMismatches) Report(pipeline, mismatch, compared);
        }
        if (!feeds || !HasUnreadInputs(numbers[later])) continue;
        for (const Mismatch& mismatch : FindUnreadInputs(pipeline, stand_ins, earlier, later)) {
          if (++warning_count <= kMaxShownMismatches)
            Report(pipeline, mismatch, Compared::kUnreadInputs);
        }
      }
    }
    return error_count != 0 || has_failed_job;
  }

 private:
  bool HasUnreadInputs(const std::set<uint32_t>& numbers) const {
    return std::any_of(numbers.begin(), numbers.end(), [&](uint32_t number) {
      const std::vector<spirv::Varying>& inputs = checked_.interfaces[number].inputs;
      return std::any_of(inputs.begin(), inputs.end(), [](const auto& it) { return !it.is_used; });
    });
  }

  std::vector<Mismatch> FindUnreadInputs(const Pipeline& pipeline,
                                         const std::map<uint32_t, uint32_t>& stand_ins,
                                         size_t earlier, size_t later) {
    const std::vector<uint32_t>& readers = pipeline.stages[later];
    if (std::none_of(readers.begin(), readers.end(),
                     [&](uint32_t set) { return WarnsOfUnreadInputs(plan_.sets()[set]); }))
      return {};
    const Stage reader = plan_.sets()[readers.front()].stage;
    Combinations combinations(plan_, pipeline, [&](uint32_t job) {
      const ShaderSet& set = plan_.sets()[plan_.jobs()[job].set];
      return set.stage == reader && !WarnsOfUnreadInputs(set)
                 ? kNoInterface
                 : stand_ins.at(checked_.interface_of_job[job]);
    });
    return FindMismatches(combinations, earlier, later, Compared::kUnreadInputs);
  }

  bool IsBad(uint32_t earlier, uint32_t later, Compared compared) {
    if (earlier == kNoInterface || later == kNoInterface) return false;
    const auto [verdict, is_new] = verdicts_.try_emplace({earlier, later, compared});
    if (!is_new) return verdict->second;
    return verdict->second = !spirv::MatchStages(checked_.interfaces[earlier],
                                                 checked_.interfaces[later], compared)
                                  .empty();
  }

  std::vector<Mismatch> FindMismatches(Combinations& combinations, size_t earlier, size_t later,
                                       Compared compared) {
    const Combinations::JobsByInterfaces firsts = combinations.FindBad(
        earlier, later, [&](uint32_t own, uint32_t other) { return IsBad(own, other, compared); });
    if (firsts.empty()) return {};
    Combinations::JobsByInterfaces seconds = combinations.FindBad(
        later, earlier, [&](uint32_t own, uint32_t other) { return IsBad(other, own, compared); });

    std::vector<Mismatch> mismatches;
    std::map<std::pair<std::string, std::string>, size_t> by_wording;
    for (const auto& [interfaces, first_jobs] : firsts) {
      const Jobs& second_jobs = seconds[{interfaces.second, interfaces.first}];
      if (second_jobs.empty()) continue;
      const std::vector<Diagnostic> found =
          CheckTwoInterfaces(StageOf(first_jobs.front()), StageOf(second_jobs.front()), compared);
      for (size_t i = 0; i < found.size(); ++i) {
        const auto [known, is_new] = by_wording.try_emplace(
            {found[i].message, found[i].notes.front().message}, mismatches.size());
        if (is_new) mismatches.push_back({first_jobs.front(), second_jobs.front(), i});
        mismatches[known->second].earlier_jobs.insert(first_jobs.begin(), first_jobs.end());
        mismatches[known->second].later_jobs.insert(second_jobs.begin(), second_jobs.end());
      }
    }
    return mismatches;
  }

  LinkedStage StageOf(uint32_t job, const ParsedShader* source = nullptr) const {
    return {plan_.sets()[plan_.jobs()[job].set].source,
            checked_.interfaces[checked_.interface_of_job[job]], source};
  }

  void Report(const Pipeline& pipeline, const Mismatch& mismatch, Compared compared) {
    std::vector<Diagnostic>& placed = placed_[{mismatch.earlier_job, mismatch.later_job, compared}];
    if (placed.empty()) {
      ParsedShader earlier;
      ParsedShader later;
      ParseJobForPlaces(plan_, plan_.jobs()[mismatch.earlier_job], /*wants_tree=*/true, earlier);
      ParseJobForPlaces(plan_, plan_.jobs()[mismatch.later_job], /*wants_tree=*/true, later);
      placed = CheckTwoInterfaces(StageOf(mismatch.earlier_job, &earlier),
                                  StageOf(mismatch.later_job, &later), compared);
    }
    Jobs jobs(mismatch.later_jobs.begin(), mismatch.later_jobs.end());
    jobs.insert(jobs.end(), mismatch.earlier_jobs.begin(), mismatch.earlier_jobs.end());
    checked_.findings.push_back({placed[mismatch.position], pipeline.name, std::move(jobs)});
  }

  void WarnOfNoCombination(const Pipeline& pipeline) {
    checked_.findings.push_back(
        {{Severity::kWarning, "no-combination",
          "no permutations of these stages agree on the macros that they share, so nothing is "
          "checked",
          plan_.sets()[pipeline.stages.front().front()].source},
         pipeline.name});
  }

  using Pair = std::tuple<uint32_t, uint32_t, Compared>;

  const Plan& plan_;
  CheckedPipelines& checked_;
  std::map<Pair, bool> verdicts_;                   // By interfaces.
  std::map<Pair, std::vector<Diagnostic>> placed_;  // By jobs.
};

}  // namespace

std::set<uint32_t> CheckedPipelines::InterfacesOf(const Plan& plan,
                                                  std::span<const uint32_t> sets) const {
  std::set<uint32_t> numbers;
  for (const uint32_t set : sets) {
    for (const Job& job : plan.JobsOf(set))
      numbers.insert(interface_of_job[&job - plan.jobs().data()]);
  }
  return numbers;
}

CheckedPipelines CheckPipelines(const Plan& plan, std::span<const JobResult> jobs,
                                const State& state) {
  CheckedPipelines checked;
  if (plan.pipelines().empty()) return checked;
  std::map<Digest, uint32_t> positions{{Digest{}, kNoInterface}};
  for (const JobResult& job : jobs) {
    const Digest& digest = job.record.summaries[kInterface];
    const auto [known, is_new] =
        positions.try_emplace(digest, static_cast<uint32_t>(checked.interfaces.size()));
    if (is_new) checked.interfaces.push_back(ReadInterfaceSummary(state.summaries.at(digest)));
    checked.interface_of_job.push_back(known->second);
  }
  PipelineChecker checker(plan, checked);
  for (const Pipeline& pipeline : plan.pipelines())
    checked.has_failed.push_back(checker.Check(pipeline));
  return checked;
}

}  // namespace glslang_ext::batch
