#pragma once

#include <set>
#include <string>
#include <vector>

#include "SPIRV/module/module.h"

namespace glslang_ext::test {

// A variable or block member that outlives an invocation.
struct ResourceOrigin {
  std::string name;
  bool is_whole_block = false;
  std::set<spv::Decoration> decorations;  // Of every variable, parameter and member on the way.
};

// All that the pointer or handle `id` may stand for, over every call of its function. Nothing for
// an invocation's own memory, or for a heap.
std::vector<ResourceOrigin> ResourceOriginsOf(const spirv::Module& module, spv::Id id);

}  // namespace glslang_ext::test
