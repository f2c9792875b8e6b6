#pragma once

#include <unordered_set>
#include <vector>

#include "SPIRV/module/module.h"

namespace glslang_ext::spirv {

// What an entry point's code and execution modes name, directly or through calls, types, constants
// and decorations. To be listed in its interface is not enough.
struct Reach {
  static Reach Of(const Module& module, const EntryPointDeclaration& entry_point);

  std::vector<const FunctionDefinition*> functions;  // In the module's order.
  std::unordered_set<spv::Id> ids;                   // Of functions and of what is global.
};

// The constant that is decorated as the WorkgroupSize built-in, if the entry point's stage has
// workgroups; or else 0.
spv::Id FindWorkgroupSizeConstant(const Module& module, const EntryPointDeclaration& entry_point);

}  // namespace glslang_ext::spirv
