#pragma once

#include <vector>

#include "SPIRV/module/builder.h"
#include "glslang-ext/ast/program.h"
#include "glslang-ext/types/layout.h"

namespace glslang_ext::spirv {

// The indices of an access chain, last first. Places that start alike share their links.
struct IndexLink {
  Id index;
  const IndexLink* previous;
};

struct HeapAddress;

// Something that can be loaded, stored or selected from, with all its indices already evaluated.
// Locals, bound resources, heaps and buffer references are all reached through this one value.
struct Place {
  static Place OfValue(const Type* type, Id value) {
    return {.type = type, .base = value, .is_value = true};
  }

  const Type* type = nullptr;  // Before `swizzle`.
  Id base = 0;
  bool is_value = false;     // `base` is the thing itself, and no pointer.
  Id untyped_base_type = 0;  // Set if `base` is an untyped pointer.
  spv::StorageClass storage = spv::StorageClassFunction;
  const IndexLink* indices = nullptr;
  const HeapAddress* address = nullptr;  // In an emulated heap, in place of `base` and `indices`.
  Swizzle swizzle{};                     // Of two components or more, or none.
  Layout layout;
  bool is_strided_column = false;  // A column of a row-major matrix.
  QualifierSet memory;
  uint32_t format = 0;     // Of a storage image.
  uint32_t alignment = 0;  // Behind a buffer reference.
  bool is_in_heap = false;
  bool is_nonuniform = false;
  bool is_constant = false;  // A value that is a constant instruction.
};

// The way from a variable to something opaque in it. SPIR-V cannot pass a pointer into a heap or
// an array of descriptors, so a callee gets the indices, and is emitted once for each such way.
struct Path {
  struct Step {
    uint32_t member = 0;
    Id index = 0;  // A uint; 0 for a member.
  };

  const Variable* root = nullptr;
  std::vector<Step> steps;
  bool is_nonuniform = false;
  // A callee that assigns to the plain members of a struct has a copy of them, in which each opaque
  // part is a placeholder. This is that copy, which stands for the first `copied_steps` steps.
  Place copy;
  size_t copied_steps = 0;
};

}  // namespace glslang_ext::spirv
