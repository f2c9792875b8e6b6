#pragma once

#include <cstdint>
#include <optional>
#include <spirv/unified1/spirv.hpp>
#include <string_view>

namespace glslang_ext::spirv {

// An instruction on 32-bit integers or booleans that a formula may hold.
struct IntegerOperation {
  spv::Op opcode;
  uint8_t arity;
  std::string_view c_expression;  // On uint32_t operands, written {0}, {1} and {2}.
  // Nothing where SPIR-V leaves the result undefined.
  std::optional<uint32_t> (*fold)(uint32_t a, uint32_t b, uint32_t c);
};

// Null if there is none.
const IntegerOperation* FindIntegerOperation(spv::Op opcode);

}  // namespace glslang_ext::spirv
