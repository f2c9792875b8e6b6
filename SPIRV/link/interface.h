#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "SPIRV/inspect/reflection.h"
#include "glslang-ext/api/result.h"
#include "glslang-ext/api/target.h"

// What a stage shares with the others of a pipeline, as plain data that outlives its module.
// Matching needs no name, so a stripped or optimised module gives the same verdicts.
namespace glslang_ext::spirv {

// An input or output other than a built-in. A struct or block gives one for each member.
struct Varying {
  auto operator<=>(const Varying&) const = default;

  uint32_t location = 0;
  uint32_t component = 0;
  uint64_t location_count = 1;
  // As in GLSL, without the array over vertices, and with a struct as its parts: "{vec3, int}[2]".
  std::string type;
  uint32_t vector_size = 0;  // 0 unless it is a vector.
  std::string scalar;        // Of a vector.
  bool is_patch = false;
  bool is_per_primitive = false;
  bool is_used = false;
  // Of the struct that it is a member of; 0 for a variable. The members lie in a row in the list.
  uint32_t member_count = 0;
  uint32_t member = 0;
  std::string name;  // Empty if the module has none.
};

// A resource that the code uses.
struct BoundDescriptor {
  auto operator<=>(const BoundDescriptor&) const = default;

  uint32_t set;
  uint32_t binding;
  ResourceKind kind;
  std::string name;
  uint32_t count = 1;       // With specialization constants at their defaults; 0 if it is unsized.
  bool is_mutable = false;  // A module does not say so; whoever has emulated its heaps may.
};

// The bytes of the push constants that a block takes, widened to whole words.
struct PushRange {
  auto operator<=>(const PushRange&) const = default;

  uint32_t bank;
  uint64_t begin;
  uint64_t end;
};

struct StageInterface {
  auto operator<=>(const StageInterface&) const = default;

  Stage stage;
  std::vector<Varying> inputs;
  std::vector<Varying> outputs;
  std::vector<BoundDescriptor> descriptors;  // By set and binding.
  std::vector<PushRange> push_ranges;
};

// Of the module's first entry point, which is of this stage.
Result<StageInterface> ReadStageInterface(std::span<const uint32_t> words, Stage stage);

}  // namespace glslang_ext::spirv
