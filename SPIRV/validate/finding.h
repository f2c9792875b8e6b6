#pragma once

#include <string>

#include "SPIRV/module/instruction.h"

namespace glslang_ext::spirv {

// A broken rule.
struct Finding {
  const Instruction* instruction;
  std::string message;
  bool is_warning = false;
};

}  // namespace glslang_ext::spirv
