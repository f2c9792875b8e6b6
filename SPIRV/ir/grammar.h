#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <spirv/unified1/spirv.hpp>

namespace glslang_ext::spirv {

// Which of an instruction's operands are ids: a bit for each, and the last bit for all the rest.
class IdMask {
 public:
  static constexpr size_t kLastBit = 15;

  constexpr IdMask() = default;
  constexpr explicit IdMask(uint16_t bits) : bits_(bits) {}

  bool Has(size_t operand) const { return (bits_ >> std::min(operand, kLastBit) & 1) != 0; }

 private:
  uint16_t bits_ = UINT16_MAX;
};

struct ResultWords {
  bool has_type;
  bool has_id;
};
ResultWords ResultWordsOf(spv::Op opcode);

// `operands` are what follows the result. Not for OpSwitch and OpEntryPoint, in which a literal of
// any length comes before an id.
IdMask IdMaskOf(spv::Op opcode, std::span<const uint32_t> operands);

}  // namespace glslang_ext::spirv
