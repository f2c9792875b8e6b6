#include "Driver/batch/combinations.h"

#include <algorithm>
#include <optional>
#include <set>

namespace glslang_ext::batch {
namespace {

using Value = std::optional<std::string>;

// Whether some permutations leave a choice for each further stage is a search, which a manifest can
// make as hard as it likes. Past this, the answer is yes, so that no mismatch is overlooked.
constexpr int64_t kMaxSteps = 2'000'000;

// What tells a stage's jobs apart in one of its sets: a macro of `permutations`, or a constant.
struct Macro {
  std::optional<size_t> axis;
  Value value;
};
using Macros = std::map<std::string, Macro>;

std::map<std::string, Value> ConstantsOf(const ShaderSet& set) {
  std::map<std::string, Value> constants(set.own_macros.begin(), set.own_macros.end());
  if (const HeapEmulation& it = set.options.heap_emulation; it.is_on()) {
    constants["--emulate-heaps"] = std::to_string(static_cast<int>(it.form)) + ' ' +
                                   std::to_string(it.set) + ' ' + std::to_string(it.slot);
  }
  return constants;
}

// Several entries of one source are permutations by what their flags differ in.
std::vector<Macros> MacrosOfStage(const Plan& plan, std::span<const uint32_t> sets) {
  std::vector<std::map<std::string, Value>> constants;
  std::map<std::pair<std::string, Value>, size_t> counts;
  for (const uint32_t set : sets) {
    for (const auto& it : constants.emplace_back(ConstantsOf(plan.sets()[set]))) ++counts[it];
  }
  std::set<std::string> differing;
  for (const auto& [constant, count] : counts) {
    if (count != sets.size()) differing.insert(constant.first);
  }
  std::vector<Macros> all(sets.size());
  for (size_t i = 0; i < sets.size(); ++i) {
    for (const std::string& name : differing) all[i][name].value = constants[i][name];
    const std::vector<Axis>& axes = plan.sets()[sets[i]].axes;
    for (size_t axis = 0; axis < axes.size(); ++axis) all[i][axes[axis].macro].axis = axis;
  }
  return all;
}

// Each with its position.
std::map<std::string, size_t> SharedMacros(const std::vector<std::vector<Macros>>& stages) {
  std::map<std::string, size_t> first_stages;
  std::map<std::string, size_t> shared;
  for (size_t stage = 0; stage < stages.size(); ++stage) {
    for (const Macros& macros : stages[stage]) {
      for (const auto& [name, macro] : macros) {
        if (first_stages.emplace(name, stage).first->second != stage)
          shared.emplace(name, shared.size());
      }
    }
  }
  return shared;
}

std::vector<uint32_t> Join(std::vector<uint32_t> known, const std::vector<uint32_t>& more) {
  for (size_t i = 0; i < known.size(); ++i) known[i] = std::max(known[i], more[i]);
  return known;
}

std::vector<uint32_t> Only(const std::vector<bool>& mask, std::vector<uint32_t> values) {
  for (size_t i = 0; i < values.size(); ++i) values[i] = mask[i] ? values[i] : 0;
  return values;
}

}  // namespace

Combinations::Combinations(const Plan& plan, const Pipeline& pipeline,
                           const std::function<uint32_t(uint32_t job)>& interface_of)
    : stages_(pipeline.stages.size()), steps_left_(kMaxSteps) {
  std::vector<std::vector<Macros>> macros;
  for (const std::vector<uint32_t>& sets : pipeline.stages)
    macros.push_back(MacrosOfStage(plan, sets));
  const std::map<std::string, size_t> shared = SharedMacros(macros);
  macro_count_ = shared.size();
  std::map<Value, uint32_t> numbers;
  const auto number_of = [&](const Value& value) {
    return numbers.emplace(value, static_cast<uint32_t>(numbers.size() + 1)).first->second;
  };

  for (size_t stage = 0; stage < stages_.size(); ++stage) {
    for (size_t i = 0; i < macros[stage].size(); ++i) {
      const uint32_t set = pipeline.stages[stage][i];
      struct SharedAxis {
        size_t position;
        size_t axis;
        std::vector<uint32_t> numbers;
      };
      std::vector<SharedAxis> axes;
      Mask mask(macro_count_);
      std::pair<Values, uint32_t> key(Values(macro_count_), 0);
      for (const auto& [name, macro] : macros[stage][i]) {
        const auto found = shared.find(name);
        if (found == shared.end()) continue;
        if (constrained_.empty() || constrained_.back() != stage) constrained_.push_back(stage);
        mask[found->second] = true;
        key.first[found->second] = number_of(macro.value);
        if (!macro.axis) continue;
        axes.push_back({found->second, *macro.axis});
        for (const MacroValue& value : plan.sets()[set].axes[*macro.axis].values)
          axes.back().numbers.push_back(number_of(value.text));
      }
      Branch& branch = stages_[stage][mask];
      for (const Job& job : plan.JobsOf(set)) {
        const Choice choice = axes.empty() ? Choice() : plan.ChoiceOf(job);
        for (const SharedAxis& it : axes) key.first[it.position] = it.numbers[choice[it.axis]];
        const auto index = static_cast<uint32_t>(&job - plan.jobs().data());
        key.second = interface_of(index);
        Row& row = branch.rows[key];
        if (row.jobs.empty()) row.values = key.first;
        row.jobs.push_back(index);
      }
    }
  }
}

std::vector<const Combinations::RowsByInterface*> Combinations::Agreeing(size_t stage,
                                                                         const Values& known) {
  std::vector<const RowsByInterface*> found;
  for (auto& [own, branch] : stages_[stage]) {
    Mask mask = own;
    for (size_t i = 0; i < macro_count_; ++i) mask[i] = own[i] && known[i] != 0;
    auto& index = branch.indices[mask];
    if (index.empty()) {
      for (const auto& [key, row] : branch.rows)
        index[Only(mask, row.values)][key.second].push_back(&row);
    }
    const auto rows = index.find(Only(mask, known));
    if (rows != index.end()) found.push_back(&rows->second);
  }
  return found;
}

// `next` counts among the constrained stages.
bool Combinations::CanComplete(const Values& known, size_t next, size_t skipped,
                               size_t also_skipped) {
  if (next == constrained_.size()) return true;
  const size_t stage = constrained_[next];
  if (stage == skipped || stage == also_skipped)
    return CanComplete(known, next + 1, skipped, also_skipped);
  if (--steps_left_ < 0) return true;
  for (const RowsByInterface* agreeing : Agreeing(stage, known)) {
    for (const auto& [number, rows] : *agreeing) {
      for (const Row* row : rows) {
        if (CanComplete(Join(known, row->values), next + 1, skipped, also_skipped)) return true;
      }
    }
  }
  return false;
}

bool Combinations::HasAny() { return CanComplete(Values(macro_count_), 0, SIZE_MAX, SIZE_MAX); }

Combinations::JobsByInterfaces Combinations::FindBad(size_t stage, size_t other,
                                                     const Judge& is_bad) {
  JobsByInterfaces bad;
  for (const auto& [mask, branch] : stages_[stage]) {
    for (const auto& [key, row] : branch.rows) {
      const Values& values = row.values;
      const auto completes = [&](const Row* partner) {
        return CanComplete(Join(values, partner->values), 0, stage, other);
      };
      for (const RowsByInterface* agreeing : Agreeing(other, values)) {
        for (const auto& [number, partners] : *agreeing) {
          if (!is_bad(key.second, number) ||
              std::none_of(partners.begin(), partners.end(), completes))
            continue;
          std::vector<uint32_t>& jobs = bad[{key.second, number}];
          jobs.insert(jobs.end(), row.jobs.begin(), row.jobs.end());
        }
      }
    }
  }
  return bad;
}

}  // namespace glslang_ext::batch
