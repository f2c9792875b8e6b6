#include "Driver/batch/pipeline_layout.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "Driver/batch/json.h"
#include "SPIRV/link/matching.h"
#include "glslang-ext/api/files.h"

namespace glslang_ext::batch {
namespace {

using spirv::ResourceKind;
using Strings = std::vector<std::string>;
// The interfaces of each stage.
using Interfaces = std::map<Stage, std::set<uint32_t>>;

struct Binding {
  Interfaces users;
  std::set<ResourceKind> kinds;
  std::set<uint32_t> counts;
  std::string name;
};

struct VertexInput {
  Interfaces users;
  const spirv::Varying* varying = nullptr;
};

std::string List(const Strings& items) { return fmt::format("[{}]", fmt::join(items, ", ")); }

std::string Rows(const Strings& items) {
  return items.empty() ? "[]"
                       : fmt::format("[\n        {}\n      ]", fmt::join(items, ",\n        "));
}

class MergedLayout {
 public:
  void Add(uint32_t number, const spirv::StageInterface& module) {
    const Stage stage = module.stage;
    if (!all_[stage].insert(number).second) return;
    for (const spirv::BoundDescriptor& it : module.descriptors) {
      const auto type = it.is_mutable ? std::nullopt : std::optional(WidestTypeFor(it.kind));
      Binding& binding = bindings_[{it.set, it.binding, type}];
      binding.users[stage].insert(number);
      binding.kinds.insert(it.kind);
      binding.counts.insert(it.count);
      if (binding.name.empty()) binding.name = it.name;
    }
    // Vulkan allows a stage in only one range.
    for (const spirv::PushRange& it : module.push_ranges) {
      spirv::PushRange& range = push_ranges_.try_emplace({stage, it.bank}, it).first->second;
      range = {it.bank, std::min(range.begin, it.begin), std::max(range.end, it.end)};
    }
    if (stage != Stage::kVertex) return;
    for (const spirv::Varying& it : module.inputs) {
      VertexInput& input = inputs_[{it.location, it.component, it.type}];
      input.users[stage].insert(number);
      if (!input.varying) input.varying = &it;
    }
  }

  std::string AsJson() const {
    return fmt::format(
        "\"bindings\": {},\n      \"push_constants\": {},\n      \"vertex_inputs\": {}",
        Rows(Bindings()), Rows(PushRanges()), Rows(VertexInputs()));
  }

 private:
  // Nothing if every permutation of the stages that have it has it.
  std::string Condition(const Interfaces& users) const {
    std::set<uint32_t> numbers;
    bool is_everywhere = true;
    for (const auto& [stage, own] : users) {
      numbers.insert(own.begin(), own.end());
      is_everywhere &= own.size() == all_.at(stage).size();
    }
    return is_everywhere ? "" : fmt::format(R"(, "interfaces": [{}])", fmt::join(numbers, ", "));
  }

  Strings Bindings() const {
    Strings rows;
    for (const auto& [key, it] : bindings_) {
      const auto& [set, number, widest] = key;
      Strings kinds;
      for (const ResourceKind kind : it.kinds) kinds.push_back(QuoteJson(ToString(kind)));
      const std::string type = !widest            ? R"("mutable", "mutable_types": )" + List(kinds)
                               : kinds.size() > 1 ? QuoteJson(ToString(*widest))
                                                  : kinds.front();
      Strings stages;
      for (const auto& [stage, own] : it.users) stages.push_back(QuoteJson(StageSuffix(stage)));
      rows.push_back(fmt::format(
          R"({{"set": {}, "binding": {}, "name": {}, "type": {}, "count": {}, "stages": {}{}}})",
          set, number, QuoteJson(it.name), type,
          it.counts.contains(0) ? "null" : std::to_string(*it.counts.rbegin()), List(stages),
          Condition(it.users)));
    }
    return rows;
  }

  Strings PushRanges() const {
    std::map<std::tuple<uint32_t, uint64_t, uint64_t>, Strings> stages_by_range;
    for (const auto& [key, it] : push_ranges_)
      stages_by_range[{it.bank, it.begin, it.end}].push_back(QuoteJson(StageSuffix(key.first)));
    Strings rows;
    for (const auto& [range, stages] : stages_by_range) {
      const auto& [bank, begin, end] = range;
      rows.push_back(fmt::format(R"({{"offset": {}, "size": {}, "stages": {}{}}})", begin,
                                 end - begin, List(stages),
                                 bank != 0 ? fmt::format(R"(, "bank": {})", bank) : ""));
    }
    return rows;
  }

  Strings VertexInputs() const {
    Strings rows;
    for (const auto& [key, input] : inputs_) {
      const spirv::Varying& it = *input.varying;
      rows.push_back(fmt::format(
          R"({{"location": {}, "component": {}, "name": {}, "type": {}, "location_count": {}{}}})",
          it.location, it.component, QuoteJson(it.name), QuoteJson(it.type), it.location_count,
          Condition(input.users)));
    }
    return rows;
  }

  Interfaces all_;
  // By set, binding and the one type that serves it, which a mutable one lacks.
  std::map<std::tuple<uint32_t, uint32_t, std::optional<ResourceKind>>, Binding> bindings_;
  std::map<std::pair<Stage, uint32_t>, spirv::PushRange> push_ranges_;  // With the bank.
  std::map<std::tuple<uint32_t, uint32_t, std::string>, VertexInput> inputs_;
};

}  // namespace

std::string PipelineAsJson(const Plan& plan, const CheckedPipelines& checked, size_t position) {
  const Pipeline& pipeline = plan.pipelines()[position];
  Strings sources;
  for (const Pipeline::Source& source : pipeline.sources) sources.push_back(QuoteJson(source.path));
  std::string rest = R"("failed": true)";
  if (!checked.has_failed[position]) {
    MergedLayout layout;
    for (const std::vector<uint32_t>& sets : pipeline.stages) {
      for (const uint32_t number : checked.InterfacesOf(plan, sets))
        layout.Add(number, checked.interfaces[number]);
    }
    rest = layout.AsJson();
  }
  return fmt::format("    {{\n      \"name\": {},\n      \"stages\": {},\n      {}\n    }}",
                     QuoteJson(pipeline.name), List(sources), rest);
}

}  // namespace glslang_ext::batch
