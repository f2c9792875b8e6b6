#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <spirv/unified1/spirv.hpp>
#include <string>
#include <vector>

namespace glslang_ext::spirv {

// One instruction of a Module, whose words it points into. The default is what an undefined id
// names: an OpNop without operands.
struct Instruction {
  spv::Op opcode = spv::OpNop;
  spv::Id type = 0;
  spv::Id result = 0;
  uint32_t index = 0;                  // Its place in Module::instructions().
  std::span<const uint32_t> operands;  // What follows the result type and the result.

  // An operand that is not there reads as 0, which is no id, so that code which meets a malformed
  // instruction finds nothing rather than reading past it.
  uint32_t operand(size_t at) const { return at < operands.size() ? operands[at] : 0; }
  std::span<const uint32_t> operands_from(size_t at) const {
    return operands.subspan(std::min(at, operands.size()));
  }
};

// An operand as one of SPIR-V's enumerations, none of which can hold more than its `Max`.
template <typename Enum>
Enum ToEnum(uint32_t operand) {
  return static_cast<Enum>(std::min<uint32_t>(operand, INT32_MAX));
}

// The literal string at the start of `words`. It takes size() / 4 + 1 of them.
std::string DecodeString(std::span<const uint32_t> words);

struct ResultShape {
  bool has_type = false;
  bool has_result = false;
};
ResultShape ResultShapeOf(spv::Op opcode);
// False for one that is newer than our headers, or that nobody has defined.
bool IsKnownOpcode(spv::Op opcode);

inline bool DeclaresType(const Instruction& instruction) {
  const spv::Op opcode = instruction.opcode;
  return instruction.result && !instruction.type && opcode != spv::OpLabel &&
         opcode != spv::OpString && opcode != spv::OpExtInstImport &&
         opcode != spv::OpDecorationGroup;
}

inline bool IsVariable(spv::Op opcode) {
  return opcode == spv::OpVariable || opcode == spv::OpUntypedVariableKHR;
}
inline bool IsArrayType(spv::Op opcode) {
  return opcode == spv::OpTypeArray || opcode == spv::OpTypeRuntimeArray;
}
inline bool IsPointerType(spv::Op opcode) {
  return opcode == spv::OpTypePointer || opcode == spv::OpTypeUntypedPointerKHR;
}
// An image, sampler, buffer or other opaque type that a descriptor backs.
bool IsDescriptorType(spv::Op opcode);
bool IsAccessChain(spv::Op opcode);
inline bool IsUntypedAccessChain(spv::Op opcode) {
  return opcode == spv::OpUntypedAccessChainKHR || opcode == spv::OpUntypedInBoundsAccessChainKHR ||
         opcode == spv::OpUntypedPtrAccessChainKHR ||
         opcode == spv::OpUntypedInBoundsPtrAccessChainKHR;
}

// The operands of any of the eight access chains.
struct AccessChain {
  explicit AccessChain(const Instruction& chain);

  spv::Id base_type = 0;  // Only an untyped chain states it.
  spv::Id base = 0;
  std::span<const spv::Id> indices;  // Without the Element operand of a pointer chain.
};

// The operands that are ids, of an instruction in a function or of a type, constant or variable.
// Those of an instruction that is not known to take literals are all taken for ids.
std::vector<spv::Id> IdOperands(const Instruction& instruction);

// The enumerants as the specification spells them.
const char* Spell(spv::Op opcode);
const char* Spell(spv::BuiltIn built_in);
const char* Spell(spv::Capability capability);
const char* Spell(spv::ImageFormat format);
const char* Spell(spv::StorageClass storage);

}  // namespace glslang_ext::spirv
