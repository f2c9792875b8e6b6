#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "SPIRV/analysis/names.h"
#include "SPIRV/analysis/origins.h"

namespace glslang_ext::spirv {

// What is done with some memory, or with the resource behind a handle. Loading the handle itself
// or asking for a size is none of these.
struct Usage {
  bool reads = false;
  bool writes = false;
  bool is_atomic = false;
  bool samples = false;   // Or fetches: what only a sampled image allows.
  bool compares = false;  // With a depth reference.

  Usage& operator|=(const Usage& other);
};

// One instruction acting on one of the places that its operand may come from.
struct Use {
  const Instruction* instruction;
  const Origin* origin;
  spv::Id data_type;  // What the instruction takes to lie at a pointer, or 0.
  Usage usage;
};

// In the order of the instructions.
std::vector<Use> FindUses(const PointerOrigins& origins);

// Whether the variable, a member or the buffer pointer on the way to `origin` has `decoration`.
bool IsDecoratedOnPath(const Module& module, const Origin& origin, spv::Decoration decoration);

// Whether `origin` lies in a uniform buffer. The Uniform class also has storage buffers in it.
bool IsInUniformBuffer(const Module& module, const Origin& origin);

struct Contradiction {
  std::string message;  // Names the resource.
  // A read of a NonReadable buffer, which glslang emits where a `writeonly` member is an argument
  // of a built-in function. Such shaders are in use, so it is only worth a warning.
  bool is_tolerated;
};

// Whether `use` does what its resource's declaration rules out.
std::optional<Contradiction> FindContradiction(const PointerOrigins& origins, const Names& names,
                                               const Use& use);

}  // namespace glslang_ext::spirv
