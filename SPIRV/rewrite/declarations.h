#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "SPIRV/module/editor.h"

namespace glslang_ext::spirv {

// Adds types and constants to a module that has functions, after those that it has.
class Declarations {
 public:
  Declarations(const Module& module, Editor& editor);

  // Not for structs and arrays, which may be alike and yet distinct.
  spv::Id FindOrAdd(spv::Op opcode, spv::Id type, const std::vector<uint32_t>& operands);
  spv::Id Add(spv::Op opcode, spv::Id type, const std::vector<uint32_t>& operands);

  spv::Id UnsignedConstant(uint32_t value) {
    return FindOrAdd(spv::OpConstant, FindOrAdd(spv::OpTypeInt, 0, {32, 0}), {value});
  }

 private:
  const Module& module_;
  Editor& editor_;
  std::map<std::tuple<spv::Op, spv::Id, std::vector<uint32_t>>, spv::Id> known_;
};

}  // namespace glslang_ext::spirv
