#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "Driver/batch/plan.h"

namespace glslang_ext::batch {

// The ways to take one permutation of each stage of a pipeline so that they agree on the macros
// they share. They are never listed: jobs that are alike in those macros and in their interface
// count as one, and two stages are joined through an index.
class Combinations {
 public:
  // Jobs, by their own interface and the one that they meet.
  using JobsByInterfaces = std::map<std::pair<uint32_t, uint32_t>, std::vector<uint32_t>>;
  using Judge = std::function<bool(uint32_t interface, uint32_t other)>;

  Combinations(const Plan& plan, const Pipeline& pipeline,
               const std::function<uint32_t(uint32_t job)>& interface_of);

  bool HasAny();
  // The jobs of `stage` that are in a combination with a job of `other` for which `is_bad`.
  JobsByInterfaces FindBad(size_t stage, size_t other, const Judge& is_bad);

 private:
  // For each macro that stages share, the number of its value; 0 leaves it open.
  using Values = std::vector<uint32_t>;
  using Mask = std::vector<bool>;

  struct Row {
    Values values;
    std::vector<uint32_t> jobs;
  };
  using RowsByInterface = std::map<uint32_t, std::vector<const Row*>>;

  // The rows of a stage that have the same macros.
  struct Branch {
    std::map<std::pair<Values, uint32_t>, Row> rows;  // With the interface.
    // By the macros that are known, and then by their values. Each is made when first needed.
    std::map<Mask, std::map<Values, RowsByInterface>> indices;
  };

  std::vector<const RowsByInterface*> Agreeing(size_t stage, const Values& known);
  bool CanComplete(const Values& known, size_t next, size_t skipped, size_t also_skipped);

  std::vector<std::map<Mask, Branch>> stages_;
  std::vector<size_t> constrained_;  // The stages that share a macro.
  size_t macro_count_ = 0;
  int64_t steps_left_;
};

}  // namespace glslang_ext::batch
