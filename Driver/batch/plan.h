#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "Driver/batch/pipeline.h"
#include "Driver/batch/shader_set.h"
#include "glslang-ext/api/result.h"

// Which jobs there are, and what each one's files are called.
namespace glslang_ext::batch {

constexpr std::string_view kIndexName = "index.json";
// The folder, within the output folder, of the state, the lock and unfinished files.
constexpr std::string_view kPrivateFolder = ".glslang-ext";
constexpr std::string_view kStateName = ".glslang-ext/state";

// What a job writes. The values index a PerProduct.
enum Product : uint8_t { kModule, kReflection, kHeader };
constexpr Product kProducts[] = {kModule, kReflection, kHeader};
template <typename T>
using PerProduct = std::array<T, std::size(kProducts)>;

std::string FileName(std::string_view module, Product product);

// Why `name` may not be written in an output folder; empty if it may.
std::string_view FaultOfName(std::string_view name);

struct Job {
  uint32_t set;
  uint32_t combination;  // Counts all of the set's choices, with the last axis changing fastest.
  std::string module;
};

class Plan {
 public:
  // Fails, with the place of a set, unless each file has its own name inside the output folder.
  static Result<Plan> Make(std::vector<ShaderSet> sets, PerProduct<bool> wanted,
                           std::vector<Pipeline> pipelines = {});

  const std::vector<ShaderSet>& sets() const { return sets_; }
  // Those of one set lie together.
  const std::vector<Job>& jobs() const { return jobs_; }
  bool wants(Product product) const { return wanted_[product]; }
  const std::vector<Pipeline>& pipelines() const { return pipelines_; }
  bool IsInPipeline(uint32_t set) const { return is_in_pipeline_[set]; }

  std::span<const Job> JobsOf(uint32_t set) const;
  // Cuts positions of jobs wherever the set changes.
  std::vector<std::span<const uint32_t>> SplitBySet(std::span<const uint32_t> jobs) const;
  Choice ChoiceOf(const Job& job) const;
  // "RADIUS=1, HDR undefined"
  std::string DescribeMacros(const Job& job) const;
  // These take positions of jobs of one set. The axes that have several values, but only one there.
  std::vector<size_t> SharedAxes(std::span<const uint32_t> jobs) const;
  std::string DescribeSharedMacros(std::span<const uint32_t> jobs) const;
  // "`blur.comp` (RADIUS=1)"
  std::string Describe(const Job& job) const;
  // Null if no job writes the file `name`, in any case that the system takes for the same.
  const Job* WriterOf(std::string_view name) const;

 private:
  std::optional<Failure> AddJobs(uint32_t set_index, uint64_t& text_bytes);
  std::optional<Failure> CheckNames(const Job& job) const;
  const Job* FirstWithModule(std::string_view name) const;

  std::vector<ShaderSet> sets_;
  PerProduct<bool> wanted_{};
  std::vector<Pipeline> pipelines_;
  std::vector<bool> is_in_pipeline_;  // For each set.
  std::vector<Job> jobs_;
  std::vector<uint32_t> by_module_;  // Positions in `jobs_`, in the order of their names.
};

// "RADIUS=1" or "HDR undefined"
std::string DescribeMacro(const Axis& axis, uint32_t value);

}  // namespace glslang_ext::batch
