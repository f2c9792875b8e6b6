#pragma once

#include <map>
#include <optional>
#include <utility>

#include "SPIRV/analysis/descriptor_sizes.h"
#include "SPIRV/analysis/formula.h"
#include "SPIRV/analysis/names.h"
#include "SPIRV/analysis/origins.h"

namespace glslang_ext::spirv {

// The integer values of a module, and the offsets and strides made of them, as formulas. A value
// that is loaded from memory becomes a symbol that is named after its place.
class Values {
 public:
  // The sizes that are known become constants, and the others symbols.
  Values(const PointerOrigins& origins, const Names& names, const DescriptorSizes& sizes,
         Formulas& formulas);

  // `component` chooses within a vector.
  Formula Of(spv::Id value, uint32_t component = 0) { return Compute(value, component, 0); }

  Formula SizeOfDescriptor(spv::Op type_opcode);
  // 0 where the type does not say.
  Formula OffsetOf(spv::Id struct_type, uint32_t member);
  Formula StrideOf(spv::Id array_type);
  // Nothing for a runtime array.
  std::optional<Formula> LengthOf(spv::Id array_type);
  // The bytes from the start of its heap or buffer to `origin`.
  Formula AddressOf(const Origin& origin);

  Formulas& formulas() { return formulas_; }

 private:
  Formula OffsetOfElement(spv::Id array_type, spv::Id index);
  Formula Compute(spv::Id value, uint32_t component, int depth);
  std::optional<Formula> Translate(const Instruction& instruction, uint32_t component, int depth);
  std::optional<Formula> Operate(spv::Op opcode, std::span<const uint32_t> operands,
                                 uint32_t component, int depth);
  std::optional<Formula> Extract(spv::Id composite, std::span<const uint32_t> indices, int depth);
  std::optional<Formula> Construct(std::span<const spv::Id> parts, uint32_t component, int depth);
  Formula SpecConstant(const Instruction& constant, uint32_t default_value);
  Formula RunTimeValue(const Instruction& instruction, uint32_t component);
  uint32_t ComponentCount(spv::Id value) const;

  const PointerOrigins& origins_;
  const Module& module_;
  const Names& names_;
  const DescriptorSizes sizes_;
  Formulas& formulas_;
  std::map<std::pair<spv::Id, uint32_t>, Formula> known_;
};

}  // namespace glslang_ext::spirv
