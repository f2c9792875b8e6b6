#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "Driver/batch/shader_set.h"
#include "glslang-ext/api/result.h"

namespace glslang_ext::batch {

// Stages that run together.
struct Pipeline {
  struct Source {
    std::string place;
    std::string path;
  };

  std::string place;
  std::string name;
  std::vector<Source> sources;
  // For each stage, the sets whose jobs are its permutations. In the order in which they run.
  std::vector<std::vector<uint32_t>> stages;
};

// Fills in `stages`. Fails, with a place, unless Vulkan has a pipeline of those stages.
std::optional<Failure> FindStages(std::span<Pipeline> pipelines, std::span<const ShaderSet> sets);

}  // namespace glslang_ext::batch
