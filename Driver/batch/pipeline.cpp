#include "Driver/batch/pipeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "Driver/batch/json.h"
#include "SPIRV/link/matching.h"

namespace glslang_ext::batch {
namespace {

// With `-S`, one source may be several stages.
using SetsByStage = std::map<Stage, std::vector<uint32_t>>;

// The first cannot run without the second.
constexpr std::pair<Stage, Stage> kNeeds[] = {{Stage::kTessControl, Stage::kTessEvaluation},
                                              {Stage::kTessEvaluation, Stage::kTessControl},
                                              {Stage::kTask, Stage::kMesh}};

std::optional<Failure> CheckBeside(const Pipeline::Source& source, Stage stage,
                                   const std::map<Stage, std::string>& present) {
  for (const auto& [other, path] : present) {
    if (stage == other ? stage >= Stage::kRayGeneration : spirv::CanShareAPipeline(stage, other))
      continue;
    return FailureAt(source.place,
                     fmt::format("one pipeline cannot have both the {} stage `{}` and the {} stage "
                                 "`{}`",
                                 ToString(other), path, ToString(stage), source.path));
  }
  return std::nullopt;
}

std::optional<Failure> FindStagesOf(Pipeline& pipeline,
                                    const std::map<std::string_view, SetsByStage>& by_source) {
  std::map<Stage, std::string> present;
  std::set<std::string_view> seen;
  std::multimap<std::pair<bool, Stage>, const std::vector<uint32_t>*> in_order;
  for (const Pipeline::Source& source : pipeline.sources) {
    const auto found = by_source.find(source.path);
    if (found == by_source.end())
      return FailureAt(source.place, "no entry of `shaders` has the source `" + source.path + '`');
    if (!seen.insert(source.path).second) {
      if (found->second.size() > 1) continue;
      return FailureAt(source.place, "this pipeline has `" + source.path + "` twice");
    }
    for (const auto& [stage, sets] : found->second) {
      if (auto failure = CheckBeside(source, stage, present)) return failure;
      present.emplace(stage, source.path);
      in_order.emplace(std::pair(stage == Stage::kFragment, stage), &sets);
    }
  }
  for (const auto& [stage, needed] : kNeeds) {
    if (!present.contains(stage) || present.contains(needed)) continue;
    return FailureAt(pipeline.place, fmt::format("this pipeline has a {} stage, but no {} stage",
                                                 ToString(stage), ToString(needed)));
  }
  for (const auto& [rank, sets] : in_order) pipeline.stages.push_back(*sets);
  return std::nullopt;
}

}  // namespace

std::optional<Failure> FindStages(std::span<Pipeline> pipelines, std::span<const ShaderSet> sets) {
  if (pipelines.empty()) return std::nullopt;
  std::map<std::string_view, SetsByStage> by_source;
  for (uint32_t i = 0; i < sets.size(); ++i) by_source[sets[i].source][sets[i].stage].push_back(i);
  for (Pipeline& pipeline : pipelines) {
    if (auto failure = FindStagesOf(pipeline, by_source)) return failure;
  }
  return std::nullopt;
}

}  // namespace glslang_ext::batch
