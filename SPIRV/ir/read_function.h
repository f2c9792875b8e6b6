#pragma once

#include <span>

#include "SPIRV/ir/ir_module.h"

// The part of ReadIr that turns basic blocks into a tree.
namespace glslang_ext::spirv {

struct RawInstruction {
  spv::Op opcode() const { return static_cast<spv::Op>(*words & spv::OpCodeMask); }
  // With the result type and the result.
  std::span<uint32_t> operands() const { return {words + 1, next().words}; }
  RawInstruction next() const { return {words + (*words >> spv::WordCountShift)}; }

  uint32_t* words = nullptr;
};

// `marks` has an entry for each id.
Node& ReadNode(IrModule& module, RawInstruction raw, std::span<const Marks> marks);
void ReadFunctions(IrModule& module, std::span<uint32_t> words, std::span<const Marks> marks);

}  // namespace glslang_ext::spirv
