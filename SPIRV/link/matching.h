#pragma once

#include <span>
#include <vector>

#include "SPIRV/link/interface.h"

// Vulkan's rules for the stages of one pipeline. What is found points into the interfaces.
namespace glslang_ext::spirv {

struct VaryingMismatch {
  enum class Kind : uint8_t {
    kMissing,  // `output` overlaps the input's location, or is null.
    kType,
    kRate,     // Per patch or per primitive on one side only.
    kMembers,  // Both are members, of structs that differ.
  };

  Kind kind;
  const Varying* input;
  const Varying* output;
};

// The inputs that `consumer` reads and `producer`, the stage before it, does not provide.
std::vector<VaryingMismatch> MatchVaryings(const StageInterface& producer,
                                           const StageInterface& consumer);

struct DescriptorMismatch {
  const BoundDescriptor* first;
  const BoundDescriptor* second;
};

// The bindings at which no one type of descriptor serves both stages.
std::vector<DescriptorMismatch> MatchDescriptors(const StageInterface& first,
                                                 const StageInterface& second);

// Inputs are compared only if the earlier stage feeds the later.
enum class Compared : uint8_t { kBindings, kBindingsAndReadInputs, kUnreadInputs };

struct StageMismatches {
  bool empty() const { return varyings.empty() && descriptors.empty(); }

  std::vector<VaryingMismatch> varyings;
  std::vector<DescriptorMismatch> descriptors;
};

StageMismatches MatchStages(const StageInterface& earlier, const StageInterface& later,
                            Compared compared);

// Vulkan, "Shader Resource and Descriptor Type Correspondence": a combined image sampler can also
// be used as an image alone, and as a sampler alone.
ResourceKind WidestTypeFor(ResourceKind kind);

// Whether one pipeline can have both stages.
bool CanShareAPipeline(Stage a, Stage b);
// Whether the outputs of `producer` are the inputs of `consumer`, in a pipeline of `stages`.
bool Feeds(Stage producer, Stage consumer, std::span<const Stage> stages);

}  // namespace glslang_ext::spirv
