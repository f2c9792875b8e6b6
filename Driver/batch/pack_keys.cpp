#include "Driver/batch/pack_keys.h"

#include <algorithm>
#include <map>
#include <set>

namespace glslang_ext::batch {
namespace {

std::string KeyOf(const Plan& plan, const Job& job, bool has_own_macros) {
  const ShaderSet& set = plan.sets()[job.set];
  const Choice choice = plan.ChoiceOf(job);
  std::vector<std::string> macros;
  for (size_t i = 0; i < choice.size(); ++i) {
    if (set.axes[i].values[choice[i]].text) macros.push_back(DescribeMacro(set.axes[i], choice[i]));
  }
  if (has_own_macros) {
    for (const auto& [name, value] : set.own_macros) macros.push_back(name + '=' + value);
  }
  std::sort(macros.begin(), macros.end());
  std::string key = set.source + '\0';
  for (const std::string& macro : macros) key.append(macro) += '\0';
  return key;
}

// Gives keys to the jobs of one source, and returns those that get none. A key that two different
// jobs want goes to neither: first those of `permutations` alone, and then those with the macros of
// an entry's own flags.
std::vector<uint32_t> AddKeys(const Plan& plan, std::span<const uint32_t> sets,
                              std::map<std::string, uint32_t>& keys) {
  std::set<uint32_t> keyless;
  const auto set_of = [&](uint32_t job) { return &plan.sets()[plan.jobs()[job].set]; };
  for (const bool has_own_macros : {false, true}) {
    std::map<std::string, std::vector<uint32_t>> wanted;
    for (const uint32_t set : sets) {
      if (has_own_macros && sets.size() == 1 && plan.sets()[set].own_macros.empty()) return {};
      for (const Job& job : plan.JobsOf(set)) {
        const auto index = static_cast<uint32_t>(&job - plan.jobs().data());
        wanted[KeyOf(plan, job, has_own_macros)].push_back(index);
        if (!has_own_macros && sets.size() > 1) keyless.insert(index);
      }
    }
    for (const auto& [key, jobs] : wanted) {
      const ShaderSet* first = set_of(jobs.front());
      const auto is_equal = [&](uint32_t job) { return set_of(job)->flags == first->flags; };
      if (!std::all_of(jobs.begin(), jobs.end(), is_equal)) continue;
      if (!keys.emplace(key, jobs.front()).second) continue;
      for (const uint32_t job : jobs) keyless.erase(job);
    }
  }
  return {keyless.begin(), keyless.end()};
}

std::map<std::string_view, std::vector<uint32_t>> SetsBySource(const Plan& plan) {
  std::map<std::string_view, std::vector<uint32_t>> sets;
  for (uint32_t i = 0; i < plan.sets().size(); ++i) sets[plan.sets()[i].source].push_back(i);
  return sets;
}

}  // namespace

std::vector<PackKey> PackKeysOf(const Plan& plan) {
  std::map<std::string, uint32_t> keys;
  std::vector<uint32_t> keyless;
  for (const auto& [source, sets] : SetsBySource(plan)) {
    for (const uint32_t job : AddKeys(plan, sets, keys)) keyless.push_back(job);
  }
  for (const uint32_t job : keyless) keys.emplace(plan.jobs()[job].module + '\0', job);
  std::vector<PackKey> all;
  all.reserve(keys.size());
  while (!keys.empty()) {
    auto node = keys.extract(keys.begin());
    all.push_back({std::move(node.key()), node.mapped()});
  }
  return all;
}

std::optional<Failure> CheckPackKeys(const Plan& plan, std::vector<ProjectDiagnostic>& findings) {
  const auto sets_by_source = SetsBySource(plan);
  for (const auto& [source, sets] : sets_by_source) {
    if (sets.size() == 1) continue;
    std::map<std::string, uint32_t> keys;
    const std::vector<uint32_t> keyless = AddKeys(plan, sets, keys);
    if (keyless.empty()) continue;
    for (const uint32_t job : keyless) {
      const std::string& output = plan.jobs()[job].module;
      if (!sets_by_source.contains(output)) continue;
      return Failure{"only its name tells the output `" + output + "` from other modules of `" +
                     std::string(source) + "` in the pack, but that is also a source's name; " +
                     "give its entry another `output`, or a macro of its own"};
    }
    findings.push_back(
        {{Severity::kWarning, "ambiguous-pack-key",
          "several entries compile this source with the same macros but other flags, so the pack "
          "has them only under their outputs' names, such as `" +
              plan.jobs()[keyless.front()].module + "`; a macro would tell them apart",
          std::string(source)}});
  }
  return std::nullopt;
}

}  // namespace glslang_ext::batch
