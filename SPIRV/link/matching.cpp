#include "SPIRV/link/matching.h"

#include <algorithm>
#include <map>

namespace glslang_ext::spirv {
namespace {

using Kind = VaryingMismatch::Kind;

// Vulkan, "Interface Matching". A longer output vector needs `maintenance4`, which 1.3 requires.
bool CanRead(const Varying& input, const Varying& output) {
  return input.type == output.type || (input.vector_size != 0 && input.scalar == output.scalar &&
                                       input.vector_size < output.vector_size);
}

bool HaveOneRate(const Varying& a, const Varying& b) {
  return a.is_patch == b.is_patch && a.is_per_primitive == b.is_per_primitive;
}

std::span<const Varying> MembersAround(const Varying& member) {
  return {&member - member.member, member.member_count};
}

// Two structs match only if every member does, whether it is read or not.
bool HaveOneStruct(const Varying& input, const Varying& output) {
  const std::span inputs = MembersAround(input);
  const std::span outputs = MembersAround(output);
  return std::equal(inputs.begin(), inputs.end(), outputs.begin(), outputs.end(),
                    [](const Varying& in, const Varying& out) {
                      return in.location == out.location && in.component == out.component &&
                             CanRead(in, out);
                    });
}

// The output that starts where the input does, or else one that takes some of its location.
const Varying* FindOutput(std::span<const Varying> outputs, const Varying& input) {
  const Varying* best = nullptr;
  int best_rank = 0;
  for (const Varying& output : outputs) {
    if (input.location < output.location ||
        input.location - output.location >= output.location_count)
      continue;
    const bool starts_there =
        output.location == input.location && output.component == input.component;
    const int rank = starts_there ? (HaveOneRate(input, output) ? 3 : 2) : 1;
    if (rank <= best_rank) continue;
    best = &output;
    best_rank = rank;
  }
  return best;
}

std::optional<Kind> FaultOf(const Varying& input, const Varying* output) {
  if (output == nullptr || output->location != input.location ||
      output->component != input.component)
    return Kind::kMissing;
  if (!HaveOneRate(input, *output)) return Kind::kRate;
  if (!CanRead(input, *output)) return Kind::kType;
  if (input.member_count != 0 && output->member_count != 0 && !HaveOneStruct(input, *output))
    return Kind::kMembers;
  return std::nullopt;
}

std::vector<VaryingMismatch> MatchInputs(const StageInterface& producer,
                                         const StageInterface& consumer, bool are_read) {
  std::vector<VaryingMismatch> mismatches;
  for (size_t i = 0; i < consumer.inputs.size(); ++i) {
    const Varying& input = consumer.inputs[i];
    if (input.is_used != are_read) continue;
    const Varying* output = FindOutput(producer.outputs, input);
    const std::optional<Kind> fault = FaultOf(input, output);
    if (!fault) continue;
    mismatches.push_back({*fault, &input, output});
    // One for each struct.
    if (input.member_count != 0) i += input.member_count - input.member - 1;
  }
  return mismatches;
}

using Bindings = std::map<std::pair<uint32_t, uint32_t>, std::vector<const BoundDescriptor*>>;

Bindings ByBinding(const StageInterface& interface) {
  Bindings bindings;
  for (const BoundDescriptor& it : interface.descriptors)
    bindings[{it.set, it.binding}].push_back(&it);
  return bindings;
}

bool IsOfVertices(Stage stage) { return stage < Stage::kFragment; }
bool IsOfMeshes(Stage stage) { return stage == Stage::kTask || stage == Stage::kMesh; }

}  // namespace

std::vector<VaryingMismatch> MatchVaryings(const StageInterface& producer,
                                           const StageInterface& consumer) {
  return MatchInputs(producer, consumer, /*are_read=*/true);
}

std::vector<DescriptorMismatch> MatchDescriptors(const StageInterface& first,
                                                 const StageInterface& second) {
  std::vector<DescriptorMismatch> mismatches;
  const Bindings firsts = ByBinding(first);
  for (const auto& [place, seconds] : ByBinding(second)) {
    const auto found = firsts.find(place);
    if (found == firsts.end()) continue;
    // A stage may have several types at one binding, as a mutable descriptor allows.
    const bool share_a_type =
        std::find_first_of(seconds.begin(), seconds.end(), found->second.begin(),
                           found->second.end(),
                           [](const BoundDescriptor* a, const BoundDescriptor* b) {
                             return (a->is_mutable && b->is_mutable) ||
                                    WidestTypeFor(a->kind) == WidestTypeFor(b->kind);
                           }) != seconds.end();
    if (!share_a_type) mismatches.push_back({found->second.front(), seconds.front()});
  }
  return mismatches;
}

StageMismatches MatchStages(const StageInterface& earlier, const StageInterface& later,
                            Compared compared) {
  if (compared == Compared::kUnreadInputs) return {MatchInputs(earlier, later, /*are_read=*/false)};
  if (compared == Compared::kBindings) return {{}, MatchDescriptors(earlier, later)};
  return {MatchVaryings(earlier, later), MatchDescriptors(earlier, later)};
}

ResourceKind WidestTypeFor(ResourceKind kind) {
  return kind == ResourceKind::kSampledImage || kind == ResourceKind::kSampler
             ? ResourceKind::kCombinedImageSampler
             : kind;
}

bool CanShareAPipeline(Stage a, Stage b) {
  if (a > b) std::swap(a, b);
  if (a == Stage::kCompute || b == Stage::kCompute) return false;
  if (b >= Stage::kRayGeneration) return a >= Stage::kRayGeneration;
  return !IsOfVertices(a) || !IsOfMeshes(b);
}

bool Feeds(Stage producer, Stage consumer, std::span<const Stage> stages) {
  if (producer == Stage::kMesh) return consumer == Stage::kFragment;
  return producer < consumer && consumer <= Stage::kFragment &&
         std::none_of(stages.begin(), stages.end(),
                      [&](Stage stage) { return producer < stage && stage < consumer; });
}

}  // namespace glslang_ext::spirv
